"""Each engine's words beside its reference's, normals beside NumPy's, and the longest jumps.

The C++ references are compiled at run time from engines_peer.cpp, with $CXX or c++.
"""
import ctypes
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from ctypes import byref, c_size_t, c_uint64, c_void_p
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import scipy
from scipy import stats

from harness import VALUES_PER_CALL, Bench, Call, Table, figure, ratio

SECONDS_PER_ROW = 0.7
PEER_FLAGS = "-O2"
SOBOL_DIMENSIONS = 64
CPP_PEERS = {"philox4x32-10": "rocRAND", "mrg32k3a": "rocRAND", "xorwow": "rocRAND",
             "mt19937": "C++ library", "mt19937-64": "C++ library"}
JUMPERS = ["mt19937", "mt19937-64", "mtgp32", "mrg32k3a", "xorwow", "pcg64"]

# What is drawn, our call, the peer's name, and its call if there is one.
Race = tuple[str, Call, str, Call | None]


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(f"librngd returned status {status}")


class Rngd:
    def __init__(self, bench: Bench) -> None:
        self.library = bench.library
        self.buffer = np.empty(VALUES_PER_CALL)
        self.out = c_void_p(self.buffer.ctypes.data)

    def gen(self, state: str) -> c_void_p:
        gen = c_void_p()
        check(self.library.rngd_gen_parse(byref(gen), f"engine={state}".encode(), None))
        return gen

    def sampler(self, distribution: str, method: str) -> c_void_p:
        sampler = c_void_p()
        check(self.library.rngd_sampler_new(byref(sampler), distribution.encode(), None))
        check(self.library.rngd_sampler_set_method(sampler, method.encode(), None))
        check(self.library.rngd_sampler_finish(sampler, None))
        return sampler

    def draw(self, state: str, distribution: str = "words", method: str = "raw") -> Call:
        gen, sampler = self.gen(state), self.sampler(distribution, method)
        return lambda: check(
            self.library.rngd_sample(gen, sampler, self.out, c_size_t(VALUES_PER_CALL), None))

    def jump(self, state: str) -> Call:
        """Seeking back before each word makes the generator start afresh."""
        gen, sampler = self.gen(state), self.sampler("words", "raw")

        def call() -> None:
            check(self.library.rngd_gen_seek(gen, c_uint64(2**64 - 2)))
            check(self.library.rngd_sample(gen, sampler, self.out, c_size_t(1), None))

        return call


def cpp_peers() -> ctypes.CDLL | None:
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/peers.so"
        try:
            subprocess.run([os.environ.get("CXX", "c++"), PEER_FLAGS, "-shared", "-fPIC", "-o",
                            path, str(Path(__file__).with_name("engines_peer.cpp"))], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"engines: skipping the C++ peers: {error}", file=sys.stderr)
            return None
        return ctypes.CDLL(path)


def races(ours: Rngd) -> Iterator[Race]:
    peers, size = cpp_peers(), VALUES_PER_CALL
    for engine, peer in CPP_PEERS.items():
        function = getattr(peers, engine.replace("-", "_"), None)
        if function is None:
            print(f"engines: {peer} is not installed, so {engine} has no peer", file=sys.stderr)
            yield f"{engine} words", ours.draw(engine), f"{peer} (not installed)", None
        else:
            yield (f"{engine} words", ours.draw(engine), peer,
                   partial(function, ours.out, c_size_t(size)))

    rng: Any = np.random.default_rng(42)
    yield "mtgp32 words", ours.draw("mtgp32"), "rocRAND's runs only on a GPU", None
    yield "pcg64 words", ours.draw("pcg64"), "NumPy", partial(rng.bit_generator.random_raw, size)
    for engine, scramble in ("sobol32", False), ("scrambled-sobol32", True):
        points = stats.qmc.Sobol(SOBOL_DIMENSIONS, scramble=scramble, bits=32)
        yield (f"{engine} float64 uniforms",
               ours.draw(f"{engine}&dimensions={SOBOL_DIMENSIONS}", "uniform", "affine"),
               "SciPy, whose scramble is only linear" if scramble else "SciPy",
               partial(points.random, size // SOBOL_DIMENSIONS))
    for engine, method in [("mt19937", "inverse"), ("mt19937-64", "inverse"), ("pcg64", "inverse"),
                           ("philox4x32-10", "box-muller")]:
        yield (f"{engine} float64 normals, {method}", ours.draw(engine, "normal", method), "NumPy",
               partial(rng.standard_normal, out=ours.buffer))


def measure(bench: Bench) -> Table:
    ours = Rngd(bench)
    table = Table(
        f"Times are ns a word or value on one thread, at {VALUES_PER_CALL:,} a call, but ms for a "
        f"jump from the seed to the last word: the best of each side, taking turns. The C++ peers "
        f"are built with {PEER_FLAGS}, and rocRAND's headers run on the CPU. Sobol points have "
        f"{SOBOL_DIMENSIONS} dimensions. NumPy is {np.__version__} and SciPy {scipy.__version__}.",
        ["Draw", "librngd", "Peer", "Ratio", "Which peer"])

    for name, call, peer, peer_call in races(ours):
        time, *theirs = bench.race([call, peer_call] if peer_call else [call], SECONDS_PER_ROW)
        compared = [figure(theirs[0]), ratio(theirs[0], time)] if theirs else ["", ""]
        table.rows.append([name, figure(time), *compared, peer])
    for engine in JUMPERS:
        [time] = bench.race([ours.jump(engine)], SECONDS_PER_ROW, values=10**6)
        table.rows.append([f"{engine} jump", f"{time:.3g} ms", "", "", ""])
    return table
