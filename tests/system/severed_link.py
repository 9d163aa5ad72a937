"""severed_link.py LISTEN SERVER N: joins two Unix sockets, like a network that then fails.

Once the file "sever" exists, N packets that name "victim" pass. The next loses its last 32 bytes,
and nothing follows it. The server's side stays open, as it does when a host dies.
"""
import os
import select
import socket
import sys

listener = socket.socket(socket.AF_UNIX)
listener.bind(sys.argv[1])
listener.listen()
client, server = listener.accept()[0], socket.socket(socket.AF_UNIX)
server.connect(sys.argv[2])
listener.close()
passing = int(sys.argv[3])

while True:
    for end in select.select([client, server], [], [])[0]:
        packet = end.recv(1 << 20)
        if end is client and b"victim" in packet and os.path.exists("sever"):
            if passing == 0:
                server.sendall(packet[:-32])
                os.remove("sever")
                while server.recv(1 << 20):
                    continue
                sys.exit()
            passing -= 1
        (server if end is client else client).sendall(packet)
