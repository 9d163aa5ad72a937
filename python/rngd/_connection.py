"""Calls to the daemon, and when to try one again."""
import http.client
import json
import os
import socket
import ssl
import threading
import time
import urllib.parse
from typing import Any

DEFAULT_URL = "http://127.0.0.1:7464"
MAY_PASS = (429, 502, 503, 504)
FIRST_WAIT, LONGEST_WAIT = 0.02, 1.0


class DaemonError(ConnectionError):
    """The daemon refused a request, or could not be reached.

    status and code are those of its refusal, or None if there was no answer.
    """

    def __init__(self, message: str, status: int | None = None, code: str | None = None) -> None:
        super().__init__(message)
        self.status, self.code = status, code


class InvalidRequest(DaemonError, ValueError):
    """A refusal of what was asked for."""


class UnixConnection(http.client.HTTPConnection):
    def __init__(self, path: str) -> None:
        super().__init__("localhost")
        self.path = path

    def connect(self) -> None:
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.settimeout(self.timeout)
        self.sock.connect(self.path)


def read_key(key: str | None) -> dict[str, str]:
    words = (os.environ.get("RNGD_KEY", "") if key is None else key).lstrip("\ufeff").split()
    if len(words) > 1 or not all(word.isascii() for word in words):
        raise ValueError("the key must be one key and nothing else")
    return {"Authorization": f"Bearer {words[0]}"} if words else {}


def refusal(url: str, status: int, body: bytes) -> DaemonError:
    try:
        problem = json.loads(body)
        kind = InvalidRequest if status == 400 else DaemonError
        return kind(problem["detail"], status, problem["code"])
    except (ValueError, TypeError, KeyError):
        return DaemonError(f"{url} answered with status {status}; is it rngd-server?", status)


class Line:
    """One socket of one process, which threads take turns on."""

    def __init__(self, client: http.client.HTTPConnection, prefix: str) -> None:
        self.client, self.prefix = client, prefix
        self.process, self.lock = os.getpid(), threading.Lock()

    def exchange(self, method: str, path: str, headers: dict[str, str], end: float) -> Any:
        with self.lock:
            try:
                self.client.timeout = max(end - time.monotonic(), FIRST_WAIT)
                if self.client.sock:
                    self.client.sock.settimeout(self.client.timeout)
                self.client.request(method, self.prefix + path, headers=headers)
                reply = self.client.getresponse()
                return reply, reply.read()
            except BaseException:
                self.client.close()  # even for Ctrl-C, so that no later call reads this reply
                raise

    def __del__(self) -> None:
        # Only the socket: after a fork, a thread that is gone may hold the lock of a reply.
        if self.client.sock:
            self.client.sock.close()


class Connection:
    """A daemon's address and key. It uses no proxy."""

    def __init__(self, url: str | None, key: str | None, cafile: str | os.PathLike[str] | None,
                 timeout: float) -> None:
        if not 0 < timeout <= 3600:
            raise ValueError(f"timeout must be above 0, and at most 3600 seconds; got {timeout}")
        self.url = url or os.environ.get("RNGD_URL") or DEFAULT_URL
        self.key, self.cafile, self.timeout = key, cafile, timeout
        self.headers = read_key(key)
        self.line = self.open()

    def open(self) -> Line:
        if self.url.startswith("unix:"):
            return Line(UnixConnection(self.url.removeprefix("unix:")), "")

        parts = urllib.parse.urlsplit(self.url if "://" in self.url else f"http://{self.url}")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
            raise ValueError("url must be like http://HOST:PORT, https://HOST:PORT or unix:PATH")
        prefix = parts.path.rstrip("/")
        if parts.scheme == "https":
            context = ssl.create_default_context(cafile=self.cafile and os.fspath(self.cafile))
            return Line(http.client.HTTPSConnection(parts.hostname, parts.port or 443,
                                                    context=context), prefix)
        return Line(http.client.HTTPConnection(parts.hostname, parts.port or 80), prefix)

    def call(self, method: str, path: str, headers: dict[str, str] | None = None) -> Any:
        """Gives the reply's JSON. The call must be safe to repeat, as it is until the timeout."""
        if self.line.process != os.getpid():
            self.line = self.open()
        end, wait = time.monotonic() + self.timeout, 0.0
        while True:
            asked = 0.0
            try:
                reply, body = self.line.exchange(method, path, {**self.headers, **(headers or {})},
                                                 end)
                if reply.status < 300:
                    return json.loads(body)
                failure = refusal(self.url, reply.status, body)
                after = reply.getheader("Retry-After", "")
                asked = float(after) if after.isdigit() else 0.0
            except ssl.SSLCertVerificationError as error:
                raise DaemonError(f"{self.url} is not trusted; give cafile: {error}") from error
            except (OSError, http.client.HTTPException, json.JSONDecodeError) as error:
                failure = DaemonError(f"cannot reach the daemon at {self.url}: {error}")

            # The first retry is at once, since the daemon closes idle connections.
            pause = max(wait, asked)
            if failure.status not in (None, *MAY_PASS) or time.monotonic() + pause >= end:
                raise failure
            time.sleep(pause)
            wait = min(max(2 * wait, FIRST_WAIT), LONGEST_WAIT)

    def __reduce__(self) -> tuple[Any, ...]:
        return Connection, (self.url, self.key, self.cafile, self.timeout)
