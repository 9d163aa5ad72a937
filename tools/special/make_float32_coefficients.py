#!/usr/bin/env python3
"""Derive the constants and tables of lib/special/float32: make_float32_coefficients.py FOLDER

FOLDER is lib/generated. Needs mpmath and clang-format. Polynomials interpolate at Chebyshev points,
and the error written beside each is that of the fit, before its coefficients are rounded.
"""
import struct
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from make_coefficients import Function, Real, erfcx, fit, round_to, stirlerr
from mpmath import mp, mpf

ROWS = 32
COLUMNS = 8
TOLERANCE = 2.0**-28  # a piece gets the least degree that reaches this
LAST_RESORT = 2.0**-26  # the greatest degree must reach this
BANNER = "/* Made by tools/special/make_float32_coefficients.py. Do not edit. */\n"
LAYOUT = """\
#ifndef RNGD_GENERATED_SPECIAL_COEFFICIENTS_F32_H
#define RNGD_GENERATED_SPECIAL_COEFFICIENTS_F32_H

#include "generated/special_tables_f32.h"

/* A piecewise polynomial, as special/pieces_f32.h reads it. */
struct pieces_f32 {
    const struct f32_table *table; /* a row has the constant term in two parts, then the others */
    unsigned degree;
    unsigned shift; /* how many bits are rounded away */
    float offset;
    float low, high; /* the closed range covered */
};"""
TABLES = BANNER + """\
#ifndef RNGD_GENERATED_SPECIAL_TABLES_F32_H
#define RNGD_GENERATED_SPECIAL_TABLES_F32_H

#include "simd/look_up.h"

/* On a CPU, special/tables.c holds the one copy that all back ends share. */
#ifndef SIMD_LARGE_TABLE

{declarations}

#else

{definitions}

#endif

#endif
"""


def to_bits(x: Real) -> int:
    return int(struct.unpack("<I", struct.pack("<f", float(x)))[0])


def from_bits(bits: int) -> Real:
    return mpf(struct.unpack("<f", struct.pack("<I", bits))[0])


def split(value: Real, parts: int) -> list[Real]:
    """Floats of falling size whose sum is the value."""
    floats: list[Real] = []
    for _ in range(parts):
        floats.append(from_bits(to_bits(value - mp.fsum(floats))))
    return floats


def literal(value: Real) -> str:
    return float(from_bits(to_bits(value))).hex().replace("0000000p", "p") + "F" if value else "0"


def braces(texts: Iterable[str]) -> str:
    return "{" + ", ".join(texts) + "}"


class Output:
    def __init__(self) -> None:
        self.header = [BANNER + LAYOUT]
        self.declarations: list[str] = []
        self.definitions: list[str] = []

    def floats(self, name: str, comment: str, values: Iterable[Real]) -> None:
        self.header.append(f"/* {comment} */\n"
                           f"SIMD_TABLE float {name}_f32[] = {braces(map(literal, values))};")

    def polynomial(self, name: str, formula: str, f: Function, low: Real, high: Real, degree: int,
                   doubles: bool = False) -> None:
        row, error = fit(f, mpf(low), mpf(high), degree)
        comment = f"{formula}; relative error {float(error):.1e}"
        values = [row[0], *row[2:]]
        if doubles:
            self.header.append(f"/* {comment} */\n"
                               f"SIMD_TABLE double {name}[] = {braces(v.hex() for v in values)};")
        else:
            self.floats(name, comment, values)

    def table(self, name: str, comment: str, given: dict[int, Sequence[Real]]) -> None:
        rows = [[*map(literal, given.get(index, [])), *["0"] * COLUMNS][:COLUMNS]
                for index in range(ROWS)]
        declaration = f"struct f32_table sf_{name}_table_f32"
        self.declarations.append(f"/* {comment} */\nextern const {declaration};")
        columns = [list(column) for column in zip(*rows)]
        both_ways = braces(braces(map(braces, lines)) for lines in (rows, columns))
        self.definitions.append(f"SIMD_LARGE_TABLE {declaration} = {both_ways};")

    def pieces(self, name: str, formula: str, f: Function, low: float, high: float,
               offset: float = 0, bits: int = 2, relative: bool = True,
               second: Function | None = None) -> None:
        """A piece about each x such that x + offset has `bits` bits after its leading one.

        The pieces of a second function are half the table away from those of the first.
        """
        shift = 23 - bits
        half = 1 << shift - 1
        first, last = ((to_bits(x + offset) + half) >> shift for x in (low, high))
        functions = [f, second] if second else [f]
        if (last - first + 1) * len(functions) > ROWS:
            sys.exit(f"{name} has too many pieces")
        for degree in range(2, COLUMNS - 1):
            rows: dict[int, Sequence[Real]] = {}
            worst = mpf(0)
            for (side, g), index in product(enumerate(functions), range(first, last + 1)):
                start, node, end = (from_bits((index << shift) + d) - offset
                                    for d in (-half, 0, half))
                row, error = fit(g, max(start, low), min(end, high), degree, node, relative)
                rows[(index + side * ROWS // 2) % ROWS] = split(mpf(row[0]) + row[1], 2) + row[2:]
                worst = max(worst, error)
            if worst <= TOLERANCE:
                break
        kind = "relative" if relative else "absolute"
        comment = f"{formula} on [{low:.6g}, {high:.6g}]; {kind} error {float(worst):.1e}"
        print(f"{comment}, degree {degree}")
        if worst > LAST_RESORT:
            sys.exit(f"{name} needs more pieces")
        self.table(name, comment, rows)
        self.header.append(
            f"/* {formula} */\nSIMD_TABLE struct pieces_f32 {name}_pieces_f32 = {{"
            f".table = &sf_{name}_table_f32, .degree = {degree}, .shift = {shift}, "
            f".offset = {float(offset)}F, .low = {float(low)}F, .high = {float(high)}F}};")

    def write(self, folder: Path) -> None:
        header, tables = folder / "special_coefficients_f32.h", folder / "special_tables_f32.h"
        header.write_text("\n\n".join([*self.header, "#endif\n"]))
        tables.write_text(TABLES.format(declarations="\n\n".join(self.declarations),
                                        definitions="\n\n".join(self.definitions)))
        subprocess.run(["clang-format", "-i", header, tables], check=True)


def exp_and_log(out: Output) -> None:
    out.table("exp", "2^(j / 32) in two parts",
              {j: split(2 ** (mpf(j) / ROWS), 2) for j in range(ROWS)})
    out.floats("exp_step", "ln 2 / 32 in two parts, then its inverse",
               [*split(mp.ln2 / ROWS, 2), ROWS / mp.ln2])
    out.polynomial("exp_series", "(exp r - 1 - r) / r^2", lambda r: mp.hyp1f1(1, 3, r) / 2,
                   -0.011, 0.011, 1)

    ln2_high = round_to(mp.ln2, 16)
    out.floats("short_ln2_parts", "ln 2, its first part a multiple of 2^-16",
               [ln2_high, mp.ln2 - ln2_high])
    rows: dict[int, Sequence[Real]] = {}
    for j in range(ROWS):
        node = from_bits(to_bits(45 / 64) + (j << 18))
        inverse = round_to(1 / node, 5 if node < 1 else 6)
        high = round_to(-mp.log(inverse), 16)
        rows[j] = [high, -mp.log(inverse) - high, inverse]
    out.table("log", "ln c in two parts like short_ln2_parts_f32, and 1 / c", rows)
    out.polynomial("log_series", "(ln(1 + r) - r) / r^2", lambda r: (mp.log1p(r) - r) / r**2,
                   -0.027, 0.027, 3)


def error_functions(out: Output) -> None:
    out.pieces("erf", "erf(x) / x", lambda x: mp.erf(x) / x, 0, 4.5, offset=8, bits=5)
    out.pieces("erfcx", "erfcx x", erfcx, 0, 238, offset=1)
    out.pieces("erfc", "erfcx x", erfcx, 0, 10.25, offset=1, bits=3)
    out.pieces("ndtr", "ndtr(-x) exp(x^2 / 2)", lambda x: mp.ncdf(-x) * mp.exp(x * x / 2), 0,
               14.375, offset=1, bits=3)
    out.pieces("log_ndtr", "ln ndtr(-x), then exp(x^2 / 2) ln ndtr x",
               lambda x: mp.log(mp.ncdf(-x)), 0, 13.875, offset=1,
               second=lambda x: mp.log1p(-mp.ncdf(-x)) * mp.exp(x * x / 2))
    out.pieces("erfinv", "erfinv(1 - q) / (1 - q)", lambda q: mp.erfinv(1 - q) / (1 - q),
               9 / 2048, 1)
    out.pieces("ndtri", "-ndtri(q / 2) / (1 - q)",
               lambda q: mp.sqrt(2) * mp.erfinv(1 - q) / (1 - q), 9 / 2048, 1)


def bessel_functions(out: Output) -> None:
    out.pieces("i0e", "i0e x", lambda x: mp.besseli(0, x) / mp.exp(x), 0, 118, offset=0.5)
    out.pieces("i1e", "i1e(x) / x", lambda x: mp.besseli(1, x) / mp.exp(x) / x, 0, 118, offset=0.5)


def gamma_functions(out: Output) -> None:
    root = mp.findroot(mp.digamma, 1.46)
    out.floats("digamma_root_parts", "The positive zero of digamma", split(root, 2))
    out.floats("twelfth_parts", "1 / 12", split(mpf(1) / 12, 2))
    out.floats("log_sqrt_2pi", "ln sqrt(2 pi)", [mp.log(2 * mp.pi) / 2])
    out.pieces("gamma", "ln gamma x - (x - 1/2) ln x + x",
               lambda x: stirlerr(x) + mp.log(2 * mp.pi) / 2, 1 / 4, 35.5, relative=False)
    out.pieces("lgamma", "lgamma(x) / ((x - 1)(x - 2))",
               lambda x: mp.loggamma(x) / ((x - 1) * (x - 2)), 15 / 128, 29.5)
    out.pieces("digamma", "digamma(x) / (x - root)", lambda x: mp.digamma(x) / (x - root),
               15 / 128, 29.5)
    out.pieces("stirlerr", "stirlerr x", stirlerr, 15 / 128, 29.5)
    out.table("factorial", "n! in two parts", {n: split(mp.factorial(n), 2) for n in range(ROWS)})


def sinc_functions(out: Output) -> None:
    out.floats("pi_parts", "pi in three parts, then its inverse", [*split(mp.pi, 3), 1 / mp.pi])
    out.pieces("sinc", "sinc r", mp.sincpi, 0, 0.5, offset=1, bits=5)
    out.pieces("sin", "sin(r) / r", mp.sinc, 0, 1.625, offset=2, bits=5)


def in_doubles(out: Output) -> None:
    def root(u: Real) -> Real:
        return mp.sqrt(abs(u))

    out.polynomial("rough_exp2_series", "2^r", lambda r: 2**r, -0.5, 0.5, 7, doubles=True)
    out.polynomial("rough_log2_series", "log2((1 + s) / (1 - s)) / s in s^2",
                   lambda u: 2 * mp.atanh(root(u)) / root(u) / mp.ln2, 0, 0.0295, 4, doubles=True)
    out.polynomial("rough_sinpi_series", "sin(pi r) / r in r^2",
                   lambda u: mp.pi * mp.sincpi(root(u)), 0, 0.25, 6, doubles=True)
    out.polynomial("rough_cosh2_series", "cosh(r ln 2) in r^2",
                   lambda u: mp.cosh(root(u) * mp.ln2), 0, 0.25, 4, doubles=True)
    out.polynomial("rough_sinh2_series", "sinh(r ln 2) / r in r^2",
                   lambda u: mp.sinh(root(u) * mp.ln2) / root(u), 0, 0.25, 4, doubles=True)
    out.header.append(f"#define PI_OVER_LN2 {float(mp.pi / mp.ln2).hex()}")


def main(folder: str) -> None:
    out = Output()
    for family in (exp_and_log, error_functions, bessel_functions, gamma_functions, sinc_functions,
                   in_doubles):
        family(out)
    out.write(Path(folder))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
