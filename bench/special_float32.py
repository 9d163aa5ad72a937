"""The float32 special functions beside our float64 ones, and SciPy's and PyTorch's float32.

PyTorch is used if it is installed. Each side fills a given array wherever it can.
"""
import statistics
from collections.abc import Callable
from ctypes import c_size_t, c_void_p
from functools import partial
from typing import Any

import numpy as np
import scipy

from harness import VALUES_PER_CALL, Bench, Table, figure, ratio
from special import ORDINARY, SECONDS_PER_ROW, Range, describe, scipy_call

try:
    import torch
except ImportError:
    HAS_TORCH = False
else:
    HAS_TORCH = True

NOT_IN_TORCH = ("erfcinv", "gamma", "stirlerr")
Call = Callable[[], Any]


def our_call(bench: Bench, name: str, arguments: list[Any]) -> Call:
    real = arguments[0].dtype
    out = np.empty(VALUES_PER_CALL, np.result_type(real, np.complex64) if name == "csinc" else real)
    function = getattr(bench.library, f"rngd_sf_{name}_f{8 * real.itemsize}")
    pointers = [array.ctypes.data_as(c_void_p) for array in (out, *arguments)]

    def call() -> Any:
        function(*pointers, c_size_t(VALUES_PER_CALL))
        return out
    return call


def torch_call(name: str, arguments: list[Any]) -> Call:
    tensors: list[Any] = [torch.from_numpy(array) for array in arguments]
    if name == "csinc":
        name, tensors = "sinc", [torch.complex(*tensors)]
    out = torch.empty_like(tensors[0])
    if name == "polygamma":
        tensors[0] = int(arguments[0][0])
    function = getattr(torch.special, "gammaln" if name == "lgamma" else name)
    return partial(function, *tensors, out=out)


def race(bench: Bench, name: str, ranges: list[Range]) -> list[float]:
    """The times of our float32, our float64, SciPy, and PyTorch if it has the function."""
    rng = np.random.default_rng(42)
    arguments = [rng.uniform(low, high, VALUES_PER_CALL).astype("f4") for low, high in ranges]
    calls = [our_call(bench, name, arguments),
             our_call(bench, name, [array.astype(float) for array in arguments]),
             scipy_call(name, arguments)]
    if HAS_TORCH and name not in NOT_IN_TORCH:
        calls.append(torch_call(name, arguments))

    # The peers' float32 is far from accurate near zeros and poles, so a few values may differ.
    for call in calls[1:]:
        if np.isclose(calls[0](), np.asarray(call()), rtol=1e-3, atol=1e-4).mean() < 0.999:
            raise RuntimeError(f"the sides of {name} compute different things")
    return bench.race(calls, SECONDS_PER_ROW)


def measure(bench: Bench) -> Table:
    if HAS_TORCH:
        torch.set_num_threads(1)
    table = Table(
        f"Nanoseconds a float32 value on one thread, {VALUES_PER_CALL:,} values a call, and how "
        f"many times as long each other side takes. SciPy is {scipy.__version__}, and PyTorch "
        f"{torch.__version__ if HAS_TORCH else 'was absent'}. A blank is a function that it lacks.",
        ["Function", "rngd", "rngd's float64", "SciPy", "PyTorch"])
    speed_ups: list[list[float]] = [[], [], []]
    for name, ranges in ORDINARY.items():
        ours, *others = race(bench, name, ranges)
        for column, time in zip(speed_ups, others):
            column.append(time / ours)
        cells = [ratio(time, ours) for time in others] + [""]
        table.rows.append([describe(name, ranges), figure(ours), *cells[:3]])
    table.rows.append(["**Geometric mean**", "", *(
        ratio(statistics.geometric_mean(column), 1) if column else "" for column in speed_ups)])
    return table
