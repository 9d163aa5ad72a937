"""librngd-cuda beside the card's memory, cuRAND, PyTorch and JAX.

It needs a GPU, and only Python's own library. Each peer is used if it is installed.
`python3 bench/gpu.py BUILD` prints each row as it is measured, and changes no page.
"""
import contextlib
import ctypes
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from ctypes import byref, c_double, c_float, c_int, c_int64, c_size_t, c_ulonglong, c_void_p
from pathlib import Path
from typing import Any

from harness import Bench, Call, Table, Unavailable, figure, ratio

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

VALUES = 2**28
TOOLKIT = Path(shutil.which("nvcc") or "/usr/bin/nvcc").resolve().parents[1]
CURAND = str(next(TOOLKIT.glob("lib*/libcurand.so.10"), "libcurand.so.10"))
CURAND_PHILOX = 161
DTYPES = {"float64": 0, "float32": 1, "bfloat16": 3, "int64": 4}
BYTES = {"float64": 8, "float32": 4, "bfloat16": 2, "int64": 8}
COLUMNS = ["Draw", "rngd", "Of zeroing", "cuRAND", "PyTorch", "JAX"]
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
    ("categorical", {"weights": [float(weight) for weight in range(1, 101)]}, ("int64",)),
]


def call_in(library: ctypes.CDLL, function: str, *arguments: Any) -> None:
    if status := getattr(library, function)(*arguments):
        raise RuntimeError(f"{function} returned status {status}")


class Card:
    """The first GPU, by its driver, in the context that CUDA's runtime also uses."""

    def __init__(self) -> None:
        device, context, name = c_int(), c_void_p(), ctypes.create_string_buffer(256)
        try:
            self.driver = ctypes.CDLL("libcuda.so.1")
            call_in(self.driver, "cuInit", 0)
            call_in(self.driver, "cuDeviceGet", byref(device), 0)
        except (OSError, RuntimeError) as error:
            raise Unavailable(f"it needs a GPU: {error}") from error
        call_in(self.driver, "cuDevicePrimaryCtxRetain", byref(context), device)
        call_in(self.driver, "cuCtxSetCurrent", context)
        call_in(self.driver, "cuDeviceGetName", name, len(name), device)
        self.name = name.value.decode()

    @contextlib.contextmanager
    def array(self, size: int) -> Iterator[tuple[c_void_p, Call]]:
        """So many bytes, and a call that zeroes them."""
        array = c_void_p()
        call_in(self.driver, "cuMemAlloc_v2", byref(array), c_size_t(size))
        yield array, lambda: call_in(self.driver, "cuMemsetD8_v2", array, 0, c_size_t(size))
        call_in(self.driver, "cuMemFree_v2", array)

    def finished(self, call: Call) -> Call:
        def call_and_wait() -> None:
            call()
            call_in(self.driver, "cuCtxSynchronize")
        return call_and_wait


def our_call(bench: Bench, name: str, params: dict[str, Any], dtype: str, out: c_void_p) -> Call:
    cuda = ctypes.CDLL(str(bench.build / "lib/.libs/librngd-cuda.so"))
    gen, sampler, arrays = c_void_p(), c_void_p(), []
    call_in(bench.library, "rngd_gen_parse", byref(gen), b"seed=42", None)
    call_in(bench.library, "rngd_sampler_new", byref(sampler), name.encode(), None)
    for param, value in params.items():
        values = value if isinstance(value, list) else [value]
        kind = "integer" if isinstance(value, int) else "real"
        element: Any = c_int64 if kind == "integer" else c_double
        arrays.append((element * len(values))(*values))
        call_in(bench.library, f"rngd_sampler_set_{kind}", sampler, param.encode(), arrays[-1],
                c_size_t(len(values)), None)
    call_in(bench.library, "rngd_sampler_set_dtype", sampler, DTYPES[dtype], None)
    call_in(bench.library, "rngd_sampler_finish", sampler, None)

    def call() -> object:
        call_in(cuda, "rngd_cuda_sample", gen, sampler, out, c_size_t(VALUES), None, None)
        return arrays  # which the sampler borrows
    return call


def torch_call(name: str, params: dict[str, Any], dtype: str) -> Call | None:
    import torch
    if not torch.cuda.is_available():
        return None
    torch.cuda.empty_cache()
    out = torch.empty(VALUES, dtype=getattr(torch, dtype), device="cuda")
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
    import jax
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


def curand_call(name: str, dtype: str, out: c_void_p) -> Call | None:
    if name not in ("uniform", "normal") or dtype not in FLOATS:
        return None
    curand, generator = ctypes.CDLL(CURAND), c_void_p()
    call_in(curand, "curandCreateGenerator", byref(generator), CURAND_PHILOX)
    call_in(curand, "curandSetPseudoRandomGeneratorSeed", generator, c_ulonglong(42))
    real, suffix = (c_double, "Double") if dtype == "float64" else (c_float, "")
    shape = (real(0), real(1)) if name == "normal" else ()
    return lambda: call_in(curand, f"curandGenerate{name.title()}{suffix}", generator, out,
                           c_size_t(VALUES), *shape)


def warmed(make: Callable[..., Call | None], *arguments: Any) -> Call | None:
    """A first call compiles or loads. A peer that is absent, or fails in it, is left out."""
    try:
        if call := make(*arguments):
            call()
    except ImportError:
        return None
    except (OSError, RuntimeError) as error:
        print(f"leaving a peer out: {error}", file=sys.stderr)
        return None
    return call


def row_of(bench: Bench, card: Card, name: str, params: dict[str, Any], dtype: str) -> list[str]:
    with card.array(VALUES * BYTES[dtype]) as (out, zero):
        torchs = warmed(torch_call, name, params, dtype)  # first, as it may bring cuRAND
        peers = [warmed(curand_call, name, dtype, out), torchs,
                 warmed(jax_call, name, params, dtype)]
        calls = [card.finished(call) for call in
                 (our_call(bench, name, params, dtype, out), zero, *filter(None, peers))]
        calls[0]()
        ours, zeroing, *times = bench.race(calls, 1, VALUES)
    given = [f"{key}={value}" for key, value in params.items() if not isinstance(value, list)]
    return [" ".join([name, *given, dtype]), figure(1 / ours), f"{int(100 * zeroing / ours)}%",
            *(ratio(times.pop(0), ours) if peer else "" for peer in peers)]


def measure(bench: Bench, on_row: Callable[[Table], object] = id) -> Table:
    if not (bench.build / "lib/.libs/librngd-cuda.so").exists():
        raise Unavailable("it needs a GPU, and a build with librngd-cuda")
    card = Card()
    table = Table(
        f"Values a nanosecond on {card.name}, 2^28 a call; that as a share of the rate at which "
        "the card zeroes the array; and how many times as long each peer takes. A blank is a peer "
        "that is absent, lacks the draw, or had no room for it.", COLUMNS)
    for name, params, dtypes in DRAWS:
        for dtype in dtypes:
            table.rows.append(row_of(bench, card, name, params, dtype))
            on_row(table)
    for label, module in ("PyTorch", "torch"), ("JAX", "jax"):
        if module in sys.modules:
            table.conditions += f" {label} is {sys.modules[module].__version__}."
    return table


if __name__ == "__main__":
    print(Table("", COLUMNS).markdown())
    try:
        print(measure(Bench(Path(sys.argv[1]), dry_run=False),
                      lambda table: print(table.markdown().splitlines()[-1])).conditions)
    except Unavailable as reason:
        sys.exit(str(reason))
