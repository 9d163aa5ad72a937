"""Each engine's words beside its reference's, normals beside NumPy's, and the longest jumps.

The C++ references are compiled at run time from engines_peer.cpp, with $CXX or c++.
"""
import sys
from collections.abc import Iterator
from ctypes import c_size_t
from functools import partial
from typing import Any

import numpy as np
import scipy
from scipy import stats

from harness import PEER_FLAGS, VALUES_PER_CALL, Bench, Call, Table, compile_peer, figure, ratio
from library import Rngd

SECONDS_PER_ROW = 0.7
SOBOL_DIMENSIONS = 64
CPP_PEERS = {"philox4x32-10": "rocRAND", "mrg32k3a": "rocRAND", "xorwow": "rocRAND",
             "mt19937": "C++ library", "mt19937-64": "C++ library"}
JUMPERS = ["mt19937", "mt19937-64", "mtgp32", "mrg32k3a", "xorwow", "pcg64"]

# What is drawn, our call, the peer's name, and its call if there is one.
Race = tuple[str, Call, str, Call | None]


def races(ours: Rngd) -> Iterator[Race]:
    def words(engine: str) -> Call:
        return ours.draw("words", f"engine={engine}")

    peers, size = compile_peer("engines_peer.cpp"), VALUES_PER_CALL
    for engine, peer in CPP_PEERS.items():
        function = getattr(peers, engine.replace("-", "_"), None)
        if function is None:
            print(f"engines: {peer} is not installed, so {engine} has no peer", file=sys.stderr)
            yield f"{engine} words", words(engine), f"{peer} (not installed)", None
        else:
            yield (f"{engine} words", words(engine), peer,
                   partial(function, ours.out, c_size_t(size)))

    rng: Any = np.random.default_rng(42)
    yield "ars5 words", words("ars5"), "", None
    yield "mtgp32 words", words("mtgp32"), "rocRAND's runs only on a GPU", None
    yield "pcg64 words", words("pcg64"), "NumPy", partial(rng.bit_generator.random_raw, size)
    for engine, scramble in ("sobol32", False), ("scrambled-sobol32", True):
        points = stats.qmc.Sobol(SOBOL_DIMENSIONS, scramble=scramble, bits=32)
        yield (f"{engine} float64 uniforms",
               ours.draw("uniform", f"engine={engine}&dimensions={SOBOL_DIMENSIONS}"),
               "SciPy, whose scramble is only linear" if scramble else "SciPy",
               partial(points.random, size // SOBOL_DIMENSIONS))
    for engine, method in [("ars5", "inverse"), ("mt19937", "inverse"), ("mt19937-64", "inverse"),
                           ("pcg64", "inverse"), ("philox4x32-10", "box-muller")]:
        yield (f"{engine} float64 normals, {method}",
               ours.draw("normal", f"engine={engine}", method), "NumPy",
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
        [time] = bench.race([ours.jump(f"engine={engine}")], SECONDS_PER_ROW, values=10**6)
        table.rows.append([f"{engine} jump", f"{time:.3g} ms", "", "", ""])
    return table
