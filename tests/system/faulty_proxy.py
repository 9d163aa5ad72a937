"""A proxy on loopback that spoils replies to order: faulty_proxy.py UPSTREAM FAULT...

It prints its address, and then each request's line and headers. Request i meets fault i, and any
later one is passed through. Like nginx, it ends a reply by closing the connection.

    pass      no fault
    cut:N     only the first N bytes of the body; all but the last -N if that is negative
    behead    only a part of the head
    drop      the request goes on, and no reply comes back
    busy:S    503 with Retry-After: S. A request that comes sooner gets 400
    limit:S   the same with 429
    expire    the request goes on with another retry key, as if its own had expired
    page      200 with a web page
"""
import http.client
import http.server
import json
import sys
import time
from urllib.parse import urlsplit

upstream, faults = urlsplit(sys.argv[1]).netloc, sys.argv[2:]
not_before = 0.0


def refusal(status, detail, retry_after=0):
    headers = [("Retry-After", retry_after)] if retry_after else []
    return status, headers, json.dumps({"detail": detail}).encode()


class Proxy(http.server.BaseHTTPRequestHandler):
    def forward(self, body, changes):
        connection = http.client.HTTPConnection(upstream)
        connection.request(self.command, self.path, body, {**self.headers, **changes})
        reply = connection.getresponse()
        headers = [pair for pair in reply.getheaders() if pair[0].startswith("Rngd-")]
        return reply.status, headers, reply.read()

    def answer(self, fault, amount):
        global not_before
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if time.monotonic() < not_before:
            return refusal(400, "asked again too soon")
        if fault in ("busy", "limit"):
            not_before = time.monotonic() + int(amount)
            return refusal(503 if fault == "busy" else 429, "the proxy is busy", amount)
        if fault == "page":
            return 200, [], b"<html>Welcome</html>\n"
        return self.forward(body, {"Idempotency-Key": "another"} if fault == "expire" else {})

    def serve(self):
        print(self.requestline, self.headers, sep="\n", flush=True)
        fault, _, amount = (faults.pop(0) if faults else "pass").partition(":")
        status, headers, body = self.answer(fault, amount)
        lines = [f"HTTP/1.0 {status} -", *(f"{name}: {value}" for name, value in headers), "", ""]
        head = "\r\n".join(lines).encode()
        if fault == "behead":
            self.wfile.write(head[:-20])
        elif fault != "drop":
            self.wfile.write(head + (body[:int(amount)] if fault == "cut" else body))

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve


with http.server.HTTPServer(("127.0.0.1", 0), Proxy) as server:
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
