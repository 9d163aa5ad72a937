"""crowd.py PORT COUNT MANNER PATH: clients that leave, or stay, in one manner.

abort   send half of a body, with the end of the connection in the same segment
cut     the same, with half of a request line
reset   send whole requests, and reset once the daemon has read them
close   send whole requests, half-close, and print how many then got a 200 and a 503
stay    the same without closing

In PATH, {} stands for the client's number. The file "sent" appears once the daemon has them all.
"""
import socket
import struct
import sys
import urllib.request
from pathlib import Path

port, count, manner, path = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3], sys.argv[4]


def status_of(client):
    try:
        return client.recv(12)[9:]
    except ConnectionError:
        return None


clients = [socket.create_connection(("127.0.0.1", port), timeout=120) for _ in range(count)]
for number, client in enumerate(clients):
    head = f"POST {path.format(number)} HTTP/1.1\r\nHost: localhost\r\n".encode()
    if manner in ("abort", "cut"):
        part = head + b"Content-Length: 9000\r\n\r\nx=1" if manner == "abort" else head[:9]
        client.send(part, socket.MSG_MORE)
        client.close()
        continue
    client.send(head + b"\r\n", socket.MSG_MORE if manner == "close" else 0)
    if manner == "close":
        client.shutdown(socket.SHUT_WR)

urllib.request.urlopen(f"http://127.0.0.1:{port}/healthz").close()
Path("sent").touch()
if manner == "reset":
    for client in clients:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        client.close()
if manner in ("close", "stay"):
    statuses = list(map(status_of, clients))
    print(statuses.count(b"200"), statuses.count(b"503"))
