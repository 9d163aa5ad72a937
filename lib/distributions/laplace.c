#include "distributions/laplace.h"

#include "distributions/shared/fields.h"
#include "distributions/shared/scalar_kernel.h"

DEFINE_REAL_KERNEL(kernel, laplace_draw)

static const struct method inverse = {
    .name = "inverse",
    .kernel = kernel,
    KNOWN_DRAWS(KNOWN(0x2FDB893F06378421, RNGD_FLOAT64, {0.3}, {1.7})),
};

const struct rngd_distribution PER_BACKEND(distribution_laplace) = {
    .name = "laplace",
    .summary = "A sharp peak, with an exponential tail on each side",
    .aliases = {"double-exponential", "rlaplace"},
    .log_density = "0 - " SIZE_OF(STANDARDISED),
    .dtypes = FLOAT_DTYPES,
    .params[LOCATION] = {LOC_FIELDS, .summary = "The centre"},
    .params[SCALE] = {SCALE_FIELDS, .summary = "The mean distance from the centre",
                      .aliases = {"b", "sigma"}},
    .methods = METHODS(&inverse),
};
