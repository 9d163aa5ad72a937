#include "engines/gf2.h"

#include <string.h>

/* ---- Berlekamp and Massey's algorithm */

/* The bits of x from `shift` on. Shifting twice allows for a shift of 0. */
SIMD_INLINE gf2_chunk load_shifted(const uint64_t *x, unsigned shift)
{
    return *(const gf2_chunk *)x >> shift | *(const gf2_chunk *)(x + 1) << 1 << (63 - shift);
}

/* The sum of connection[i] * terms[first + i], for i up to the degree. */
static bool discrepancy(const uint64_t *connection, size_t degree, const uint64_t *terms,
                        size_t first)
{
    gf2_chunk sums = {0};
    uint64_t sum = 0;

    for (size_t i = 0; i <= degree / 64; i += GF2_CHUNK_LIMBS)
        sums ^=
            *(const gf2_chunk *)(connection + i) & load_shifted(terms + first / 64 + i, first % 64);
    for (size_t lane = 0; lane < GF2_CHUNK_LIMBS; lane++)
        sum ^= sums[lane];
    return __builtin_parityll(sum);
}

/* sum += x t^shift, where the product has at most that degree. The limb before x is 0. */
static void add_shifted(uint64_t *restrict sum, const uint64_t *restrict x, size_t shift,
                        size_t degree)
{
    size_t whole = (shift - 1) / 64;
    unsigned down = (unsigned)(-shift % 64);

    for (size_t i = whole; i <= degree / 64; i += GF2_CHUNK_LIMBS)
        *(gf2_chunk *)(sum + i) ^= load_shifted(x - 1 + (i - whole), down);
}

void PER_BACKEND(gf2_find_modulus)(uint64_t *modulus, const uint64_t *terms, size_t limbs,
                                   uint64_t *scratch)
{
    const size_t count = 128 * limbs, stride = 2 * limbs + 4 * GF2_CHUNK_LIMBS_MAX;
    uint64_t *connection = scratch + 1, *previous = connection + stride, *spare = previous + stride;
    size_t degree = 0, shift = 1;

    memset(scratch, 0, 3 * stride * sizeof *scratch);
    connection[0] = previous[0] = 1;
    for (size_t n = 0; n < count; n++, shift++) {
        if (!discrepancy(connection, degree, terms, count - 1 - n))
            continue;
        if (2 * degree > n) {
            add_shifted(connection, previous, shift, degree);
            continue;
        }
        uint64_t *saved = memcpy(spare, connection, (degree / 64 + 1) * sizeof *spare);
        degree = n + 1 - degree;
        add_shifted(connection, previous, shift, degree);
        spare = previous;
        previous = saved;
        shift = 0;
    }

    /* F is the connection polynomial backwards. */
    memset(modulus, 0, limbs * sizeof *modulus);
    for (size_t i = 1, top = 64 * limbs; i < top; i++)
        modulus[(top - i) / 64] |= (uint64_t)gf2_bit(connection, i) << (top - i) % 64;
}

/* ---- Powers of t */

static void multiply_by_t(uint64_t *product, const uint64_t *x, const uint64_t *modulus,
                          size_t limbs)
{
    for (size_t i = 0; i < limbs; i++)
        product[i] = x[i] << 1 | (i > 0 ? x[i - 1] >> 63 : 0);
    if (x[limbs - 1] >> 63)
        gf2_add(product, modulus, limbs * sizeof *x);
}

/* Rows n and 16 + n are the residues of n and of n t^4, each times the modulus's top term. */
static void tabulate_nibbles(uint64_t *rows, const uint64_t *modulus, size_t limbs)
{
    const size_t size = limbs * sizeof *rows;
    const uint64_t *last_power = NULL;

    for (uint64_t *half = rows; half < rows + 32 * limbs; half += 16 * limbs) {
        memset(half, 0, size);
        for (size_t bit = 1; bit < 16; bit *= 2) {
            uint64_t *power = half + bit * limbs;
            if (last_power)
                multiply_by_t(power, last_power, modulus, limbs);
            else
                memcpy(power, modulus, size);
            for (size_t rest = 1; rest < bit; rest++)
                gf2_add(memcpy(power + rest * limbs, power, size), half + rest * limbs, size);
            last_power = power;
        }
    }
}

/* Folds the upper half of `wide` into the lower, a byte at a time, as a table-driven CRC does. */
static void reduce(uint64_t *restrict wide, const uint64_t *restrict rows, size_t limbs)
{
    const size_t size = limbs * sizeof *wide;

    for (size_t offset = size; offset-- > 0;) {
        unsigned char *bytes = (unsigned char *)wide + offset;
        size_t top = bytes[size];
        const gf2_chunk *low = (const gf2_chunk *)(rows + top % 16 * limbs);
        const gf2_chunk *high = (const gf2_chunk *)(rows + (16 + top / 16) * limbs);
        if (top == 0)
            continue;
#pragma GCC unroll 4
        for (size_t i = 0; i < size / sizeof *low; i++)
            ((gf2_chunk *)bytes)[i] ^= low[i] ^ high[i];
    }
}

/* The square of a polynomial of 32 terms: bit i moves to 2i. */
static uint64_t square(uint64_t x)
{
    x = (x | x << 16) & 0x0000FFFF0000FFFF;
    x = (x | x << 8) & 0x00FF00FF00FF00FF;
    x = (x | x << 4) & 0x0F0F0F0F0F0F0F0F;
    x = (x | x << 2) & 0x3333333333333333;
    return (x | x << 1) & 0x5555555555555555;
}

void PER_BACKEND(gf2_power)(uint64_t *power, uint64_t exponent, unsigned doublings,
                            const uint64_t *modulus, size_t limbs, uint64_t *scratch)
{
    uint64_t *rows = scratch, *wide = scratch + 32 * limbs;

    tabulate_nibbles(rows, modulus, limbs);
    memset(power, 0, limbs * sizeof *power);
    power[0] = 1;
    for (int bit = 63 - __builtin_clzll(exponent | 1); bit >= -(int)doublings; bit--) {
        unsigned times_t = bit >= 0 && exponent >> bit & 1;
        for (size_t i = 0; i < limbs; i++) {
            wide[2 * i] = square(power[i] & UINT32_MAX) << times_t;
            wide[2 * i + 1] = square(power[i] >> 32) << times_t;
        }
        reduce(wide, rows, limbs);
        memcpy(power, wide, limbs * sizeof *power);
    }
}
