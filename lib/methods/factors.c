/* What counts as a covariance, and which factor it gets. */
#include "methods/factors.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/wording.h"
#include "methods/cholesky.h"
#include "recipes/multivariate_normal_recipe.h"

enum {
    WIDTH_MAX = 8192
};

/* What rounding may do to an element: against its own two variances, or against the largest. */
#define ROUNDING 0x1p-26
#define ROUNDING_IN_FLOAT32 0x1p-15
#define ROUNDING_OF_LARGEST 0x1p-40

struct covariance {
    const double *elements;
    size_t width;
    double largest, rounding;
};

/* Whole numbers fit a float too, but are no sign that they were rounded to one. */
static bool holds_only_floats(const double *elements, size_t count)
{
    bool has_fraction = false;

    for (size_t i = 0; i < count; i++) {
        const double size = fabs(elements[i]);
        if (size > FLT_MAX || (float)size != size)
            return false;
        has_fraction |= size > 0x1p24 || size != (int32_t)size;
    }
    return has_fraction;
}

static struct covariance covariance_of(const double *elements, size_t width)
{
    struct covariance cov = {elements, width, DBL_TRUE_MIN, ROUNDING};

    for (size_t i = 0; i < width; i++)
        cov.largest = elements[i * width + i] > cov.largest ? elements[i * width + i] : cov.largest;
    if (holds_only_floats(elements, width * width))
        cov.rounding = ROUNDING_IN_FLOAT32;
    return cov;
}

static double deviation_of(const struct covariance *cov, size_t i)
{
    return f64_sqrt(f64_splat(fabs(cov->elements[i * cov->width + i])))[0];
}

static rngd_status check_symmetry(const struct covariance *cov, rngd_error **error)
{
    for (size_t i = 0; i < cov->width; i++) {
        for (size_t j = 0; j < i; j++) {
            double lower = cov->elements[i * cov->width + j];
            double upper = cov->elements[j * cov->width + i], gap = fabs(lower - upper);

            if (gap > ROUNDING_OF_LARGEST * cov->largest &&
                gap > cov->rounding * deviation_of(cov, i) * deviation_of(cov, j))
                return fail(error, RNGD_EINVAL, "cov",
                            "cov must be symmetric; got %s at [%zu][%zu], but %s at [%zu][%zu]",
                            phrase_of_real(upper).text, j, i, phrase_of_real(lower).text, i, j);
        }
    }
    return RNGD_OK;
}

static rngd_status refuse_indefinite(const struct covariance *cov, rngd_error **error)
{
    for (size_t i = 0; i < cov->width; i++) {
        double variance = cov->elements[i * cov->width + i];
        if (variance < -ROUNDING_OF_LARGEST * cov->largest)
            return fail(error, RNGD_EINVAL, "cov",
                        "cov must be positive semidefinite; got a variance of %s at [%zu][%zu]",
                        phrase_of_real(variance).text, i, i);
    }
    return fail(error, RNGD_EINVAL, "cov",
                "cov must be positive semidefinite, but beyond rounding it gives some combination "
                "of the variables a negative variance; if it is singular and was saved with few "
                "digits, give more, or add a little to its diagonal");
}

static void store_factor(double *factor, const struct cholesky *made)
{
    for (size_t j = 0; j < made->rank; j++) {
        const double *column = cholesky_column(made, j);
        for (size_t i = j; i < made->width; i++) {
            const struct panel panel = panel_at(made->width, 0, made->order[i]);
            factor[panel.offset + j * panel.rows] = column[i];
        }
    }
}

/*
 * The first way gives the textbook factor of a matrix that is clearly definite. The second takes a
 * singular one, in any mix of units. The third takes one whose small variances are only rounding.
 */
static rngd_status factorise(double *factor, uint32_t *reach, const struct covariance *cov,
                             void *memory, rngd_error **error)
{
    const double noise = 8 * DBL_EPSILON * (double)(cov->width + 16);
    const struct cholesky_rules ways[] = {
        {.least_pivot = ROUNDING},
        {.pivots = true, .least_pivot = noise, .rounding = cov->rounding},
        {.pivots = true,
         .least_pivot = noise,
         .rounding = ROUNDING_OF_LARGEST,
         .unit = cov->largest},
    };

    for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++) {
        struct cholesky made;
        if (!PER_BACKEND(cholesky)(&made, cov->elements, cov->width, ways[i], memory))
            continue;
        store_factor(factor, &made);
        *reach = !ways[i].pivots ? 0 : made.rank > 0 ? (uint32_t)made.rank : 1;
        return RNGD_OK;
    }
    return refuse_indefinite(cov, error);
}

static rngd_status fill_table(rngd_sampler *sampler, size_t count, void *memory, rngd_error **error)
{
    const double *elements = argument_elements(&sampler->arguments[MULTIVARIATE_NORMAL_COV]);
    const size_t width = sampler->width;

    ((struct factor_table *)sampler->table)->count = count;
    for (size_t i = 0; i < count; i++) {
        const struct covariance cov = covariance_of(elements + i * width * width, width);
        rngd_status status = check_symmetry(&cov, error);

        if (status == RNGD_OK)
            status = factorise(factor_in(sampler->table, width, i),
                               reaches_in(sampler->table, width) + i, &cov, memory, error);
        if (status != RNGD_OK && count > 1)
            error_append(error, " (in matrix %zu)", i);
        if (status != RNGD_OK)
            return status;
    }
    return RNGD_OK;
}

static size_t table_size(size_t elements, size_t count)
{
    return sizeof(struct factor_table) + (elements + PANEL_ROWS) * sizeof(double) +
           count * sizeof(uint32_t);
}

/* The width is not known yet, so this allows for both the least and the greatest. */
size_t PER_BACKEND(factors_size)(const rngd_sampler *sampler)
{
    const size_t elements = sampler->arguments[MULTIVARIATE_NORMAL_COV].count;
    const size_t widest = (size_t)f64_sqrt(f64_splat((double)elements))[0] + 1;

    return table_size(elements, elements) + cholesky_bytes(widest);
}

static rngd_status check_sizes(const rngd_sampler *sampler, rngd_error **error)
{
    const struct argument *cov = &sampler->arguments[MULTIVARIATE_NORMAL_COV];
    const size_t width = sampler->width;

    if (width == 0)
        return fail(error, RNGD_EINVAL, "mean", "mean must have an element; got an empty list");
    if (width > WIDTH_MAX)
        return fail(error, RNGD_ELIMIT, "mean", "mean may have at most %d elements; got %zu",
                    WIDTH_MAX, width);
    /* A shape with leading axes has been checked. */
    if (cov->axes == 0 && cov->count != width * width)
        return fail(error, RNGD_ESHAPE, "cov",
                    "cov must be %zu by %zu, the length of mean; got %zu number%s", width, width,
                    cov->count, cov->count == 1 ? "" : "s");
    return RNGD_OK;
}

rngd_status PER_BACKEND(factors_set_up)(rngd_sampler *sampler, rngd_error **error)
{
    const size_t elements = sampler->arguments[MULTIVARIATE_NORMAL_COV].count;
    rngd_status status = check_sizes(sampler, error);
    if (status != RNGD_OK)
        return status;

    const size_t count = elements / (sampler->width * sampler->width);
    status = sampler_new_table(sampler, table_size(elements, count), error);
    if (status != RNGD_OK || count == 0)
        return status;

    void *memory = malloc(cholesky_bytes(sampler->width));
    if (!memory)
        return fail(error, RNGD_ENOMEM, NULL, "there is no memory to factorise cov");
    status = fill_table(sampler, count, memory, error);
    free(memory);
    return status;
}
