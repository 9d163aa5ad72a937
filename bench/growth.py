"""How the daemon's time and memory grow with a request, and with the number of streams."""
import io
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import servers
from harness import Bench, Table, figure
from servers import Load

CURL = ["curl", "-fsS", "--noproxy", "*", "-o", "/dev/null"]
ERF = "/v1/special/erf?format=raw"
RANDOM_DRAW = """request = function()
    return wrk.format('POST', '/v1/streams/s' .. math.random(%d) .. '/sample/normal?count=10')
end
"""


def one_request(bench: Bench, folder: Path, path: str, body: bytes | None) -> Sequence[str]:
    """The best of three times, and the rise in a fresh daemon's peak memory."""
    command = [*CURL]
    if body:
        (folder / "body").write_bytes(body)
        command += ["--data-binary", f"@{folder}/body"]
    with servers.rngd(bench, [f"--state-dir={folder}/state"]) as server:
        server.fetch("/v1/sample/normal")
        before = server.mebibytes()
        times: list[float] = []
        while len(times) < 3 and sum(times) < 2:
            began = time.perf_counter()
            subprocess.run([*command, server.url + path], check=True)
            times.append(time.perf_counter() - began)
        return [figure(min(times) * 1e3), f"+{server.mebibytes() - before:.1f}"]


def dense_json(size: int) -> bytes:
    return b'{"x":[1' + b",1" * (size // 2) + b"]}"


def dense_npy(size: int) -> bytes:
    np.save(file := io.BytesIO(), np.ones(size, np.int8))
    return file.getvalue()


def request_rows(bench: Bench, folder: Path) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = []
    for power, form in [(6, "json"), (7, "json"), (8, "raw"), (9, "raw")]:
        path = f"/v1/sample/normal?count=1e{3 if bench.dry_run else power}&format={form}"
        rows.append([f"10^{power} normals as {form}", *one_request(bench, folder, path, None)])
    for title, make in [("JSON, one digit a value", dense_json), (".npy of int8", dense_npy)]:
        for size in (6, 60):
            rows.append([f"erf of {size} MiB of {title}",
                         *one_request(bench, folder, ERF, make(size << 20))])
    return rows


def stream_row(bench: Bench, folder: Path, power: int) -> Sequence[str]:
    options, count = [f"--state-dir={folder}/streams{power}"], 10**(2 if bench.dry_run else power)
    with servers.rngd(bench, options) as server:
        subprocess.run([*CURL, "--parallel", "--parallel-immediate", "--no-progress-meter",
                        "-X", "PUT", f"{server.url}/v1/streams/s[1-{count}]"], check=True)
    with servers.rngd(bench, options) as server:
        script = servers.wrk_script(folder, "random", RANDOM_DRAW % count)
        rate, = servers.best_rates(bench, [Load(server.url, script=script)])
        return [f"a draw from one of 10^{power} streams at random, 64 connections",
                f"{1e3 / rate:.3f}", f"{server.mebibytes():.1f} in all"]


def measure(bench: Bench) -> Table:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with servers.rngd(bench, [f"--state-dir={folder}/state"], None) as server:
            server.fetch("/v1/sample/normal")
            idle = ["idle", "", f"{server.mebibytes('VmRSS'):.1f} in all"]
        rows = [idle, *request_rows(bench, folder),
                *(stream_row(bench, folder, power) for power in (4, 5, 6))]
    return Table("Each row has a fresh daemon. Times are the best of a few, and include starting "
                 "curl where there is one request; memory is the peak resident size.",
                 ["Load", "ms a request", "MiB"], rows)
