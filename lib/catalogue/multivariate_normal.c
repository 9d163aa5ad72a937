/* The multivariate normal distribution. */
#include "methods/factors.h"
#include "methods/schedules.h"
#include "methods/vector_kernel.h"
#include "recipes/multivariate_normal_recipe.h"

static void kernel(void *out, const struct block *block)
{
    for (size_t first = 0; first < block->count; first += block->sampler->width) {
        const struct vector_place place = {block, first};
        const struct vector_inputs in = vector_inputs_at(&place);
        vf64 panel[PANEL_ROWS];

        for (size_t k = 0; k < in.bits.width; k++) {
            if (k % PANEL_ROWS == 0)
                multivariate_normal_recipe(panel, &in, k);
            ((double *)out)[first + k] = panel[k % PANEL_ROWS][0];
        }
    }
}

/* A product with the factor for each vector, and a pass over its memory for each block. */
static double cost(const rngd_sampler *sampler, uint64_t count)
{
    const double width = (double)sampler->width;
    return ((double)count + SHARING_VECTORS * width) * width / 16;
}

static const struct method cholesky = {
    .name = "cholesky",
    .flags = METHOD_TAKES_B,
    .set_up_size = PER_BACKEND(factors_size),
    .set_up = PER_BACKEND(factors_set_up),
    .cost = cost,
    .kernel = kernel,
    .schedule = &PER_BACKEND(multivariate_normal_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_multivariate_normal) = {
    .name = "multivariate-normal",
    .summary = "Vectors of normal values, with a given mean and covariance",
    .aliases = {"mvn", "mvnormal", "mvrnorm", "rmvnorm", "multinormal"},
    .log_density = "0 - (x - mean[0])^2 / cov[0] / 2",
    .flags = RNGD_DISTRIBUTION_VECTORS,
    .dtypes = FLOAT_DTYPES,
    .params[MULTIVARIATE_NORMAL_MEAN] =
        {
            .name = "mean",
            .summary = "The centre, whose length is that of each vector",
            .domain = FINITE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_LIST,
            .example = "1,-2",
            .aliases = {"loc", "mu", "means"},
        },
    .params[MULTIVARIATE_NORMAL_COV] =
        {
            .name = "cov",
            .summary = "The covariance matrix: symmetric, and positive semidefinite",
            .domain = FINITE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_LIST | RNGD_PARAM_MATRIX,
            .example = "4,1.2,1.2,1",
            .aliases = {"sigma", "covariance", "covariance_matrix"},
        },
    .methods = METHODS(&cholesky),
};
