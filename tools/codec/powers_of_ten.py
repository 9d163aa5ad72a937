#!/usr/bin/env python3
"""Prints daemon/codec/number/powers_of_ten.c."""
from fractions import Fraction

LEAST, GREATEST = -326, 324


def leading_bits(exponent: int) -> int:
    """The first 128 bits of 10**exponent, rounded down."""
    power = Fraction(10) ** exponent
    scaled = int(power * 2**1400)
    return scaled >> (scaled.bit_length() - 128)


def main() -> None:
    print("/* Made by tools/codec/powers_of_ten.py. */")
    print('#include "codec/number/powers_of_ten.h"\n')
    print("// clang-format off")
    print("const struct power_of_ten powers_of_ten[POWER_GREATEST - POWER_LEAST + 1] = {")
    rows = [divmod(leading_bits(k), 2**64) for k in range(LEAST, GREATEST + 1)]
    for i in range(0, len(rows), 2):
        print("   ", *(f"{{0x{high:016X}, 0x{low:016X}}}," for high, low in rows[i:i + 2]))
    print("};")
    print("// clang-format on")


if __name__ == "__main__":
    main()
