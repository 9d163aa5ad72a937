/*
 * Multinomial vectors, a level of the tree at a time. A range's trials wait in its first scalar.
 * The splits that need a binomial count are gathered into blocks for its schedule.
 */
#include "core/vector_block.h"
#include "methods/schedules.h"
#include "recipes/binomial_recipe.h"
#include "recipes/multinomial_recipe.h"

struct splits {
    VECTOR_ALIGNED union column columns[BINOMIAL_P + 1];
    uint64_t b[BLOCK_VALUES], positions[BLOCK_VALUES];
    int64_t parts[BLOCK_VALUES];
    double chances[BLOCK_VALUES];
    uint32_t scalars[BLOCK_VALUES]; /* whose bits each takes */
};

static void settle(int64_t *out, struct splits *splits, size_t count, const struct block *block,
                   size_t span)
{
    const size_t padded = (count + BLOCK_PADDING - 1) / BLOCK_PADDING * BLOCK_PADDING;
    const struct block source = *block;
    const struct block binomials = {
        .count = count,
        .b = splits->b,
        .seed = block->seed,
        .positions.listed = splits->positions,
        .columns = splits->columns,
    };
    int64_t *trials = splits->columns[BINOMIAL_N].integers;

    for (size_t i = count; i < padded; i++) {
        splits->scalars[i] = splits->scalars[0];
        splits->chances[i] = splits->chances[0];
    }
    for (size_t i = 0; i < padded; i++) {
        trials[i] = out[splits->scalars[i] - span];
        splits->b[i] = source.b[splits->scalars[i]];
        splits->positions[i] = number_at(source.positions, splits->scalars[i]);
    }
    for (size_t i = 0; i < padded; i += LANES64)
        f64_store(splits->columns[BINOMIAL_P].reals + i, f64_abs(f64_load(splits->chances + i)));

    PER_BACKEND(binomial_schedule).fill_varying(splits->parts, &binomials);
    for (size_t i = 0; i < count; i += LANES64)
        i64_store(splits->parts + i,
                  multinomial_upper_part(i64_load(trials + i), i64_load(splits->parts + i),
                                         f64_load(splits->chances + i)));
    for (size_t i = 0; i < count; i++) {
        out[splits->scalars[i]] = splits->parts[i];
        out[splits->scalars[i] - span] = trials[i] - splits->parts[i];
    }
}

/* A single trial goes to the upper part if whether b is below the limit differs from `is_lower`. */
struct coin {
    uint64_t limit;
    bool is_lower;
};

SIMD_INLINE struct coin coin_of(double chance)
{
    const double limit = fabs(chance) * 0x1p64; /* at most 2^63 */
    const uint64_t whole = (uint64_t)limit;

    return (struct coin){whole + ((double)whole < limit), signbit(chance) != 0};
}

/* Makes one split in `vectors` vectors that share its chance. Gives the number now gathered. */
SIMD_INLINE size_t split_each(int64_t *restrict out, struct splits *restrict splits, size_t count,
                              const struct block *block, size_t first, size_t end, size_t span,
                              double chance)
{
    const struct coin coin = coin_of(chance);
    const size_t width = block->sampler->width;
    const uint64_t *b = block->b;

    for (size_t scalar = first; scalar < end; scalar += width) {
        const int64_t trials = out[scalar - span];
        const int64_t upper = (trials == 1) & ((b[scalar] < coin.limit) != coin.is_lower);

        out[scalar] = upper;
        out[scalar - span] = trials - upper;
        splits->scalars[count] = (uint32_t)scalar;
        splits->chances[count] = chance;
        count += trials > 1;
        if (count == BLOCK_VALUES) {
            settle(out, splits, count, block, span);
            count = 0;
        }
    }
    return count;
}

static void split_level(int64_t *out, const struct block *block, const struct vector_param *lists,
                        size_t span)
{
    const size_t width = block->sampler->width, run = lists->varies ? width : block->count;
    struct splits splits;
    size_t count = 0;

    for (size_t first = 0; first < block->count; first += run) {
        const double *chances =
            (const double *)block->sampler->table + vector_param_at(lists, first).natural * width;
        for (size_t k = span; k < width; k += 2 * span)
            count =
                split_each(out, &splits, count, block, first + k, first + run, span, chances[k]);
    }
    if (count > 0)
        settle(out, &splits, count, block, span);
}

static void fill(void *out, const struct block *block)
{
    const size_t width = block->sampler->width;
    struct vector_param param;

    vector_param_init(&param, block, MULTINOMIAL_N);
    for (size_t first = 0; first < block->count; first += width)
        ((int64_t *)out)[first] = vector_param_at(&param, first).integer;
    vector_param_init(&param, block, MULTINOMIAL_WEIGHTS);
    for (size_t span = multinomial_top_span(width); span > 0; span /= 2)
        split_level(out, block, &param, span);
}

const struct schedule PER_BACKEND(multinomial_schedule) = {
    .fill = fill,
    .fill_varying = fill,
};
