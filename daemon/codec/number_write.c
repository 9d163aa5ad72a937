/*
 * The digits come from Raffaello Giulietti's method, "The Schubfach way to render doubles". Scale
 * x's rounding interval by a power of ten so that it holds at least one integer and at most one
 * multiple of ten. That multiple, if there is one, is the shortest decimal; else the nearest
 * integer.
 */
#include "codec/number_write.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "codec/powers_of_ten.h"

#define FRACTION_BITS 52
#define ZEROS UINT64_C(0x3030303030303030)

/* digits * 10^exponent */
struct decimal {
    uint64_t digits;
    int exponent;
};

/* The integer part of x * power / 2^128, made odd if inexact, so that comparisons stay exact. */
static inline uint64_t scale_to_odd(struct power_of_ten power, uint64_t x)
{
    uint128 product = (uint128)power.high * x + (uint64_t)(((uint128)power.low * x) >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* bits are those of a finite double above zero. */
static inline struct decimal shortest(uint64_t bits)
{
    uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    int biased = (int)(bits >> FRACTION_BITS);
    uint64_t c = biased ? fraction | UINT64_C(1) << FRACTION_BITS : fraction;
    int q = (biased ? biased : 1) - 1075;

    /* Below a power of two the doubles are twice as dense, and the interval 3/4 as wide. */
    bool lopsided = fraction == 0 && biased > 1;
    int k = (q * 1262611 - (lopsided ? 524031 : 0)) >> 22; /* floor(log10(width)) */
    int shift = q + log2_of_power(-k) + 1;
    struct power_of_ten power = powers_of_ten[-k - POWER_LEAST];
    power.low += k > 0 || -k > POWER_LAST_EXACT; /* round up; no entry carries */

    /* In quarters. An odd c loses ties when read back, so its interval is open. */
    uint64_t lower = scale_to_odd(power, (4 * c - 2 + lopsided) << shift) + (c & 1);
    uint64_t middle = scale_to_odd(power, 4 * c << shift);
    uint64_t upper = scale_to_odd(power, (4 * c + 2) << shift) - (c & 1);

    /* Which candidate wins is as random as the input, so this avoids branches. */
    uint64_t below = middle / 4;
    bool nearer_above = (middle & 3) + (below & 1) > 2;
    bool step_up = (lower > 4 * below) | (nearer_above & (4 * below + 4 <= upper));
    uint64_t tens = upper / 40 * 10;
    uint64_t use_tens = -(uint64_t)(4 * tens >= lower);
    return (struct decimal){(tens & use_tens) | ((below + step_up) & ~use_tens), k};
}

/* x < 10^8 as eight digits, one a byte, the first in the lowest. Each step halves every group. */
static inline uint64_t spread_digits(uint64_t x)
{
    uint64_t fours = x / 10000 | (x % 10000) << 32;
    uint64_t high_twos = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t twos = high_twos | (fours - 100 * high_twos) << 16;
    uint64_t high_ones = (twos * 103 >> 10) & 0x000F000F000F000F;
    return high_ones | (twos - 10 * high_ones) << 8;
}

static inline void store_digits(char *out, uint64_t spread)
{
    spread |= ZEROS;
    memcpy(out, &spread, sizeof spread);
}

/* Writes 10^16 <= x < 10^17, and returns how many digits precede its trailing zeros. */
static inline int store_17_digits(char *out, uint64_t x)
{
    uint64_t first_nine = x / 100000000;
    uint64_t middle = spread_digits(first_nine % 100000000);
    uint64_t last = spread_digits(x % 100000000);

    out[0] = (char)('0' + first_nine / 100000000);
    store_digits(out + 1, middle);
    store_digits(out + 9, last);
    if (last)
        return 17 - __builtin_clzll(last) / 8;
    return middle ? 9 - __builtin_clzll(middle) / 8 : 1;
}

static char *write_scientific(char *out, uint64_t digits, int exponent)
{
    int count = store_17_digits(out + 1, digits);

    out[0] = out[1];
    out[1] = '.';
    out += count > 1 ? count + 1 : 1;
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    exponent = exponent < 0 ? -exponent : exponent;
    if (exponent < 10)
        *out++ = '0';
    return write_unsigned(out, (uint64_t)exponent);
}

static inline char *write_decimal(char *out, struct decimal decimal)
{
    /* Normal doubles give 16 or 17 digits; only subnormals enter the loop. */
    bool short_by_one = decimal.digits < UINT64_C(10000000000000000);
    uint64_t digits = decimal.digits * (1 + 9 * (uint64_t)short_by_one);
    int exponent = decimal.exponent + 16 - short_by_one;
    for (; digits < UINT64_C(10000000000000000); exponent--)
        digits *= 10;

    if (exponent < -4 || exponent >= 16)
        return write_scientific(out, digits, exponent);

    if (exponent <= 0) {
        /* "d.ddd" and "0.00dddd" share one path: the first digit moves left in the former. */
        store_digits(out, 0);
        char *start = out + 1 - exponent;
        int count = store_17_digits(start, digits);
        out[0] = out[exponent == 0];
        out[1] = '.';
        return start + count + (count == 1 && exponent == 0);
    }

    char fraction[16];
    int whole = exponent + 1;
    int count = store_17_digits(out, digits);
    memcpy(fraction, out + whole, sizeof fraction);
    out[whole] = '.';
    memcpy(out + whole + 1, fraction, sizeof fraction);
    return out + (count > whole ? count : whole + 1) + 1;
}

char *write_real(char *out, double x)
{
    uint64_t bits;

    if (isnan(x))
        return mempcpy(out, "NaN", 3);
    memcpy(&bits, &x, sizeof bits);
    *out = '-';
    out += bits >> 63;
    if (isinf(x))
        return mempcpy(out, "Infinity", 8);
    if (x == 0)
        return mempcpy(out, "0.0", 3);
    return write_decimal(out, shortest(bits & INT64_MAX));
}

char *write_json_real(char *out, double x)
{
    if (isfinite(x))
        return write_real(out, x);
    *out = '"';
    out = write_real(out + 1, x);
    *out = '"';
    return out + 1;
}

/* Writes x < 10^8 without leading zeros. */
static char *write_leading_digits(char *out, uint64_t x)
{
    uint64_t spread = spread_digits(x);
    int zeros = __builtin_ctzll(spread | UINT64_C(1) << 56) / 8;

    store_digits(out, spread >> 8 * zeros);
    return out + 8 - zeros;
}

char *write_unsigned(char *out, uint64_t x)
{
    if (x < 100000000)
        return write_leading_digits(out, x);
    out = write_unsigned(out, x / 100000000);
    store_digits(out, spread_digits(x % 100000000));
    return out + 8;
}

char *write_signed(char *out, int64_t x)
{
    *out = '-';
    return write_unsigned(out + (x < 0), x < 0 ? -(uint64_t)x : (uint64_t)x);
}
