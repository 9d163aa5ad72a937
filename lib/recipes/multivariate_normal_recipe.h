/* The inputs of the multivariate normal law. */
#ifndef RNGD_RECIPES_MULTIVARIATE_NORMAL_RECIPE_H
#define RNGD_RECIPES_MULTIVARIATE_NORMAL_RECIPE_H

#include "laws/multivariate_normal_law.h"
#include "recipes/vector_inputs.h"

enum {
    MULTIVARIATE_NORMAL_MEAN,
    MULTIVARIATE_NORMAL_COV
};

/* The table is this, every covariance's factor, a vector's padding, and then every reach. */
struct factor_table {
    size_t count;
};

SIMD_INLINE double *factor_in(const void *table, size_t width, size_t number)
{
    return (double *)((struct factor_table *)table + 1) + number * width * width;
}

SIMD_INLINE uint32_t *reaches_in(const void *table, size_t width)
{
    const size_t count = ((const struct factor_table *)table)->count;
    return (uint32_t *)(factor_in(table, width, count) + PANEL_ROWS);
}

SIMD_INLINE struct multivariate_normal_law
multivariate_normal_set_up(const struct vector_inputs *in)
{
    const size_t width = in->bits.width, number = in->params[MULTIVARIATE_NORMAL_COV].natural;

    return (struct multivariate_normal_law){list_input(in), factor_in(in->table, width, number),
                                            reaches_in(in->table, width)[number]};
}

SIMD_INLINE void multivariate_normal_recipe(vf64 values[PANEL_ROWS], const struct vector_inputs *in,
                                            size_t top)
{
    multivariate_normal_values(values, multivariate_normal_set_up(in), in->bits, top);
}

#endif
