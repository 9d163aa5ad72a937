"""librngd-cuda beside the card's memory, cuRAND, PyTorch and JAX.

It needs a GPU, and a PyTorch that can use it. JAX is used if it is installed.
"""
import ctypes
import os
import sys
from collections.abc import Callable
from ctypes import byref, c_double, c_float, c_size_t, c_ulonglong, c_void_p
from typing import Any

import numpy as np

from harness import Bench, Call, Table, Unavailable, figure, ratio
from library import Rngd, check

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

VALUES = 2**28
CURAND = "libcurand.so.10"  # which PyTorch has loaded
CURAND_PHILOX = 161
DTYPES = {"float64": 0, "float32": 1, "bfloat16": 3, "int64": 4}
FLOATS = ("float32", "float64")

# A distribution, its parameters and its types.
DRAWS: list[tuple[str, dict[str, Any], tuple[str, ...]]] = [
    ("uniform", {}, (*FLOATS, "bfloat16")),
    ("normal", {}, (*FLOATS, "bfloat16")),
    ("truncated-normal", {}, FLOATS),
    ("exponential", {}, FLOATS),
    ("lognormal", {}, FLOATS),
    ("gamma", {"alpha": 2.5}, FLOATS),
    ("beta", {"alpha": 2.0, "beta": 5.0}, FLOATS),
    ("integers", {"min": 0, "max": 999}, ("int64",)),
    ("bernoulli", {"p": 0.3}, ("int64",)),
    ("binomial", {"n": 20, "p": 0.3}, ("int64",)),
    ("binomial", {"n": 1000, "p": 0.3}, ("int64",)),
    ("poisson", {"lambda": 100.0}, ("int64",)),
    ("categorical", {"weights": np.arange(1.0, 101)}, ("int64",)),
]


def our_call(bench: Bench, name: str, params: dict[str, Any], dtype: str, out: Any) -> Call:
    cuda = ctypes.CDLL(str(bench.build / "lib/.libs/librngd-cuda.so"))
    rngd = Rngd(bench)
    arrays = {param: np.asarray(value) for param, value in params.items()}
    gen, sampler = rngd.gen(), rngd.unfinished_sampler(name, None, **arrays)
    check(rngd.library.rngd_sampler_set_dtype(sampler, DTYPES[dtype], None))
    check(rngd.library.rngd_sampler_finish(sampler, None))

    def call() -> object:
        check(cuda.rngd_cuda_sample(gen, sampler, c_void_p(out.data_ptr()), c_size_t(VALUES),
                                    None, None))
        return arrays  # which the sampler borrows
    return call


def torch_call(torch: Any, name: str, params: dict[str, Any], out: Any) -> Call:
    real = out.dtype if out.is_floating_point() else torch.float32
    given = [torch.tensor(value, dtype=real, device="cuda") for value in params.values()]
    spread = [tensor.expand(VALUES) for tensor in given if tensor.dim() == 0]
    calls: dict[str, Call] = {
        "uniform": out.uniform_,
        "normal": out.normal_,
        "truncated-normal": lambda: torch.nn.init.trunc_normal_(out),
        "exponential": out.exponential_,
        "lognormal": lambda: out.log_normal_(0, 1),
        "gamma": lambda: torch.distributions.Gamma(given[0], 1.0, False).sample((VALUES,)),
        "beta": lambda: torch.distributions.Beta(*given, False).sample((VALUES,)),
        "integers": lambda: out.random_(0, 1000),
        "bernoulli": lambda: out.bernoulli_(params["p"]),
        "binomial": lambda: torch.binomial(*spread),
        "poisson": lambda: torch.poisson(*spread),
        "categorical": lambda: torch.multinomial(given[0], VALUES, True, out=out),
    }
    return calls[name]


def jax_call(name: str, params: dict[str, Any], dtype: str) -> Call | None:
    try:
        import jax
    except ImportError:
        return None
    jax.config.update("jax_enable_x64", True)
    arguments = {"uniform": (), "normal": (), "exponential": (), "truncated-normal": (-2, 2),
                 "lognormal": (1,), "gamma": tuple(params.values()),
                 "poisson": tuple(params.values())}
    if name not in arguments or jax.default_backend() != "gpu":
        return None
    sample: Callable[..., Any] = getattr(jax.random, name.replace("-", "_"))
    draw = jax.jit(lambda key: sample(key, *arguments[name], shape=(VALUES,), dtype=dtype))
    key = jax.random.key(42)
    return lambda: draw(key).block_until_ready()


def curand_call(name: str, dtype: str, out: Any) -> Call | None:
    if name not in ("uniform", "normal") or dtype not in FLOATS:
        return None
    curand, generator = ctypes.CDLL(CURAND), c_void_p()
    check(curand.curandCreateGenerator(byref(generator), CURAND_PHILOX))
    check(curand.curandSetPseudoRandomGeneratorSeed(generator, c_ulonglong(42)))
    real, suffix = (c_double, "Double") if dtype == "float64" else (c_float, "")
    generate = getattr(curand, f"curandGenerate{name.title()}{suffix}")
    shape = (real(0), real(1)) if name == "normal" else ()
    return lambda: check(generate(generator, c_void_p(out.data_ptr()), c_size_t(VALUES), *shape))


def warmed(call: Call | None) -> Call | None:
    """A first call compiles or loads. A peer that runs out of memory in it is left out."""
    try:
        if call:
            call()
    except RuntimeError as error:
        print(f"leaving a peer out: {error}", file=sys.stderr)
        return None
    return call


def measure(bench: Bench) -> Table:
    try:
        import torch
    except ImportError as error:
        raise Unavailable("it needs PyTorch") from error
    if not torch.cuda.is_available() or not (bench.build / "lib/librngd-cuda.la").exists():
        raise Unavailable("it needs a GPU, and a build with librngd-cuda")

    def finished(call: Call) -> Call:
        return lambda: (call(), torch.cuda.synchronize())

    table = Table(
        f"Values a nanosecond on {torch.cuda.get_device_name()}, 2^28 a call; that as a share of "
        "the rate at which the card zeroes the array; and how many times as long each peer takes. "
        f"PyTorch is {torch.__version__}. A blank is a draw that a peer lacks, or had no room for.",
        ["Draw", "rngd", "Of zeroing", "cuRAND", "PyTorch", "JAX"])
    for name, params, dtypes in DRAWS:
        for dtype in dtypes:
            out = torch.empty(VALUES, dtype=getattr(torch, dtype), device="cuda")
            peers = [warmed(curand_call(name, dtype, out)),
                     warmed(torch_call(torch, name, params, out)),
                     warmed(jax_call(name, params, dtype))]
            calls = [our_call(bench, name, params, dtype, out), out.zero_, *filter(None, peers)]
            finished(calls[0])()
            ours, zeroing, *times = bench.race([finished(call) for call in calls], 3, VALUES)
            given = [f"{key}={value}" for key, value in params.items() if np.ndim(value) == 0]
            table.rows.append([" ".join([name, *given, dtype]), figure(1 / ours),
                               f"{int(100 * zeroing / ours)}%",
                               *(ratio(times.pop(0), ours) if peer else "" for peer in peers)])
            torch.cuda.empty_cache()
    return table
