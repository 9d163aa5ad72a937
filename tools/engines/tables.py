"""Prints an engine's table as C, from the copy in a Debian package. NOTICE has the licences.

    python3 tools/engines/tables.py FILE > lib/generated/FILE

FILE is sobol_table.h, sobol_table.c (python3-scipy), mtgp32_table.h or mtgp32_table.c
(librocrand-dev).
"""
import functools
import operator
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

SOBOL_SOURCE = Path("/usr/lib/python3/dist-packages/scipy/stats/_sobol_direction_numbers.npz")
MTGP_SOURCE = Path("/usr/include/rocrand/rocrand_mtgp32_11213.h")
SOBOL_DIMENSIONS = 20000
SOBOL_DEGREE_BITS = 5
MTGP_SETS = 512

SOBOL_DECLARATIONS = f"""\
enum {{
    SOBOL_DIMENSIONS_MAX = {SOBOL_DIMENSIONS},
    SOBOL_DEGREE_BITS = {SOBOL_DEGREE_BITS},
}};

/*
 * Joe and Kuo's direction numbers (new-joe-kuo-6.21201), as a string of bits, lowest first, and
 * then a spare word. Each dimension from 1 on has:
 *
 *     {SOBOL_DEGREE_BITS} bits       the degree s of its polynomial
 *     s - 1 bits   the polynomial, less its top and bottom terms
 *     j bits       the odd number m[j], less its lowest bit, for j = 0..s-1
 */
extern const uint64_t sobol_table[];"""

MTGP_DECLARATIONS = f"""\
enum {{
    MTGP32_SETS = {MTGP_SETS}
}};

/* The parameters of an MTGP with period 2^11213 - 1. */
struct mtgp32_set {{
    uint32_t pick; /* how far ahead the recurrence's third word lies: 3 to 93 */
    /* Entries 1, 2, 4 and 8 of two tables of 16, which are linear over XOR. */
    uint32_t recursion[4], tempering[4];
}};

extern const struct mtgp32_set mtgp32_sets[MTGP32_SETS];"""


def print_header(name: str, declarations: str) -> None:
    guard = f"RNGD_GENERATED_{name.upper()}_H"
    print(f"/* Made by tools/engines/tables.py. */\n#ifndef {guard}\n#define {guard}\n\n"
          f"#include <stdint.h>\n\n{declarations}\n\n#endif")


def print_head(credit: str, header: str) -> None:
    print(f"/*\n * Made by tools/engines/tables.py. NOTICE has the licence of these numbers:\n"
          f" * {credit}.\n */\n#include \"generated/{header}\"\n\n// clang-format off")


def sobol_fields() -> Iterator[tuple[int, int]]:
    """Values and their widths in bits, as sobol_table.h lays them out."""
    with np.load(SOBOL_SOURCE) as data:
        polynomials, initials = data["poly"].tolist(), data["vinit"].tolist()
    for polynomial, initial in zip(polynomials[1:SOBOL_DIMENSIONS], initials[1:]):
        degree = polynomial.bit_length() - 1
        yield degree, SOBOL_DEGREE_BITS
        yield (polynomial ^ 1 << degree) >> 1, degree - 1
        for j, odd in enumerate(initial[:degree]):
            assert odd % 2 == 1
            yield odd >> 1, j


def print_sobol() -> None:
    bits = ""
    for value, width in sobol_fields():
        assert value >> width == 0
        bits += f"{value:0{width}b}"[::-1] if width else ""
    words = [int(bits[i:i + 64][::-1], 2) for i in range(0, len(bits), 64)] + [0]

    print_head("Copyright (c) 2008 Frances Y. Kuo and Stephen Joe", "sobol_table.h")
    print("const uint64_t sobol_table[] = {")
    for i in range(0, len(words), 5):
        print("".join(f"0x{word:016X}," for word in words[i:i + 5]))
    print("};")


def basis(table: list[int]) -> str:
    """Entries 1, 2, 4 and 8, once it is clear that they make the others."""
    for index, entry in enumerate(table):
        parts = (table[1 << bit] for bit in range(4) if index >> bit & 1)
        assert entry == functools.reduce(operator.xor, parts, 0)
    return ",".join(f"0x{table[1 << bit]:08X}" for bit in range(4))


def print_mtgp32() -> None:
    text = re.sub(r"/\*.*?\*/", "", MTGP_SOURCE.read_text(), flags=re.DOTALL)
    body = text.partition("mtgp32dc_params_fast_11213[]")[2].partition("};")[0]
    numbers = [int(token, 0) for token in re.findall(r"\b(?:0x[0-9a-fA-F]+|\d+)\b", body)]
    length = 4 + 3 * 16 + 1 + 21
    assert len(numbers) == MTGP_SETS * length

    print_head("Copyright (c) 2009-2011 Mutsuo Saito, Makoto Matsumoto, Hiroshima University and\n"
               " * University of Tokyo; Copyright (c) 2017-2021 Advanced Micro Devices, Inc",
               "mtgp32_table.h")
    print("const struct mtgp32_set mtgp32_sets[MTGP32_SETS] = {")
    for start in range(0, len(numbers), length):
        exponent, pick, left, right, *tables = numbers[start:start + length]
        assert (exponent, left, right, tables[48]) == (11213, 13, 4, 0xFFF80000)
        assert 3 <= pick <= 93
        print(f"{{{pick},{{{basis(tables[:16])}}},{{{basis(tables[16:32])}}}}},")
    print("};")


if __name__ == "__main__":
    TABLES: dict[str, Callable[[], None]] = {
        "sobol_table.h": lambda: print_header("sobol_table", SOBOL_DECLARATIONS),
        "sobol_table.c": print_sobol,
        "mtgp32_table.h": lambda: print_header("mtgp32_table", MTGP_DECLARATIONS),
        "mtgp32_table.c": print_mtgp32,
    }
    if len(sys.argv) != 2 or sys.argv[1] not in TABLES:
        sys.exit(__doc__)
    TABLES[sys.argv[1]]()
