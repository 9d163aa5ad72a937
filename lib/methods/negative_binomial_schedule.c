/* Negative binomial counts: the gamma's schedule gives the means for Poisson's. */
#include "methods/gammas.h"
#include "methods/schedules.h"
#include "methods/side_words.h"
#include "recipes/negative_binomial_recipe.h"
#include "recipes/poisson_recipe.h"

static void draw_means(double *means, double *odds, const struct block *block)
{
    const struct real_param n = costly_param_of(block, NEGATIVE_BINOMIAL_N),
                            p = costly_param_of(block, NEGATIVE_BINOMIAL_P);
    const struct real_param scale = {p.column ? odds : NULL, negative_binomial_odds(p.scalar)};

    for (size_t i = 0; p.column && i < block->count; i += LANES64)
        f64_store(odds + i, negative_binomial_odds(real_param_at(&p, i)));
    PER_BACKEND(gammas)(means, block, &n, &scale, true);
}

static void fill(void *out, const struct block *block)
{
    VECTOR_ALIGNED union column columns[POISSON_LAMBDA + 1], odds;
    VECTOR_ALIGNED uint64_t bits[BLOCK_VALUES];
    struct block counts = *block;

    draw_means(columns[POISSON_LAMBDA].reals, odds.reals, block);
    /* The first halves are not needed, so they go where the counts will. */
    PER_BACKEND(side_words)
    (out, bits, block, NULL, block->count, side_key(side_of_block(block), 0));
    counts.b = bits;
    counts.columns = columns;
    PER_BACKEND(poisson_schedule).fill_varying(out, &counts);
}

const struct schedule PER_BACKEND(negative_binomial_schedule) = {
    .fill = fill,
    .fill_varying = fill,
};
