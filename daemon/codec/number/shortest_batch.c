/*
 * The choice that shortest.c makes, in floating point.
 *
 * x = c 2^q is scaled to c F, with F = 2^q 10^-k in [1, 10), so its rounding interval reaches F / 2
 * each way. The product of c's top 27 bits and F's top 26 is exact, and the rest of c F, which is
 * below 2^32, is good to 2^-19. A comparison closer than DOUBT is left to the exact method.
 */
#include <string.h>

#include "codec/number/powers_of_ten.h"
#include "codec/number/shortest.h"

#define LANES 4
#define BIASED_MAX 0x7FF
#define DOUBT 0x1p-17
#define FRACTION_MASK ((UINT64_C(1) << FRACTION_BITS) - 1)
#define BITS_OF_2_TO_52 UINT64_C(0x4330000000000000)

typedef double reals __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
typedef uint64_t words __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
typedef uint16_t shorts __attribute__((vector_size(8 * LANES)));

/* Macros, since passing these vectors to a function would depend on the instruction set. */
#define AT(type, array, i) (*(type *)&(array)[i])
#define TO_WORDS(x) ((words)((x) + 0x1p52) & FRACTION_MASK)
#define ABS(x) ((reals)((words)(x)&INT64_MAX))
#define WHERE(mask, x) ((reals)((words)(mask) & (words)(x)))
#define ROUND(x) ((x) + 0x1.8p52 - 0x1.8p52)
#define QUOTIENT(whole, divisor) ROUND((whole) * (1 / (divisor)) + (0.5 / (divisor)-0.5))

/* F, and the exponent of the first of 17 digits, by biased exponent. */
static struct scale {
    double top, rest;
    int64_t exponent;
} scales[BIASED_MAX + 1];

__attribute__((constructor)) static void tabulate_scales(void)
{
    for (int biased = 0; biased <= BIASED_MAX; biased++) {
        int q = biased - EXPONENT_BIAS, k = log10_of_width(q);
        struct power_of_ten power = powers_of_ten[-k - POWER_LEAST];
        double unit = 0x1p-26 * (1 << (q + log2_of_power(-k) + 1));

        scales[biased] = (struct scale){
            (double)(power.high >> 38) * unit,
            (double)(power.high << 26 >> 12 | power.low >> 50) * (unit * 0x1p-52), k + 16};
    }
}

/* The steps are short loops, because a processor overlaps their turns better than a long one's. */
struct work {
    uint64_t bits[DIGITS_BATCH], sure[DIGITS_BATCH];
    double f_top[DIGITS_BATCH], f_rest[DIGITS_BATCH];
    double upper[DIGITS_BATCH], lower[DIGITS_BATCH]; /* the result is upper 10^8 + lower */
};

ALWAYS_INLINE void look_up_scale(struct work *work, struct digits_batch *batch, size_t i)
{
    const struct scale *scale = &scales[work->bits[i] >> FRACTION_BITS & BIASED_MAX];

    work->f_top[i] = scale->top;
    work->f_rest[i] = scale->rest;
    batch->exponent[i] = scale->exponent;
}

ALWAYS_INLINE void multiply(struct work *work, size_t i)
{
    words bits = AT(words, work->bits, i);
    words biased = bits >> FRACTION_BITS & BIASED_MAX, fraction = bits & FRACTION_MASK;
    reals f_top = AT(reals, work->f_top, i), f_rest = AT(reals, work->f_rest, i);
    reals c = (reals)(fraction | BITS_OF_2_TO_52), c_top = (reals)((words)c >> 26 << 26);

    reals exact = c_top * f_top, rest = c * f_rest + (c - c_top) * f_top;
    reals upper = ROUND((exact + rest) * 1e-8 - 0.5);

    AT(reals, work->upper, i) = upper;
    AT(reals, work->lower, i) = (exact - upper * 1e8) + rest;
    AT(words, work->sure, i) =
        ~((words)(fraction == 0) | (words)(biased == 0) | (words)(biased == BIASED_MAX));
}

ALWAYS_INLINE void choose(struct work *work, size_t i)
{
    reals lower = AT(reals, work->lower, i), tens = ROUND(lower * 0.1) * 10, nearest = ROUND(lower);
    reals slack =
        0.5 * (AT(reals, work->f_top, i) + AT(reals, work->f_rest, i)) - ABS(lower - tens);

    AT(words, work->sure, i) &=
        (words)(ABS(slack) > DOUBT) & (words)(ABS(lower - nearest) < 0.5 - DOUBT);
    AT(reals, work->lower, i) = nearest + WHERE(slack > 0, tens - nearest);
}

/* Brings `lower` into [0, 10^8), and makes 16 digits 17. */
ALWAYS_INLINE void normalise(struct digits_batch *batch, struct work *work, size_t i)
{
    reals lower = AT(reals, work->lower, i), carry = QUOTIENT(lower, 1e8);
    reals upper = AT(reals, work->upper, i) + carry;
    words short_by_one = (words)(upper < 1e8);

    lower -= carry * 1e8;
    reals moved = QUOTIENT(lower, 1e7);
    AT(reals, work->upper, i) = upper + WHERE(short_by_one, 9 * upper + moved);
    AT(reals, work->lower, i) = lower + WHERE(short_by_one, 9 * lower - 1e8 * moved);
    AT(words, batch->exponent, i) += short_by_one;
}

/* Splits off the first digit, and the rest into groups of four. */
ALWAYS_INLINE void group(struct digits_batch *batch, struct work *work, size_t i)
{
    reals upper = AT(reals, work->upper, i), lower = AT(reals, work->lower, i);
    reals first = QUOTIENT(upper, 1e8), leading = QUOTIENT(upper, 1e4),
          fourth = QUOTIENT(lower, 1e4);

    AT(words, batch->first, i) = TO_WORDS(first) & AT(words, work->sure, i);
    AT(words, batch->middle, i) =
        TO_WORDS((upper - leading * 1e4) * 0x1p32 + (leading - first * 1e4));
    AT(words, batch->last, i) = TO_WORDS((lower - fourth * 1e4) * 0x1p32 + fourth);
}

/* Halves each group twice, down to a digit a byte. Compilers divide vectors by multiplying. */
ALWAYS_INLINE void spread(uint64_t *groups, size_t i)
{
    shorts fours = (shorts)AT(words, groups, i), high_twos = fours / 100;
    shorts twos = high_twos | (shorts)((words)(fours - high_twos * 100) << 16);
    shorts high_ones = twos / 10;

    AT(words, groups, i) = (words)(high_ones | (twos - high_ones * 10) << 8);
}

ALWAYS_INLINE void convert(struct digits_batch *batch, const double *values, size_t count)
{
    size_t padded = (count + LANES - 1) / LANES * LANES;
    struct work work;

    memcpy(work.bits, values, count * sizeof *values);
    for (size_t i = count; i < padded; i++)
        work.bits[i] = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < padded; i++)
        look_up_scale(&work, batch, i);
    for (size_t i = 0; i < padded; i += LANES)
        multiply(&work, i);
    for (size_t i = 0; i < padded; i += LANES)
        choose(&work, i);
    for (size_t i = 0; i < padded; i += LANES)
        normalise(batch, &work, i);
    for (size_t i = 0; i < padded; i += LANES)
        group(batch, &work, i);
    for (size_t i = 0; i < padded; i += LANES) {
        spread(batch->middle, i);
        spread(batch->last, i);
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void convert_with_avx2(struct digits_batch *batch,
                                                              const double *values, size_t count)
{
    convert(batch, values, count);
}
#endif

void shortest_batch(struct digits_batch *batch, const double *values, size_t count)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        convert_with_avx2(batch, values, count);
        return;
    }
#endif
    convert(batch, values, count);
}
