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

#define BATCH 128
#define FRACTION_BITS 52
#define LEAST_17_DIGITS UINT64_C(10000000000000000)
#define ZEROS UINT64_C(0x3030303030303030)

#define INLINE static inline __attribute__((always_inline))

typedef uint16_t u16x8 __attribute__((vector_size(16)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));

/* digits * 10^exponent */
struct decimal {
    uint64_t digits;
    int exponent;
};

static inline uint64_t bits_of(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

/* The integer part of x * power / 2^128, made odd if inexact, so that comparisons stay exact. */
static inline uint64_t scale_to_odd(struct power_of_ten power, uint64_t x)
{
    uint128 product = (uint128)power.high * x + (uint64_t)(((uint128)power.low * x) >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* floor(log10(w)) for the rounding interval's width w, which is 2^q or 3/4 of it. */
static inline int log10_of_width(int q, bool lopsided)
{
    return (q * 1262611 - (lopsided ? 524031 : 0)) >> 22;
}

/* bits are those of a finite double above zero. */
static struct decimal shortest(uint64_t bits)
{
    uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    int biased = (int)(bits >> FRACTION_BITS);
    uint64_t c = biased ? fraction | UINT64_C(1) << FRACTION_BITS : fraction;
    int q = (biased ? biased : 1) - 1075;

    /* Below a power of two the doubles are twice as dense, and the interval 3/4 as wide. */
    bool lopsided = fraction == 0 && biased > 1;
    int k = log10_of_width(q, lopsided);
    int shift = q + log2_of_power(-k) + 1;
    struct power_of_ten power = powers_of_ten[-k - POWER_LEAST];
    power.low += k > 0 || -k > POWER_LAST_EXACT; /* round up; no entry carries */

    /* In quarters. An odd c loses ties when read back, so its interval is open. */
    uint64_t lower = scale_to_odd(power, (4 * c - 2 + lopsided) << shift) + (c & 1);
    uint64_t middle = scale_to_odd(power, 4 * c << shift);
    uint64_t upper = scale_to_odd(power, (4 * c + 2) << shift) - (c & 1);

    uint64_t tens = upper / 40 * 10, below = middle / 4;
    if (4 * tens >= lower)
        return (struct decimal){tens, k};

    bool nearer_above = (middle & 3) + (below & 1) > 2;
    bool step_up = lower > 4 * below || (nearer_above && 4 * below + 4 <= upper);
    return (struct decimal){below + step_up, k};
}

static inline bool is_near(uint64_t a, uint64_t b)
{
    return a - b + 4 <= 8;
}

/*
 * The same from one product, whose fraction is good to a few units. Gives 0 if that leaves a
 * comparison in doubt, and for all but normal doubles that are not powers of two.
 */
INLINE struct decimal shortest_quickly(uint64_t bits)
{
    uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    unsigned biased = (unsigned)(bits >> FRACTION_BITS) & 0x7FF;
    if (fraction == 0 || biased - 1 >= 0x7FE)
        return (struct decimal){0};

    int q = (int)biased - 1075, k = log10_of_width(q, false);
    int shift = q + log2_of_power(-k) + 1;
    struct power_of_ten power = powers_of_ten[-k - POWER_LEAST];
    uint64_t c = (fraction | UINT64_C(1) << FRACTION_BITS) << shift;
    uint128 scaled = (uint128)power.high * c + (uint64_t)(((uint128)power.low * c) >> 64);
    uint64_t whole = (uint64_t)(scaled >> 64), part = (uint64_t)scaled, tens = whole / 10 * 10;

    /* With 60 bits after the point: how far the interval reaches, and the multiples of ten lie. */
    uint64_t reach = power.high >> (5 - shift);
    uint64_t down = (whole - tens) << 60 | part >> 4, up = (UINT64_C(10) << 60) - down;
    if (is_near(down, reach) || is_near(up, reach) || is_near(part, UINT64_C(1) << 63))
        return (struct decimal){0};

    /* Which candidate wins is as random as the input, so this avoids branches. */
    uint64_t nearest = whole + (part >> 63), rounder = tens + (-(uint64_t)(up < reach) & 10);
    uint64_t has_rounder = -(uint64_t)((down < up ? down : up) < reach);
    return (struct decimal){nearest ^ ((nearest ^ rounder) & has_rounder), k};
}

/* x < 10^8 as its first four digits' value in the low half, and its last four's in the high. */
static inline uint64_t split_in_fours(uint64_t x)
{
    uint64_t first = x * 109951163 >> 40; /* x / 10000 */
    return first | (x - first * 10000) << 32;
}

/* x < 10^8 as eight digits, one a byte, the first in the lowest. Each step halves every group. */
static inline uint64_t spread_digits(uint64_t x)
{
    uint64_t fours = split_in_fours(x);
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

/* 17 digits as text, with the exponent of the first. `count` leaves out the trailing zeros. */
struct spelling {
    u64x2 rest;
    int exponent, count;
    char first;
};

/* The decimal has 16 or 17 digits. */
INLINE struct spelling spell(struct decimal decimal)
{
    bool short_by_one = decimal.digits < LEAST_17_DIGITS;
    uint64_t x = decimal.digits + (-(uint64_t)short_by_one & 9 * decimal.digits);
    uint64_t first_nine = x / 100000000, first = x / LEAST_17_DIGITS;
    uint64_t middle = first_nine - first * 100000000, last = x - first_nine * 100000000;

    /* As spread_digits(), but on both halves at once. Compilers divide vectors by multiplying. */
    u16x8 fours = (u16x8)(u64x2){split_in_fours(middle), split_in_fours(last)};
    u16x8 high_twos = fours / 100;
    u16x8 twos = high_twos | (u16x8)((u64x2)(fours - high_twos * 100) << 16);
    u16x8 high_ones = twos / 10;
    u64x2 spread = (u64x2)(high_ones | (twos - high_ones * 10) << 8);

    unsigned zero_bits = last     ? (unsigned)__builtin_clzll(spread[1])
                         : middle ? (unsigned)__builtin_clzll(spread[0]) + 64
                                  : 128;
    return (struct spelling){spread | ZEROS, decimal.exponent + 16 - short_by_one,
                             17 - (int)(zero_bits / 8), (char)('0' + first)};
}

static char *write_exponent(char *out, int exponent)
{
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    exponent = exponent < 0 ? -exponent : exponent;
    if (exponent < 10)
        *out++ = '0';
    return write_unsigned(out, (uint64_t)exponent);
}

INLINE char *lay_out(char *out, const struct spelling *digits)
{
    int exponent = digits->exponent, count = digits->count;

    if (exponent >= -4 && exponent <= 0) {
        /* "d.ddd" and "0.00dddd" share one path, as normal variates mix them at random. */
        char *start = out + 1 - exponent;
        store_digits(out, 0);
        start[-(exponent == 0)] = digits->first;
        memcpy(start + 1, &digits->rest, sizeof digits->rest);
        out[1] = '.';
        return start + count + (count - exponent == 1);
    }

    out[0] = digits->first;
    if (exponent < 0 || exponent >= 16) {
        out[1] = '.';
        memcpy(out + 2, &digits->rest, sizeof digits->rest);
        return write_exponent(out + count + (count > 1), exponent);
    }

    /* The copy of the fraction runs on into the struct's other members, past the number's end. */
    int whole = exponent + 1;
    memcpy(out + 1, &digits->rest, sizeof digits->rest);
    out[whole] = '.';
    memcpy(out + whole + 1, (const char *)digits + exponent, sizeof digits->rest);
    return out + (count > whole ? count : whole + 1) + 1;
}

/* Takes any double. A minus sign is already at `start`, to keep or to overwrite. */
static char *write_unusual(char *start, double x, bool json)
{
    char *out = start + (signbit(x) != 0);

    if (!isfinite(x)) {
        const char *quote = json ? "\"" : "";
        const char *word = isnan(x) ? "NaN" : x < 0 ? "-Infinity" : "Infinity";
        return stpcpy(stpcpy(stpcpy(start, quote), word), quote);
    }
    if (x == 0)
        return mempcpy(out, "0.0", 3);

    struct decimal decimal = shortest(bits_of(x) & INT64_MAX);
    for (; decimal.digits < LEAST_17_DIGITS; decimal.exponent--)
        decimal.digits *= 10;

    struct spelling spelling = spell(decimal);
    return lay_out(out, &spelling);
}

/* Three short loops let the processor overlap several values, where one long one would not. */
char *write_reals(char *out, const double *values, size_t count, char separator, bool json)
{
    struct decimal decimals[BATCH];
    struct spelling spellings[BATCH];

    for (size_t length; count > 0; count -= length, values += length) {
        length = count < BATCH ? count : BATCH;
        for (size_t i = 0; i < length; i++)
            decimals[i] = shortest_quickly(bits_of(values[i]));
        for (size_t i = 0; i < length; i++)
            spellings[i] = spell(decimals[i]);
        for (size_t i = 0; i < length; i++) {
            *out = '-';
            if (decimals[i].digits)
                out = lay_out(out + (bits_of(values[i]) >> 63), &spellings[i]);
            else
                out = write_unusual(out, values[i], json);
            *out++ = separator;
        }
    }
    return out;
}

char *write_real(char *out, double x)
{
    return write_reals(out, &x, 1, '\0', false) - 1;
}

char *write_json_real(char *out, double x)
{
    return write_reals(out, &x, 1, '\0', true) - 1;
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
