/* Student's t distribution. */
#include "catalogue/location_fields.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/student_t_recipe.h"

DEFINE_REAL_KERNEL(kernel, student_t_recipe)

static const struct method bailey = {
    .name = "bailey",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .kernel = kernel,
    .schedule = &PER_BACKEND(student_t_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_student_t) = {
    .name = "student-t",
    .summary = "A bell with heavy tails, which nears the normal as df grows",
    .aliases = {"t", "rt", "standard-t", "studentt", "student"},
    .log_density = "0 - (df + 1) / 2 * log(1 + " STANDARDISED "^2 / df)",
    .dtypes = FLOAT_DTYPES,
    .params[STUDENT_T_DF] =
        {
            .name = "df",
            .summary = "The degrees of freedom",
            .domain = REALS(DBL_TRUE_MIN, INFINITY,
                            "a number above 0, or Infinity for the normal law"),
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "4",
            .aliases = {"nu", "dof", "n", "v"},
        },
    .params[STUDENT_T_LOC] = {LOC_FIELDS, .summary = "The centre"},
    .params[STUDENT_T_SCALE] = {SCALE_FIELDS, .summary = "Multiplies the distance from the centre",
                                .aliases = {"sigma", "std", "sd"}},
    .methods = METHODS(&bailey),
};
