#!/usr/bin/env python3
"""Print tests/data/special/float32.tsv: values at float32 arguments, by mpmath.

A third of each function's points are in its usual range, and a third are of any size. The rest are
the floats nearest to its zeros and poles, and to where it overflows or underflows.
"""
import random
import struct
from collections.abc import Callable, Iterator

from make_coefficients import Real, erfcinv_of_exp, erfcx, stirlerr
from mpmath import mp, mpf

POINTS = 20  # of each kind
Range = tuple[float, float]


def erfcinv(q: Real) -> Real:
    return mp.erfinv(1 - q) if q > 0.5 else erfcinv_of_exp(-mp.log(q))


def hurwitz(s: Real, q: Real) -> Real:
    with mp.workprec(600):  # mpmath's error here is absolute
        return mp.zeta(s, q)


# The function, its usual range, its whole range, and its hard places.
UNARY: dict[str, tuple[Callable[[Real], Real], Range, Range, list[float]]] = {
    "erf": (mp.erf, (-4, 4), (-1e3, 1e3), [1e-38, 3.83]),
    "erfc": (mp.erfc, (-3, 10), (-20, 20), [9.19, 10.05, -3.83]),
    "erfcx": (erfcx, (-2, 10), (-9, 1e9), [-9.38, 238]),
    "erfinv": (mp.erfinv, (-1, 1), (-1, 1), [0.9956055, 0.9999996, 1e-38]),
    "erfcinv": (erfcinv, (0, 2), (0, 2), [1, 1.9999992, 9 / 2048]),
    "ndtr": (mp.ncdf, (-14, 5), (-20, 20), [-12.95, -14.17, 5.42]),
    "log_ndtr": (lambda x: mp.log1p(-mp.ncdf(-x)) if x > 0 else mp.log(mp.ncdf(x)), (-14, 14),
                 (-1e15, 20), [13.875, -13.875, 14.17]),
    "ndtri": (lambda p: -mp.sqrt(2) * erfcinv(2 * p), (0, 1), (0, 1), [0.5, 0.9999996, 9 / 4096]),
    "i0": (lambda x: mp.besseli(0, x), (-20, 20), (-91, 91), [91.9]),
    "i1": (lambda x: mp.besseli(1, x), (-20, 20), (-91, 91), [91.9, 1e-38]),
    "i0e": (lambda x: mp.besseli(0, x) / mp.exp(abs(x)), (-20, 20), (-1e9, 1e9), [118]),
    "i1e": (lambda x: mp.besseli(1, x) / mp.exp(abs(x)), (-20, 20), (-1e9, 1e9), [118, 1e-38]),
    "gamma": (mp.gamma, (-5, 35), (-40, 35), [35.04, -3, -38, 0.25]),
    "lgamma": (lambda x: mp.log(abs(mp.gamma(x))), (-5, 40), (-1e3, 1e36),
               [1, 2, -2.4570247, -2.7476826, -3.1435809, 29.5]),
    "digamma": (mp.digamma, (-5, 40), (-1e3, 1e38), [1.4616321, -0.5040830, -1.5734985, -2, 29.5]),
    "stirlerr": (stirlerr, (0, 40), (0, 1e12), [29.5, 15 / 128]),
    "sinc": (mp.sincpi, (-5, 5), (-1e7, 1e7), [1, 7, 2**22]),
    "spherical_bessel_j0": (mp.sinc, (-20, 20), (-1e38, 1e38), [3.1415927, 252.89821, 2**16]),
    "log1p": (mp.log1p, (-1, 2), (-1, 3e38), [-0.9999996, 2**24, 2**-24, 2.0**126]),
    "entr": (lambda x: -x * mp.log(x), (0, 2), (0, 1e36), [1, 2.0**-126]),
}
BINARY: dict[str, tuple[Callable[[Real, Real], Real], list[tuple[Range, Range]]]] = {
    "xlog1py": (lambda x, y: x * mp.log1p(y),
                [((-10, 10), (-1, 2)), ((-1e30, 1e30), (-1e-30, 1e-30)), ((0, 1e-38), (0, 1e30))]),
    "polygamma": (lambda n, x: mp.psi(int(n), x),
                  [((0, 4), (0, 20)), ((4, 40), (5, 30)), ((1, 6), (-9, 0))]),
    "zeta": (hurwitz, [((1, 10), (0, 20)), ((1, 1.001), (0, 1e4)), ((10, 90), (0.5, 2))]),
    "csinc": (lambda x, y: mp.sincpi(mp.mpc(x, y)),
              [((-5, 5), (-5, 5)), ((-0.05, 0.05), (-0.05, 0.05)), ((-1e4, 1e4), (-30, 30))]),
}


def nearby_float(x: float, steps: int = 0) -> float:
    bits = struct.unpack("<I", struct.pack("<f", x))[0]
    return float(struct.unpack("<f", struct.pack("<I", bits + steps))[0])


def unary_points(usual: Range, whole: Range, hard: list[float]) -> Iterator[float]:
    for i in range(POINTS):
        yield nearby_float(random.uniform(*usual))
        x = whole[1]
        while not whole[0] < x < whole[1]:
            x = nearby_float(random.choice((-1, 1)) * 2**random.uniform(-149, 127))
        yield x
        yield nearby_float(hard[i % len(hard)], random.choice((-4, -3, -2, -1, 1, 2, 3, 4)))


def print_row(name: str, x: float, y: float, value: Real) -> None:
    print(name, f"{x:.9g}", f"{y:.9g}", mp.nstr(value.real, 17), mp.nstr(value.imag, 17), sep="\t")


def main() -> None:
    random.seed(32)
    print("name", "x", "y", "re", "im", sep="\t")
    for name, (f, usual, whole, hard) in UNARY.items():
        for x in unary_points(usual, whole, hard):
            print_row(name, x, x, f(mpf(x)))
    for name, (g, regions) in BINARY.items():
        for region in regions * POINTS:
            x, y = (nearby_float(random.uniform(*ends)) for ends in region)
            x = float(int(x)) if name == "polygamma" else x
            print_row(name, x, y, g(mpf(x), mpf(y)))


if __name__ == "__main__":
    main()
