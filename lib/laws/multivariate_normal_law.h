/*
 * The multivariate normal law: mean + F z, where F F' is the covariance, and z is the scalars' own
 * standard normals. Each row of F z is summed from its first column on.
 */
#ifndef RNGD_LAWS_MULTIVARIATE_NORMAL_LAW_H
#define RNGD_LAWS_MULTIVARIATE_NORMAL_LAW_H

#include "laws/normal_law.h"
#include "laws/vector_bits.h"

/* F is stored in panels of this many rows, or fewer in the last, each column after column. */
#define PANEL_ROWS ((size_t)8)

struct multivariate_normal_law {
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
LAW void multivariate_normal_values(vf64 values[PANEL_ROWS], struct multivariate_normal_law law,
                                    struct vector_bits bits, size_t top)
{
    const struct panel panel = panel_at(bits.width, law.reach, top);

    EACH_LANE (row, PANEL_ROWS)
        values[row] = f64_splat(0);
    for (size_t j = 0; j < panel.columns; j++) {
        const double *column = law.factor + panel.offset + j * panel.rows;
        const vf64 z = standard_normal_value(bits_of_scalar(bits, j));

        EACH_LANE (row, PANEL_ROWS) {
            if (row < panel.rows)
                values[row] = f64_fma(f64_splat(column[row]), z, values[row]);
        }
    }
    EACH_LANE (row, PANEL_ROWS) {
        if (row < panel.rows)
            values[row] += law.mean[top + row];
    }
}

#endif
