"""The everyday distributions beside NumPy's default generator.

Each of our calls checks its parameters and builds its tables, as theirs do.
"""
from ctypes import c_int64
from functools import partial
from typing import Any

import numpy as np

from harness import VALUES_PER_CALL, Bench, Call, Table, figure, ratio
from library import Rngd

SECONDS_PER_ROW = 0.6


def races(ours: Rngd) -> list[tuple[str, Call, Call]]:
    rng: Any = np.random.default_rng(42)
    size = VALUES_PER_CALL
    doubles = np.empty(size)
    means, shapes = rng.uniform(0, 100, size), rng.uniform(0.1, 10, size)
    weights = [rng.dirichlet(np.ones(length)) for length in (10, 10000)]
    ranges = [("1 to 6", 1, 6), ("0 to 3e9", 0, 3 * 10**9),
              ("three quarters of int64", -2**63, 2**62 - 1)]

    return [
        *((f"integers, {name}", ours.typed("integers", c_int64(low), c_int64(high)),
           partial(rng.integers, low, high, size, endpoint=True)) for name, low, high in ranges),
        ("bernoulli, p = 0.3", ours.typed("bernoulli", 0.3), lambda: rng.random(out=doubles) < 0.3),
        *((f"poisson, lambda = {mean:g}", ours.typed("poisson", mean),
           partial(rng.poisson, mean, size)) for mean in (0.5, 4, 10, 30, 1000, 1e9)),
        ("poisson, per-element lambda in 0..100", ours.with_arrays("poisson", **{"lambda": means}),
         partial(rng.poisson, means)),
        ("exponential", ours.typed("exponential_f64", 1),
         partial(rng.standard_exponential, out=doubles)),
        ("lognormal", ours.typed("lognormal_f64", 0, 1), partial(rng.lognormal, size=size)),
        *((f"gamma, alpha = {alpha:g}", ours.typed("gamma_f64", alpha, 1),
           partial(rng.gamma, alpha, size=size)) for alpha in (0.1, 0.5, 1, 1.2, 2.5, 100)),
        ("gamma, per-element alpha in 0.1..10", ours.with_arrays("gamma", alpha=shapes),
         partial(rng.gamma, shapes)),
        *((f"beta, alpha = {a:g}, beta = {b:g}", ours.typed("beta_f64", a, b),
           partial(rng.beta, a, b, size))
          for a, b in [(0.1, 0.1), (0.5, 0.5), (0.5, 3), (1, 1), (2, 5), (100, 300)]),
        *((f"categorical, {p.size:,} weights", ours.with_arrays("categorical", weights=p),
           partial(rng.choice, p.size, size, p=p)) for p in weights),
        ("permutation, whole", ours.typed("permutation", c_int64(size)),
         partial(rng.permutation, size)),
        ("permutation, the start of n = 1e15", ours.typed("permutation", c_int64(10**15)),
         partial(rng.choice, 10**15, size, replace=False)),
    ]


def measure(bench: Bench) -> Table:
    table = Table(
        f"Times are ns a value on one thread, at {VALUES_PER_CALL:,} values a call: the best of "
        f"each side, taking turns. The peer is NumPy {np.__version__}'s default generator.",
        ["Draw", "librngd", "NumPy", "Ratio"])
    for name, *calls in races(Rngd(bench)):
        ours, theirs = bench.race(calls, SECONDS_PER_ROW)
        table.rows.append([name, figure(ours), figure(theirs), ratio(theirs, ours)])
    return table
