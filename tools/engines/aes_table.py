"""Writes lib/generated/aes_table.h from the definitions in FIPS 197. Run it from the top."""
from pathlib import Path


def times(a: int, b: int) -> int:
    """In GF(2^8), modulo x^8 + x^4 + x^3 + x + 1."""
    product = 0
    for bit in range(8):
        product ^= a * (b >> bit & 1)
        a = a << 1 ^ 0x11B * (a >> 7)
    return product


def substitute(byte: int) -> int:
    inverse = next((other for other in range(256) if times(byte, other) == 1), 0)
    spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
    return (spread ^ spread >> 8 ^ 0x63) & 0xFF


def column(byte: int) -> str:
    mixed = bytes(times(substitute(byte), factor) for factor in (2, 1, 1, 3))
    return f"0x{int.from_bytes(mixed, 'little'):08X},"


ROWS = "\n".join("    " + " ".join(map(column, range(i, i + 8))) for i in range(0, 256, 8))

Path("lib/generated/aes_table.h").write_text(f"""\
/* Made by tools/engines/aes_table.py. */
#ifndef RNGD_GENERATED_AES_TABLE_H
#define RNGD_GENERATED_AES_TABLE_H

#include <stdint.h>

/* From the low byte up: 2 S, S, S and 3 S, where S is the index after SubBytes. */
static const uint32_t AES_COLUMNS[256] = {{
{ROWS}
}};

#endif
""")
