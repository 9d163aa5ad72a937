"""The samplers beside NumPy's default generator and SciPy's truncnorm.

Each of our calls checks its parameters, as theirs do. NumPy fills a given array where it can.
"""
import math
from ctypes import byref, c_double, c_int64, c_size_t, c_uint64, c_void_p
from functools import partial
from typing import Any

import numpy as np
import scipy  # type: ignore
from scipy import stats

from harness import VALUES_PER_CALL, Bench, Call, Table, figure, ratio

SECONDS_PER_ROW = 1.3


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(f"librngd returned status {status}")


class Rngd:
    """Makes calls that each fill one buffer from one generator."""

    def __init__(self, bench: Bench) -> None:
        self.library = bench.library
        self.gen = c_void_p()
        check(self.library.rngd_gen_new(byref(self.gen), None, c_uint64(42), c_uint64(0)))
        self.buffer = np.empty(VALUES_PER_CALL)
        self.destination = (c_void_p(self.buffer.ctypes.data), c_size_t(VALUES_PER_CALL))

    def typed(self, name: str, *params: float | c_int64) -> Call:
        function = getattr(self.library, f"rngd_{name}")
        arguments = [p if isinstance(p, c_int64) else c_double(p) for p in params]
        return lambda: check(function(self.gen, *self.destination, *arguments))

    def with_arrays(self, distribution: str, **arrays: Any) -> Call:
        library = self.library

        def call() -> None:
            sampler = c_void_p()
            check(library.rngd_sampler_new(byref(sampler), distribution.encode(), None))
            for name, array in arrays.items():
                kind = "integer" if array.dtype == np.int64 else "real"
                check(getattr(library, f"rngd_sampler_set_{kind}")(
                    sampler, name.encode(), c_void_p(array.ctypes.data), c_size_t(array.size),
                    None))
            check(library.rngd_sampler_finish(sampler, None))
            check(library.rngd_sample(self.gen, sampler, *self.destination, None))
            library.rngd_sampler_free(sampler)

        return call


def races(ours: Rngd) -> list[tuple[str, Call, Call]]:
    rng: Any = np.random.default_rng(42)
    size = VALUES_PER_CALL
    doubles, floats = np.empty(size), np.empty(size, np.float32)
    n, p = rng.integers(1, 1001, size), rng.random(size)
    mean, std = rng.uniform(-3, 3, size), rng.uniform(0.5, 2, size)
    truncnorm = partial(stats.truncnorm.rvs, size=size, random_state=rng)

    return [
        ("uniform float64", ours.typed("uniform_f64", 0, 1), partial(rng.random, out=doubles)),
        ("uniform float32", ours.typed("uniform_f32", 0, 1),
         partial(rng.random, dtype=np.float32, out=floats)),
        ("normal float64", ours.typed("normal_f64", 0, 1),
         partial(rng.standard_normal, out=doubles)),
        ("normal float32", ours.typed("normal_f32", 0, 1),
         partial(rng.standard_normal, dtype=np.float32, out=floats)),
        ("normal, per-element mean and std", ours.with_arrays("normal", mean=mean, std=std),
         partial(rng.normal, mean, std)),
        *((f"truncated normal, {low} to {high}",
           ours.typed("truncated_normal_f64", 0, 1, low, high), partial(truncnorm, low, high))
          for low, high in [(-2, 2), (5, math.inf), (100, math.inf)]),
        ("truncated normal, per-element mean and std, 0 to inf",
         ours.with_arrays("truncated-normal", mean=mean, std=std, min=np.zeros(1)),
         partial(truncnorm, -mean / std, math.inf, mean, std)),
        *((f"binomial, n = {trials:,}, p = {chance}",
           ours.typed("binomial", c_int64(trials), chance),
           partial(rng.binomial, trials, chance, size))
          for trials, chance in [(20, 0.3), (40, 0.3), (1000, 0.3), (10**9, 0.4)]),
        ("binomial, per-element n in 1..1000 and p in 0..1",
         ours.with_arrays("binomial", n=n, p=p), partial(rng.binomial, n, p)),
    ]


def measure(bench: Bench) -> Table:
    table = Table(
        f"Times are ns a value on one thread, at {VALUES_PER_CALL:,} values a call: the best of "
        f"each side, taking turns. The peer is NumPy {np.__version__}'s default generator, and "
        f"for the truncated normal SciPy {scipy.__version__}'s `truncnorm`.",
        ["Draw", "librngd", "Peer", "Ratio"])
    for name, *calls in races(Rngd(bench)):
        ours, theirs = bench.race(calls, SECONDS_PER_ROW)
        table.rows.append([name, figure(ours), figure(theirs), ratio(theirs, ours)])
    return table
