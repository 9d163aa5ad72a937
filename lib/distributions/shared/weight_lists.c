#include "distributions/shared/weight_lists.h"

#include "base/error.h"

static bool has_weight(const double *list, size_t length, double none)
{
    for (size_t k = 0; k < length; k++) {
        if (list[k] > none)
            return true;
    }
    return false;
}

rngd_status PER_BACKEND(weight_lists_check)(const rngd_sampler *sampler, size_t weights,
                                            rngd_error **error)
{
    const struct weight_lists lists = weight_lists_of(sampler, weights);
    const char *name = sampler->distribution->params[lists.param].name;
    const char *none = lists.are_logits ? "-Infinity" : "0";

    if ((uint64_t)lists.length >> 32)
        return fail(error, RNGD_ELIMIT, name, "%s must be fewer than 2^32; got %zu", name,
                    lists.length);
    if (lists.length == 0)
        return fail(error, RNGD_EINVAL, name, "%s must include one above %s; got an empty list",
                    name, none);
    for (size_t i = 0; i < lists.count; i++) {
        if (has_weight(lists.numbers + i * lists.length, lists.length, weightless(&lists)))
            continue;
        error_describe(error, name, "%s must include one above %s; got only %s", name, none,
                       lists.are_logits ? none : "zeros");
        if (lists.count > 1)
            error_append(error, " in row %zu", i);
        return RNGD_EINVAL;
    }
    return RNGD_OK;
}
