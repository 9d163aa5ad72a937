#include "math/cholesky.h"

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

static void load(const struct cholesky *factor, const double *matrix, const double *units,
                 double shift)
{
    const size_t width = factor->width;

    for (size_t i = 0; i < width; i++) {
        const double *row = matrix + i * width, shifted = row[i] + shift * units[i];

        for (size_t j = 0; j < i; j++)
            cholesky_column(factor, j)[i] = row[j] * (1 - shift);
        cholesky_column(factor, i)[i] = factor->rest[i] = shifted < DBL_MAX ? shifted : DBL_MAX;
        factor->order[i] = i;
        factor->units[i] = units[i];
    }
}

/* Takes `count` columns from the rows of one tile. */
SIMD_INLINE void subtract_from_tile(double *target, const double *const *columns, size_t count,
                                    size_t diagonal, size_t row, unsigned vectors)
{
    vf64 sums[TILE_VECTORS];

    UNROLLED_FOR (v, vectors)
        sums[v] = f64_load(target + row + v * LANES64);
    for (size_t t = 0; t < count; t++) {
        vf64 weight = f64_splat(-columns[t][diagonal]);
        UNROLLED_FOR (v, vectors)
            sums[v] = f64_fma(weight, f64_load(columns[t] + row + v * LANES64), sums[v]);
    }
    UNROLLED_FOR (v, vectors)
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

/* A pivot is noise if it is within the tolerance, and would leave a variance as far below 0. */
static bool is_noise(const struct cholesky *factor, size_t j, double tolerance)
{
    const double *column = cholesky_column(factor, j), share = share_left(factor, j);

    for (size_t i = j + 1; share <= tolerance && i < factor->width; i++) {
        if (factor->rest[i] - column[i] / factor->rest[j] * column[i] < -share * factor->units[i])
            return true;
    }
    return false;
}

/* What is left of a variance only falls, so this is false once one is well below the tolerance. */
static bool finish_column(const struct cholesky *factor, size_t j, double tolerance)
{
    double *column = cholesky_column(factor, j);
    bool is_hopeless = false;

    column[j] = root_of(factor->rest[j]);
    for (size_t i = j + 1; i < factor->width; i++) {
        column[i] /= column[j];
        factor->rest[i] = less_product(factor->rest[i], column[i], column[i]);
        is_hopeless |= factor->rest[i] < -2 * tolerance * factor->units[i];
    }
    return !is_hopeless;
}

/* Takes columns first to end - 1 from column `from` and all after it. */
static bool subtract_from_later(const struct cholesky *factor, size_t from, size_t first,
                                size_t end, struct interrupt *interrupt)
{
    for (size_t later = from; later < factor->width; later++) {
        subtract_columns(factor, later, first, end);
        if (is_interrupted(interrupt, 2 * (factor->width - later)))
            return false;
    }
    return true;
}

/* An overflow leaves a NaN, which fails. */
bool PER_BACKEND(cholesky_fits)(const struct cholesky *factor, const double *units,
                                double tolerance)
{
    double *roots = factor->units;

    for (size_t i = factor->rank; i < factor->width; i++)
        roots[i] = root_of(units[factor->order[i]]);
    for (size_t j = factor->rank; j < factor->width; j++) {
        const double *column = cholesky_column(factor, j);
        for (size_t i = j; i < factor->width; i++) {
            if (!(fabs(column[i]) <= tolerance * roots[i] * roots[j]))
                return false;
        }
    }
    return true;
}

bool PER_BACKEND(cholesky)(struct cholesky *factor, const double *matrix, const double *units,
                           size_t width, struct cholesky_rules rules, void *memory,
                           struct interrupt *interrupt)
{
    double *rest = memory, *packed = rest + 2 * width;
    size_t j = 0, batch = 0;

    *factor = (struct cholesky){.width = width,
                                .packed = packed,
                                .order = (size_t *)(packed + width * (width + 1) / 2),
                                .rest = rest,
                                .units = rest + width};
    if (is_interrupted(interrupt, width * width))
        return false;
    load(factor, matrix, units, rules.shift);
    for (; j < width; j++) {
        if (j == batch + BATCH_COLUMNS) {
            if (!subtract_from_later(factor, j, batch, j, interrupt))
                return false;
            batch = j;
        }
        if (rules.pivots)
            bring_largest_to(factor, j);
        subtract_columns(factor, j, batch, j);
        if (!(share_left(factor, j) > rules.least_pivot) || is_noise(factor, j, rules.tolerance))
            break;
        if (!finish_column(factor, j, rules.tolerance))
            return false;
    }

    factor->rank = j;
    if (!rules.pivots)
        return j == width;
    return subtract_from_later(factor, j + 1, batch, j, interrupt) &&
           PER_BACKEND(cholesky_fits)(factor, units, rules.tolerance);
}
