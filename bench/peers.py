"""The samplers beside the quickest libraries: MKL, GSL and libstdc++, where each is installed.

MKL is looked for under $MKLROOT and $CONDA_PREFIX.
"""
import ctypes
import ctypes.util
import math
import os
import re
import sys
from ctypes import byref, c_double, c_int64, c_size_t, c_void_p
from functools import partial
from pathlib import Path

from scipy import special

from harness import VALUES_PER_CALL, Bench, Call, Table, compile_peer, figure, ratio
from library import Rngd

SECONDS_PER_ROW = 1.5
MKL_SFMT19937 = 13 << 20
MKL_NORMAL_METHODS = (1, 2)  # Box-Muller pairs, and inversion
COLUMNS = ["MKL", "GSL", "libstdc++"]


class Mkl:
    def __init__(self, path: Path, out: c_void_p) -> None:
        os.environ["MKL_THREADING_LAYER"] = "sequential"
        self.library, self.out, self.stream = ctypes.CDLL(str(path)), out, c_void_p()
        self.library.vslNewStream(byref(self.stream), MKL_SFMT19937, 42)

    def draw(self, function: str, method: int, *params: object) -> Call:
        return partial(getattr(self.library, function), method, self.stream, VALUES_PER_CALL,
                       self.out, *params)

    def truncated(self, low: float, high: float) -> Call:
        """Inverts a uniform, in the lower tail, where doubles are dense."""
        uniform = self.draw("vdRngUniform", 0, *map(c_double, special.ndtr([-high, -low])))
        return lambda: (uniform(), self.library.vdCdfNormInv(VALUES_PER_CALL, self.out, self.out))

    def rejecting(self, compiled: ctypes.CDLL, method: int, low: float, high: float) -> Call:
        """Draws normals and drops those out of range, until the buffer is full."""
        def call() -> None:
            kept = 0
            while kept < VALUES_PER_CALL:
                rest, count = c_void_p((self.out.value or 0) + 8 * kept), VALUES_PER_CALL - kept
                self.library.vdRngGaussian(method, self.stream, count, rest, c_double(0),
                                           c_double(1))
                kept += compiled.keep_within(rest, c_size_t(count), c_double(low), c_double(high))

        return call

    def calls(self, compiled: ctypes.CDLL | None, kind: str, first: float,
              second: float) -> list[Call]:
        """Each of its ways to draw that."""
        if kind == "binomial":
            return [self.draw("viRngBinomial", 0, int(first), c_double(second))]
        if kind == "uniform":
            return [self.draw("vdRngUniform", 0, c_double(first), c_double(second))]
        if kind == "normal":
            return [self.draw("vdRngGaussian", method, c_double(first), c_double(second))
                    for method in MKL_NORMAL_METHODS]
        if kind == "central" and compiled:
            return [self.truncated(first, second),
                    *(self.rejecting(compiled, method, first, second)
                      for method in MKL_NORMAL_METHODS)]
        return [self.truncated(first, second)]

    def describe(self) -> str:
        text = ctypes.create_string_buffer(256)
        self.library.MKL_Get_Version_String(text, len(text))
        version = re.search(r"Version (\S+?)[- ]", text.value.decode())
        loaded = set(re.findall(r"libmkl_vml_\w+", Path("/proc/self/maps").read_text()))
        return (f"MKL {version[1] if version else ''} uses SFMT, whose doubles have 32 random "
                f"bits, and the quicker of its methods; here it loads {', '.join(sorted(loaded))}.")


def find_mkl(out: c_void_p) -> Mkl | None:
    for variable in ("MKLROOT", "CONDA_PREFIX"):
        for path in Path(os.environ.get(variable, "/usr")).glob("lib/libmkl_rt.so*"):
            return Mkl(path, out)
    print("peers: MKL is not installed", file=sys.stderr)
    return None


def measure(bench: Bench) -> Table:
    ours = Rngd(bench)
    mkl = find_mkl(ours.out)
    compiled = compile_peer("peers.cpp", *(["-DWITH_GSL", "-lgsl", "-lgslcblas"]
                                           if ctypes.util.find_library("gsl") else []))
    table = Table("", ["Draw", "librngd", *COLUMNS, "Against the quickest"])
    draws: list[tuple[str, Call, str, float, float]] = [
        ("uniform float64", ours.typed("uniform_f64", 0, 1), "uniform", 0, 1),
        ("normal float64", ours.typed("normal_f64", 0, 1), "normal", 0, 1),
        ("normal float64 on mt19937-64", ours.draw("normal", "engine=mt19937-64"), "normal", 0, 1),
        *((f"truncated normal, {low} to {high}",
           ours.typed("truncated_normal_f64", 0, 1, low, high), kind, low, high)
          for kind, low, high in [("central", -2, 2), ("tail", 5, math.inf),
                                  ("tail", 20, math.inf)]),
        *((f"binomial, n = {n:,}, p = {p}", ours.typed("binomial", c_int64(n), p), "binomial", n, p)
          for n, p in [(20, 0.3), (20, 0.5), (100, 0.3), (1000, 0.3), (10**9, 0.4)]),
    ]

    for title, call, kind, *params in draws:
        sides = [mkl.calls(compiled, kind, *params) if mkl else []]
        for prefix in ("gsl", "cxx"):
            function = getattr(compiled, f"{prefix}_{kind}", None)
            sides.append([partial(function, ours.out, c_size_t(VALUES_PER_CALL),
                                  *map(c_double, params))] if function else [])
        own, *rest = bench.race([call, *(one for side in sides for one in side)], SECONDS_PER_ROW)
        quickest = min(rest, default=math.nan)
        cells = [figure(min(rest.pop(0) for _ in side)) if side else "" for side in sides]
        table.rows.append([title, figure(own), *cells, ratio(quickest, own) if any(cells) else ""])

    table.conditions = (f"Times are ns a value on one thread, at {VALUES_PER_CALL:,} a call: the "
                        f"best of each side, taking turns. {mkl.describe() if mkl else ''} GSL "
                        "uses taus2 and libstdc++ mt19937_64. The peers' truncated normals are "
                        "composed by hand, by rejection or inversion, but for GSL's tail.")
    return table
