"""The daemon beside FastAPI, and beside nginx serving the same bytes from a file."""
import json
import socket
import subprocess
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

import servers
from harness import Bench, Table, figure, ratio
from servers import Load, Server

SMALL = "/v1/sample/normal?count=10"
LARGE = "/v1/sample/normal?count=1000000"
RAW = LARGE + "&format=raw"
HUGE = "/v1/sample/normal?count=1e8&format=raw"
PEER_PACKAGES = ("fastapi", "uvicorn", "uvloop", "httptools", "numpy", "orjson")


def rate_row(title: str, ours: float, peer: float, limit: float | None = None) -> list[str]:
    return [title, f"{ours:,.0f}" if ours >= 100 else figure(ours),
            f"{peer:,.0f}" if peer >= 100 else figure(peer), ratio(ours, peer),
            f"{limit:,.0f}" if limit else "", f"{int(100 * ours / limit)}%" if limit else ""]


def latency_beside(small: str, bulk: str) -> float:
    with subprocess.Popen(Load(bulk, 1).command(3), stdout=subprocess.DEVNULL):
        return Load(small, 1).slowest_percent(2)


def erf_script(folder: Path) -> Path:
    body = folder / "erf.json"
    body.write_text(json.dumps({"x": np.random.default_rng(1).normal(size=10**6).tolist()}))
    return servers.wrk_script(folder, "erf",
                              f"wrk.method = 'POST'\nwrk.body = io.open('{body}'):read('*a')\n")


def rate_rows(bench: Bench, folder: Path, ours: Server, peer: Server,
              limit: Server) -> list[list[str]]:
    post = servers.wrk_script(folder, "post", "wrk.method = 'POST'\n")
    stream = Load(ours.url + "/v1/streams/s/sample/normal?count=10", script=post)
    small = servers.best_rates(bench, [Load(ours.url + SMALL), Load(peer.url + SMALL),
                                       Load(limit.url + "/small"), stream])
    rows = [rate_row("10 normals as JSON, 64 connections", *small[:3]),
            rate_row("the same from a synced stream (FastAPI keeps no state)", small[3], small[1])]
    for title, path, file in [("JSON", LARGE, "/large"), ("raw bytes", RAW, "/raw")]:
        loads = [Load(url, 2) for url in (ours.url + path, peer.url + path, limit.url + file)]
        rows.append(rate_row(f"10^6 normals as {title}, 2 connections",
                             *servers.best_rates(bench, loads, 2)))
    script = erf_script(folder)
    loads = [Load(server.url + "/v1/special/erf", 1, script) for server in (ours, peer)]
    return [*rows, rate_row("erf of 10^6 values, JSON in and out",
                            *servers.best_rates(bench, loads, 2))]


def download_rate(server: Server) -> float:
    """The client drops the bytes unread, so that it leaves its core all but idle."""
    address = urlsplit(server.url)
    buffer = bytearray(1 << 20)
    with socket.create_connection((address.hostname, address.port or 80)) as connection:
        began = time.perf_counter()
        connection.sendall(f"GET {HUGE} HTTP/1.0\r\n\r\n".encode())
        while connection.recv_into(buffer, 0, socket.MSG_TRUNC):
            pass
        return 1 / (time.perf_counter() - began)


def idle_core_row(bench: Bench, folder: Path) -> list[str]:
    with servers.rngd(bench, [f"--state-dir={folder}/2", "--threads=2"], None) as two, \
            servers.rngd(bench, [f"--state-dir={folder}/1", "--threads=1"], None) as one:
        turns = [(download_rate(two), download_rate(one))
                 for _ in range(1 if bench.dry_run else servers.TURNS)]
    return rate_row("10^8 raw normals with an idle core, against rngd without one",
                    *(max(side) for side in zip(*turns)))


def measure(bench: Bench) -> Table:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with servers.rngd(bench, [f"--state-dir={folder}/state"]) as ours, \
                servers.fastapi() as peer, servers.nginx(folder) as limit:
            ours.fetch("/v1/streams/s", method="PUT")
            for file, path in [("small", SMALL), ("large", LARGE), ("raw", RAW)]:
                (folder / file).write_bytes(ours.fetch(path))
            rows = rate_rows(bench, folder, ours, peer, limit)
            turns = [(latency_beside(ours.url + SMALL, ours.url + RAW),
                      min(latency_beside(limit.url + "/small", limit.url + bulk)
                          for bulk in ("/raw", "/raw-in-pieces")))
                     for _ in range(1 if bench.dry_run else servers.TURNS)]
        idle_core = idle_core_row(bench, folder)
    own, limits = (min(side) * 1e3 for side in zip(*turns))
    rows.append(["99th-percentile ms of a small request beside raw downloads", figure(own), "", "",
                 figure(limits), f"{own / limits:.1f}x"])
    peers = ", ".join(f"{name} {version(name)}" for name in PEER_PACKAGES)
    return Table("Requests a second over loopback, with the server on one core and wrk on another: "
                 f"the best of five turns each. The peer is {peers}; nginx sends rngd's replies "
                 "from files. In the last row nothing is pinned, and the client drops the bytes "
                 "unread.", ["Request", "rngd", "Peer", "Ratio", "nginx", "Against nginx"],
                 [*rows, idle_core])
