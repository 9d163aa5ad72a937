"""Each replay beside its original. PyTorch and R are used if they are installed."""
import os
import platform
import random
import shutil
import subprocess
from collections.abc import Iterator
from ctypes import c_int64
from typing import Any

import numpy as np

from harness import VALUES_PER_CALL, Bench, Call, Table, figure, ratio
from library import Rngd

SECONDS_PER_ROW = 0.6
N = VALUES_PER_CALL
OURS: dict[str, tuple[Any, ...]] = {
    "uniform": ("uniform_f64", 0, 1),
    "normal": ("normal_f64", 0, 1),
    "integers": ("integers", c_int64(0), c_int64(999)),
    "permutation": ("permutation", c_int64(N)),
    "uniform, float32": ("uniform_f32", 0, 1),
    "normal, float32": ("normal_f32", 0, 1),
}
Originals = tuple[str, str, list[Call]]


def numpy_calls() -> Iterator[Originals]:
    new, old = np.random.default_rng(42), np.random.RandomState(42)
    doubles, floats = np.empty(N), np.empty(N, np.float32)
    yield "numpy", f"NumPy {np.__version__}", [
        lambda: new.random(out=doubles), lambda: new.standard_normal(out=doubles),
        lambda: new.integers(0, 1000, N), lambda: new.permutation(N),
        lambda: new.random(dtype=np.float32, out=floats),
        lambda: new.standard_normal(dtype=np.float32, out=floats)]
    yield "numpy-legacy", "", [lambda: old.random_sample(N), lambda: old.standard_normal(N),
                               lambda: old.randint(0, 1000, N), lambda: old.permutation(N)]


def python_calls() -> Iterator[Originals]:
    rng, cards = random.Random(42), list(range(N))
    yield "python", f"Python {platform.python_version()}", [
        lambda: [rng.random() for _ in cards], lambda: [rng.gauss(0, 1) for _ in cards],
        lambda: [rng.randint(0, 999) for _ in cards], lambda: rng.shuffle(cards)]


def r_calls() -> Iterator[Originals]:
    """R waits on a pipe, so that it can take turns. A round trip adds about 1% to its time."""
    if not shutil.which("Rscript"):
        return
    loop = ("input <- file('stdin', 'r'); cat(format(getRversion()), '\\n');"
            "while (length(line <- readLines(input, 1))) { eval(str2lang(line)); cat('\\n') }")
    with subprocess.Popen(["Rscript", "-e", loop], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, bufsize=1) as r:
        def ask(line: str) -> Call:
            def call() -> None:
                assert r.stdin and r.stdout
                r.stdin.write(line + "\n")
                if not r.stdout.readline():
                    raise RuntimeError(f"R ended at {line}")
            return call

        assert r.stdout
        yield "r", f"R {r.stdout.readline().strip()}", [
            ask(f"runif({N})"), ask(f"rnorm({N})"), ask(f"sample.int(1000, {N}, TRUE)"),
            ask(f"sample.int({N})")]


def torch_calls() -> Iterator[Originals]:
    os.environ["ATEN_CPU_CAPABILITY"] = "avx2"
    try:
        import torch
    except ImportError:
        return
    torch.set_num_threads(1)
    doubles, floats = torch.empty(N, dtype=torch.float64), torch.empty(N)
    integers = torch.empty(N, dtype=torch.int64)
    yield "torch", f"PyTorch {torch.__version__}", [
        doubles.uniform_, doubles.normal_, lambda: integers.random_(0, 1000),
        lambda: torch.randperm(N, out=integers), floats.uniform_, floats.normal_]


def measure(bench: Bench) -> Table:
    rngd, versions = Rngd(bench), []
    table = Table("", ["`like`", "Draw", "librngd", "Original", "Ratio"])
    for source in numpy_calls, python_calls, r_calls, torch_calls:
        for like, version, calls in source():
            versions += [version] if version else []
            for (draw, typed), call in zip(OURS.items(), calls):
                ours, theirs = bench.race([rngd.typed(*typed, state=f"like={like}&seed=42"), call],
                                          SECONDS_PER_ROW)
                table.rows.append([f"`{like}`", draw, figure(ours), figure(theirs),
                                   ratio(theirs, ours)])
    table.conditions = (f"Times are ns a value, in calls of {N:,} on one thread: the best of each "
                        "side, taking turns. Integers are from 0 to 999. The originals are "
                        f"{', '.join(versions)}.")
    return table
