#include "methods/cholesky.h"

#include <math.h>

enum {
    /* Finished columns are taken from all the others so many at a time, while they are cached. */
    BATCH_COLUMNS = 16,
    TILE_VECTORS = 8,
};

static double root_of(double x)
{
    return f64_sqrt(f64_splat(x))[0];
}

static double less_product(double x, double a, double b)
{
    return f64_fma(f64_splat(-a), f64_splat(b), f64_splat(x))[0];
}

static void load(const struct cholesky *factor, const double *matrix, double unit)
{
    const size_t width = factor->width;

    for (size_t i = 0; i < width; i++) {
        const double *row = matrix + i * width;

        for (size_t j = 0; j <= i; j++)
            cholesky_column(factor, j)[i] = row[j];
        factor->order[i] = i;
        factor->rest[i] = row[i];
        factor->units[i] = unit > 0 ? unit : row[i] > 0 ? row[i] : DBL_TRUE_MIN;
    }
}

/* Takes `count` columns from the rows of one tile. */
SIMD_INLINE void subtract_from_tile(double *target, const double *const *columns, size_t count,
                                    size_t diagonal, size_t row, unsigned vectors)
{
    vf64 sums[TILE_VECTORS];

    EACH_LANE (v, vectors)
        sums[v] = f64_load(target + row + v * LANES64);
    for (size_t t = 0; t < count; t++) {
        vf64 weight = f64_splat(-columns[t][diagonal]);
        EACH_LANE (v, vectors)
            sums[v] = f64_fma(weight, f64_load(columns[t] + row + v * LANES64), sums[v]);
    }
    EACH_LANE (v, vectors)
        f64_store(target + row + v * LANES64, sums[v]);
}

/* Takes columns first to end - 1 from column j. */
static void subtract_columns(const struct cholesky *factor, size_t j, size_t first, size_t end)
{
    const size_t width = factor->width, count = end - first, tile = (size_t)TILE_VECTORS * LANES64;
    const double *columns[BATCH_COLUMNS];
    double *target = cholesky_column(factor, j);
    size_t row = j;

    for (size_t t = 0; t < count; t++)
        columns[t] = cholesky_column(factor, first + t);
    for (; row + tile <= width; row += tile)
        subtract_from_tile(target, columns, count, j, row, TILE_VECTORS);
    for (; row + LANES64 <= width; row += LANES64)
        subtract_from_tile(target, columns, count, j, row, 1);
    for (; row < width; row++) {
        for (size_t t = 0; t < count; t++)
            target[row] = less_product(target[row], columns[t][j], columns[t][row]);
    }
}

static void swap(double *a, double *b)
{
    double held = *a;

    *a = *b;
    *b = held;
}

/* Exchanges both the rows and the columns j and p, where p > j. */
static void exchange(const struct cholesky *factor, size_t j, size_t p)
{
    double *left = cholesky_column(factor, j), *right = cholesky_column(factor, p);
    size_t row = factor->order[j];

    factor->order[j] = factor->order[p];
    factor->order[p] = row;
    swap(factor->rest + j, factor->rest + p);
    swap(factor->units + j, factor->units + p);
    swap(left + j, right + p);
    for (size_t t = 0; t < j; t++)
        swap(cholesky_column(factor, t) + j, cholesky_column(factor, t) + p);
    for (size_t i = j + 1; i < p; i++)
        swap(left + i, cholesky_column(factor, i) + p);
    for (size_t i = p + 1; i < factor->width; i++)
        swap(left + i, right + i);
}

static double share_left(const struct cholesky *factor, size_t i)
{
    return factor->rest[i] / factor->units[i];
}

static void bring_largest_to(const struct cholesky *factor, size_t j)
{
    size_t largest = j;

    for (size_t i = j + 1; i < factor->width; i++) {
        if (share_left(factor, i) > share_left(factor, largest))
            largest = i;
    }
    if (largest != j)
        exchange(factor, j, largest);
}

/* A pivot is noise if it is within rounding, and would leave a variance as far below 0. */
static bool is_noise(const struct cholesky *factor, size_t j, double rounding)
{
    const double *column = cholesky_column(factor, j), share = share_left(factor, j);

    for (size_t i = j + 1; share <= rounding && i < factor->width; i++) {
        if (factor->rest[i] - column[i] / factor->rest[j] * column[i] < -share * factor->units[i])
            return true;
    }
    return false;
}

static void finish_column(const struct cholesky *factor, size_t j)
{
    double *column = cholesky_column(factor, j);

    column[j] = root_of(factor->rest[j]);
    for (size_t i = j + 1; i < factor->width; i++) {
        column[i] /= column[j];
        factor->rest[i] = less_product(factor->rest[i], column[i], column[i]);
    }
}

/* An overflow leaves a NaN, which fails. */
static bool rest_is_rounding(const struct cholesky *factor, double rounding)
{
    for (size_t i = factor->rank; i < factor->width; i++)
        factor->units[i] = root_of(factor->units[i]);
    for (size_t j = factor->rank; j < factor->width; j++) {
        const double *column = cholesky_column(factor, j);
        for (size_t i = j; i < factor->width; i++) {
            if (!(fabs(column[i]) <= rounding * factor->units[i] * factor->units[j]))
                return false;
        }
    }
    return true;
}

bool PER_BACKEND(cholesky)(struct cholesky *factor, const double *matrix, size_t width,
                           struct cholesky_rules rules, void *memory)
{
    double *rest = memory, *units = rest + width, *packed = units + width;
    size_t j = 0, batch = 0;

    *factor = (struct cholesky){width, 0,    packed, (size_t *)(packed + width * (width + 1) / 2),
                                rest,  units};
    load(factor, matrix, rules.unit);
    for (; j < width; j++) {
        if (j == batch + BATCH_COLUMNS) {
            for (size_t later = j; later < width; later++)
                subtract_columns(factor, later, batch, j);
            batch = j;
        }
        if (rules.pivots)
            bring_largest_to(factor, j);
        subtract_columns(factor, j, batch, j);
        if (!(share_left(factor, j) > rules.least_pivot) || is_noise(factor, j, rules.rounding))
            break;
        finish_column(factor, j);
    }

    factor->rank = j;
    if (!rules.pivots)
        return j == width;
    for (size_t later = j + 1; later < width; later++)
        subtract_columns(factor, later, batch, j);
    return rest_is_rounding(factor, rules.rounding);
}
