/*
 * The multivariate normal distribution: mean + F z, where F F' is the covariance, and z is the
 * scalars' own standard normals. Each row of F z is summed from its first column on.
 */
#ifndef RNGD_DISTRIBUTIONS_MULTIVARIATE_NORMAL_H
#define RNGD_DISTRIBUTIONS_MULTIVARIATE_NORMAL_H

#include "distributions/normal.h"
#include "distributions/shared/vector_inputs.h"

enum {
    MULTIVARIATE_NORMAL_MEAN,
    MULTIVARIATE_NORMAL_COV
};

/* The table is this, every covariance's factor, a vector's padding, and then every reach. */
struct factor_table {
    size_t count;
};

/* F is stored in panels of this many rows, or fewer in the last, each column after column. */
#define PANEL_ROWS ((size_t)8)

struct multivariate_normal_setup {
    const double *mean, *factor;
    size_t reach; /* the columns of F that are used, or 0 if it is lower triangular */
};

struct panel {
    size_t offset, rows, columns;
};

/* The one that holds that row. The offset is of the row's first element. */
SIMD_INLINE struct panel panel_at(size_t width, size_t reach, size_t row)
{
    size_t top = row - row % PANEL_ROWS;
    size_t rows = width - top < PANEL_ROWS ? width - top : PANEL_ROWS;

    return (struct panel){top * width + (row - top), rows, reach ? reach : top + rows};
}

/* The scalars of the panel that begins at row `top`, which share each z. */
LAW void multivariate_normal_values(vf64 values[PANEL_ROWS], struct multivariate_normal_setup setup,
                                    struct vector_bits bits, size_t top)
{
    const struct panel panel = panel_at(bits.width, setup.reach, top);

    UNROLLED_FOR (row, PANEL_ROWS)
        values[row] = f64_splat(0);
    for (size_t j = 0; j < panel.columns; j++) {
        const double *column = setup.factor + panel.offset + j * panel.rows;
        const vf64 z = standard_normal_value(bits_of_scalar(bits, j));

        UNROLLED_FOR (row, PANEL_ROWS) {
            if (row < panel.rows)
                values[row] = f64_fma(f64_splat(column[row]), z, values[row]);
        }
    }
    UNROLLED_FOR (row, PANEL_ROWS) {
        if (row < panel.rows)
            values[row] += setup.mean[top + row];
    }
}

SIMD_INLINE double *factor_in(const void *table, size_t width, size_t number)
{
    return (double *)((struct factor_table *)table + 1) + number * width * width;
}

SIMD_INLINE uint32_t *reaches_in(const void *table, size_t width)
{
    const size_t count = ((const struct factor_table *)table)->count;
    return (uint32_t *)(factor_in(table, width, count) + PANEL_ROWS);
}

SIMD_INLINE struct multivariate_normal_setup
multivariate_normal_setup_from(const struct vector_inputs *in)
{
    const size_t width = in->bits.width, number = in->params[MULTIVARIATE_NORMAL_COV].natural;

    return (struct multivariate_normal_setup){list_input(in), factor_in(in->table, width, number),
                                              reaches_in(in->table, width)[number]};
}

LAW void multivariate_normal_draw(vf64 values[PANEL_ROWS], const struct vector_inputs *in,
                                  size_t top)
{
    multivariate_normal_values(values, multivariate_normal_setup_from(in), in->bits, top);
}

#endif
