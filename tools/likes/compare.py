"""compare.py LIBRNGD [SCRIPTS]: runs random scripts on librngd and on the real libraries.

It fails on any difference but a normal's rounding, and prints the worst of those, relative to
|mean| + std max(1, |z|). It needs NumPy, PyTorch and Rscript.
"""
import ctypes
import random
import sys
from collections import Counter
from ctypes import byref, c_size_t, c_void_p
from typing import Any

import numpy as np

import originals
from originals import Script, Step

DTYPES = {"float64": 0, "float32": 1, "int64": 4, "uint64": 6}
SETTERS = {"float64": "real", "int64": "integer", "uint64": "unsigned"}
BOUNDS = {"float64": 2e-15, "float32": 1e-6}
LONG_DRAW = 5 * 10**6


def draw(library: ctypes.CDLL, state: bytes, step: Step) -> tuple[Any, bytes]:
    """The values, and the next state."""
    def call(name: str, *arguments: object) -> None:
        if getattr(library, f"rngd_{name}")(*arguments, None) != 0:
            sys.exit(f"rngd_{name} refused {state!r}, {step}")

    gen, sampler, text = c_void_p(), c_void_p(), ctypes.create_string_buffer(256)
    kind = step.dtype.replace("32", "64")
    arrays, out = [np.array(param, kind) for param in step.params], np.empty(step.count, step.dtype)
    call("gen_parse", byref(gen), state)
    call("sampler_new", byref(sampler), step.distribution.encode())
    call("sampler_set_dtype", sampler, DTYPES[step.dtype])
    for name, array in zip(originals.PARAMS[step.distribution], arrays):
        call(f"sampler_set_{SETTERS[kind]}", sampler, name.encode(), c_void_p(array.ctypes.data),
             c_size_t(array.size))
    call("sampler_finish", sampler)
    call("sample", gen, sampler, c_void_p(out.ctypes.data), c_size_t(step.count))
    library.rngd_gen_format(gen, text)
    library.rngd_sampler_free(sampler)
    library.rngd_gen_free(gen)
    return out, text.value


def error_of(ours: Any, theirs: Any, step: Step) -> float:
    mean, std = (np.resize(np.array(param, float), 1 if len(param) == 1 else step.count)
                 for param in step.params)
    scale = abs(mean) + np.maximum(std, abs(theirs - mean)) + sys.float_info.min
    return float(np.max(abs(ours.astype(float) - theirs) / scale))


def compare(library: ctypes.CDLL, like: str, scripts: list[Script]) -> None:
    worst: dict[str, float] = {}
    counts: Counter[str] = Counter()
    for script, results in zip(scripts, originals.run(like, scripts)):
        state = script.state(like).encode()
        for step, theirs in zip(script.steps, results, strict=True):
            ours, after = draw(library, state, step)
            counts[step.distribution] += step.count
            if step.distribution == "normal":
                worst[step.dtype] = max(worst.get(step.dtype, 0), error_of(ours, theirs, step))
                is_right = worst[step.dtype] <= BOUNDS[step.dtype]
            else:
                is_right = np.array_equal(ours, theirs)
            if not is_right:
                sys.exit(f"{state!r}, {step}: we give {ours}, and they {theirs}; {worst}")
            state = after
    print(like, dict(counts), ", ".join(f"{dtype} {error:.2g}" for dtype, error in worst.items()))


def main() -> None:
    library = ctypes.CDLL(sys.argv[1])
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 300
    pick = random.Random(2)
    print(originals.versions())
    for like in originals.LIKES:
        long_steps = [Step("normal", dtype, LONG_DRAW, [[0], [1]])
                      for dtype in ["float64"] + ["float32"] * (like in ("numpy", "torch"))]
        scripts = [originals.random_script(like, pick, 30, 20000) for _ in range(count)]
        compare(library, like, scripts + [Script(seed, long_steps) for seed in range(4)])


if __name__ == "__main__":
    main()
