"""Broadcast parameters, rows of logits and weighted picks, beside what NumPy's users write."""
from ctypes import Structure, addressof, byref, c_size_t, c_uint64, c_void_p
from typing import Any

import numpy as np

from harness import VALUES_PER_CALL, Bench, Call, Table, figure, ratio
from library import Rngd, check

SECONDS_PER_ROW = 1.0
PARAMS = {"normal": ["mean", "std"], "categorical": ["weights", "logits"],
          "permutation": ["n", "weights", "logits"]}


class Shape(Structure):
    _fields_ = [("rank", c_size_t), ("axes", c_uint64 * 32)]


def shape_of(axes: tuple[int, ...]) -> Shape:
    return Shape(len(axes), axes)


def shaped(ours: Rngd, distribution: str, axes: tuple[int, ...], **arrays: Any) -> Call:
    """Makes the sampler, which checks the arrays, and draws."""
    gen, count = ours.gen(), int(np.prod(axes))
    shapes = [shape_of(np.shape(arrays.get(name, 0))) for name in PARAMS[distribution]]
    result = shape_of(axes)

    def call() -> None:
        pointers = (c_void_p * len(shapes))(*map(addressof, shapes))
        sampler = ours.unfinished_sampler(distribution, None, **arrays)
        check(ours.library.rngd_sampler_finish_shaped(sampler, pointers, byref(result), None))
        ours.sample(gen, sampler, count)
        ours.library.rngd_sampler_free(sampler)

    return call


def races(ours: Rngd) -> list[tuple[str, Call, Call]]:
    rng: Any = np.random.default_rng(42)
    column, row = rng.normal(size=(256, 1)), rng.uniform(1, 2, 256)
    tall, three = rng.normal(size=(20000, 1)), rng.uniform(1, 2, 3)
    logits, weights = rng.normal(0, 3, (1000, 1000)), rng.dirichlet(np.ones(10**6))
    block = np.tile(np.arange(8), (8000, 1))

    return [
        ("256 x 256 normals, from a column of means and a row of stds",
         shaped(ours, "normal", (256, 256), mean=column, std=row), lambda: rng.normal(column, row)),
        ("20,000 x 3 normals, likewise",
         shaped(ours, "normal", (20000, 3), mean=tall, std=three), lambda: rng.normal(tall, three)),
        ("1,000 choices, each from its own 1,000 logits (Gumbel-max)",
         shaped(ours, "categorical", (1000,), logits=logits),
         lambda: np.argmax(logits + rng.gumbel(size=logits.shape), axis=1)),
        ("1,000 of 10^6 by weight, without replacement",
         shaped(ours, "permutation", (1000,), weights=weights),
         lambda: rng.choice(weights.size, 1000, replace=False, p=weights)),
        ("8,000 shuffles of 8", shaped(ours, "permutation", block.shape, n=np.array(8)),
         lambda: rng.permuted(block, axis=1)),
    ]


def measure(bench: Bench) -> Table:
    table = Table(
        "Times are microseconds a call on one thread, checks and set-up included: the best of each "
        f"side, taking turns. The peer is NumPy {np.__version__}'s default generator.",
        ["Draw", "librngd", "NumPy", "Ratio"])
    for name, *calls in races(Rngd(bench)):
        times = bench.race(calls, SECONDS_PER_ROW)
        ours, theirs = (time * VALUES_PER_CALL / 1000 for time in times)
        table.rows.append([name, figure(ours), figure(theirs), ratio(theirs, ours)])
    return table
