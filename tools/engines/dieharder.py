"""Runs dieharder on the default engine's words, as a daemon of its own serves them on loopback.

    python3 tools/engines/dieharder.py PATH/TO/rngd-server [TEST]...

Each test runs once on each layout, from position 0, and prints its results as tab-separated lines.
"""
import contextlib
import itertools
import re
import subprocess
import sys
import tempfile
import threading
import urllib.request
from collections.abc import Iterator

import numpy as np

WORDS_PER_ROUND = 1 << 22
LAYOUTS = {
    "plain": ["seed=1"],
    "seeds": [f"seed={seed}" for seed in range(1, 17)],
    "subsequences": [f"seed=1&subsequence={k}" for k in range(16)],
}
# Those that dieharder rates "Good", less the slowest (17) and three that sweep a parameter.
TESTS = [0, 1, 3, 4, 8, 9, 10, 11, 12, 13, 15, 16, 100, 101, 102, 202, 204, 205, 206, 207, 208,
         209, 2]


@contextlib.contextmanager
def daemon(program: str) -> Iterator[str]:
    """Yields the URL of a new daemon."""
    with tempfile.TemporaryDirectory() as state, subprocess.Popen(
            [program, "--config", "/dev/null", "--listen", "127.0.0.1:0", "--state-dir", state],
            stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            for line in process.stderr:
                if found := re.search(r"listening on (http\S+)", line):
                    threading.Thread(target=process.stderr.read, daemon=True).start()
                    yield found[1]
                    return
            sys.exit(f"{program} did not start")
        finally:
            process.terminate()


def interleaved(url: str, states: list[str]) -> Iterator[bytes]:
    """One word of each state in turn, without end."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    count = WORDS_PER_ROUND // len(states)
    for position in itertools.count(0, count):
        columns = []
        for state in states:
            query = f"{state}&position={position}&count={count}&format=raw"
            with opener.open(f"{url}/v1/sample/words?{query}") as reply:
                columns.append(np.frombuffer(reply.read(), "<u4"))
        yield np.column_stack(columns).tobytes()


def results(test: int, chunks: Iterator[bytes]) -> list[list[str]]:
    """Rows of name, tuple size, samples, p-values, p-value and verdict."""
    with subprocess.Popen(["dieharder", "-g", "200", "-d", str(test)], bufsize=0,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        with contextlib.suppress(BrokenPipeError):
            for chunk in chunks:
                rest = memoryview(chunk)
                while rest:
                    rest = rest[process.stdin.write(rest):]
        lines = process.stdout.read().decode().splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines
            if re.search(r"PASSED|WEAK|FAILED", line)]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with daemon(sys.argv[1]) as url:
        for test in [int(number) for number in sys.argv[2:]] or TESTS:
            for layout, states in LAYOUTS.items():
                for row in results(test, interleaved(url, states)):
                    print(layout, test, *row, sep="\t", flush=True)


if __name__ == "__main__":
    main()
