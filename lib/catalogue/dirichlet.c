/* The Dirichlet distribution. */
#include "methods/schedules.h"
#include "methods/vector_kernel.h"
#include "methods/weight_lists.h"
#include "recipes/dirichlet_recipe.h"

static void kernel(void *out, const struct block *block)
{
    for (size_t first = 0; first < block->count; first += block->sampler->width) {
        const struct vector_place place = {block, first};
        const struct vector_inputs in = vector_inputs_at(&place);
        const struct dirichlet_law law = dirichlet_set_up(&in);

        for (size_t k = 0; k < in.bits.width; k++)
            ((double *)out)[first + k] = dirichlet_recipe(&law, &in, k)[0];
    }
}

static rngd_status set_up(rngd_sampler *sampler, rngd_error **error)
{
    return PER_BACKEND(weight_lists_check)(sampler, DIRICHLET_ALPHA, error);
}

static const struct method gamma_ratio = {
    .name = "gamma-ratio",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .set_up = set_up,
    .kernel = kernel,
    .schedule = &PER_BACKEND(dirichlet_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_dirichlet) = {
    .name = "dirichlet",
    .summary = "Vectors of shares that add up to 1, with means in proportion to alpha",
    .aliases = {"rdirichlet"},
    .log_density = "(alpha[0] - 1) * log(x) + (sum(alpha) - alpha[0] - 1) * log(1 - x)",
    .flags = RNGD_DISTRIBUTION_VECTORS,
    .dtypes = FLOAT_DTYPES,
    .params[DIRICHLET_ALPHA] =
        {
            .name = "alpha",
            .summary = "One concentration for each share; larger ones vary less",
            .domain = NONNEGATIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_LIST,
            .example = "2,3,5",
            .aliases = {"concentration", "alphas", "a"},
        },
    .methods = METHODS(&gamma_ratio),
};
