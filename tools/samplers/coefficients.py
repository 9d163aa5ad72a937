"""Fits the approximations that the samplers use, and prints them as C.

    python3 tools/samplers/coefficients.py | clang-format > lib/generated/sampler_coefficients.h

These numbers are part of the published bits: add tables, but never change one.
"""
import struct
from collections.abc import Callable, Sequence
from typing import Any

import mpmath as mp

Real = Any
Function = Callable[[Real], Real]

CENTRAL_EDGE = 29 / 64
TAIL_ORIGIN = 2.375
mp.mp.dps = 70


def evaluate(coefficients: Sequence[Real], x: Real) -> Real:
    return mp.polyval(list(reversed(coefficients)), x)


def chebyshev_points(low: float, high: float, count: int) -> list[Real]:
    return [low + (high - mp.mpf(low)) * mp.sin(mp.pi * (i + 0.5) / (2 * count)) ** 2
            for i in range(count)]


def fit(xs: list[Real], ys: list[Real], top: int, bottom: int) -> tuple[list[Real], list[Real]]:
    """P / Q with Q(0) = 1 and nearly least relative error.

    Each step solves the linear problem P - y Q = 0 by least squares, weighted by the last Q
    (Sanathanan and Koerner) and by the errors so far (Lawson).
    """
    rows = [[x ** k / y for k in range(top + 1)] + [-x ** k for k in range(1, bottom + 1)]
            for x, y in zip(xs, ys)]
    weights = [mp.mpf(1)] * len(xs)
    p, q = [mp.mpf(0)], [mp.mpf(1)]
    for step in range(12):
        scales = [mp.sqrt(w) / evaluate(q, x) for w, x in zip(weights, xs)]
        columns = list(zip(*([s * term for term in row] for s, row in zip(scales, rows))))
        gram = mp.matrix([[mp.fdot(a, b) for b in columns] for a in columns])
        solution = list(mp.lu_solve(gram, mp.matrix([mp.fdot(a, scales) for a in columns])))
        p, q = solution[:top + 1], [mp.mpf(1)] + solution[top + 1:]
        if step >= 3:
            weights = [w * abs(evaluate(p, x) / evaluate(q, x) / y - 1)
                       for w, x, y in zip(weights, xs, ys)]
            total = mp.fsum(weights)
            weights = [w / total for w in weights]
    return p, q


def rounded(value: Real, ctype: str) -> float:
    double = float(value)
    return double if ctype == "double" else float(struct.unpack("f", struct.pack("f", double))[0])


def print_table(name: str, values: Sequence[Real], ctype: str) -> None:
    literals = [rounded(value, ctype).hex() for value in values]
    if ctype == "float":
        literals = [literal.replace("0000000p", "p") + "F" for literal in literals]
    print(f"SIMD_TABLE {ctype} {name}[] = {{{', '.join(literals)},}};")


def approximate(name: str, meaning: str, function: Function, low: float, high: float,
                top: int, bottom: int = 0, ctype: str = "double") -> None:
    xs = chebyshev_points(low, high, 120)
    ys = [function(x) for x in xs]
    p, q = ([rounded(c, ctype) for c in part] for part in fit(xs, ys, top, bottom))
    error = max(abs(evaluate(p, x) / evaluate(q, x) / y - 1) for x, y in zip(xs, ys))
    print(f"\n/* {meaning}, on [{low:.4g}, {high:.4g}]. Relative error {float(error):.1e}. */")
    if bottom:
        print_table(name + "_P", p, ctype)
        print_table(name + "_Q", q, ctype)
    else:
        print_table(name, p, ctype)


def atanh_rest(square: Real) -> Real:
    s = mp.sqrt(square)
    return 2 * (mp.atanh(s) - s) / s ** 3


def central(r: Real) -> Real:
    q = mp.sqrt(CENTRAL_EDGE ** 2 - r)
    return mp.sqrt(2) * mp.erfinv(2 * q) / q


def tail(shifted: Real) -> Real:
    s = shifted + TAIL_ORIGIN
    return s - mp.findroot(lambda z: mp.log(mp.ncdf(-z)) + s * s / 2, s - 0.5)


def mills(x: Real) -> Real:
    return mp.ncdf(-x) / mp.npdf(x)


def stirlerr(x: int) -> Real:
    return mp.loggamma(x + 1) - (x + 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2


def main() -> None:
    print("/*\n * Made by tools/samplers/coefficients.py. Constant terms come first. Errors are"
          " those of the\n * rounded coefficients in exact arithmetic, at the points fitted.\n */")
    guard = "RNGD_GENERATED_SAMPLER_COEFFICIENTS_H"
    print(f"#ifndef {guard}\n#define {guard}\n\n#include \"simd/simd.h\"\n")
    print(f"#define QUANTILE_CENTRAL_EDGE {CENTRAL_EDGE}")
    print(f"#define QUANTILE_TAIL_ORIGIN {TAIL_ORIGIN}")
    ln2 = float(mp.log(2))
    print(f"#define LN2_HIGH {ln2.hex()}\n#define LN2_LOW {float(mp.log(2) - ln2).hex()}")
    print(f"#define INVERSE_LN2 {float(1 / mp.log(2)).hex()}")
    print(f"#define INVERSE_SQRT_2PI {float(mp.npdf(0)).hex()}")
    half_pi = float(mp.pi / 2)
    print(f"#define HALF_PI_HIGH {half_pi.hex()}")
    print(f"#define HALF_PI_LOW {float(mp.pi / 2 - half_pi).hex()}")
    print(f"#define INVERSE_HALF_PI {float(2 / mp.pi).hex()}")

    approximate("ATANH_REST", "(2 atanh s - 2s) / s^3 in s^2", atanh_rest, 0, 0.0295, 6)
    approximate("LOG_F32", "ln(1 + f) / f", lambda f: mp.log1p(f) / f, -0.293, 0.4143, 7,
                ctype="float")
    approximate("EXP_REST", "(e^r - 1 - r) / r^2", lambda r: (mp.expm1(r) - r) / r ** 2,
                -0.3466, 0.3466, 10)
    approximate("SIN_REST", "(sin r - r) / r^3 in r^2",
                lambda y: (mp.sinc(mp.sqrt(y)) - 1) / y, 0, 0.617, 6)
    approximate("COS_REST", "(cos r - 1) / r^2 in r^2",
                lambda y: (mp.cos(mp.sqrt(y)) - 1) / y, 0, 0.617, 6)

    meaning = "The normal quantile of 1/2 + q, over q, in EDGE^2 - q^2"
    approximate("QUANTILE_CENTRAL", meaning, central, 0, CENTRAL_EDGE ** 2, 8, 8)
    approximate("QUANTILE_CENTRAL_F32", meaning, central, 0, CENTRAL_EDGE ** 2, 4, 3, "float")
    meaning = "s - z, where exp(-s^2 / 2) lies above z, in s - ORIGIN"
    approximate("QUANTILE_TAIL", meaning, tail, 0, 16.625, 9, 9)
    approximate("QUANTILE_TAIL_F32", meaning, tail, 0, 4.5, 3, 3, "float")

    approximate("MILLS", "Mills' ratio R(x)", mills, 0, 24, 8, 9)
    approximate("MILLS_FAR", "x R(x) in 1 / x^2", lambda y: mills(y ** -0.5) * y ** -0.5,
                0, 1 / 256, 6)

    print("\n/* ln x! less Stirling's formula, for x = 1, 2, ... */")
    print_table("STIRLING_SMALL", [stirlerr(x) for x in range(1, 16)], "double")
    print("\n/* x times the same for larger x, in 1 / x^2: Stirling's series. */")
    print_table("STIRLING_SERIES", [mp.bernoulli(k) / (k * (k - 1)) for k in range(2, 12, 2)],
                "double")
    print("\n#endif")


if __name__ == "__main__":
    main()
