/* Checking a sampler's parameters: each by itself, and then together. */
#include <inttypes.h>
#include <stdio.h>

#include "base/dtype.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/wording.h"
#include "core/cursor.h"
#include "core/distribution.h"

enum {
    /* Arrays whose lengths do not divide the longest may make this many combinations to check. */
    COMBINATIONS_MAX = 1 << 24,
    COMBINATIONS_AT_ONCE = 256,
};

static rngd_status refuse_element(const rngd_param *param, const struct argument *argument,
                                  size_t index, const char *right, const char *got,
                                  rngd_error **error)
{
    if (argument->count == 1)
        return fail(error, RNGD_EINVAL, param->name, "%s must be %s; got %s", param->name, right,
                    got);
    return fail(error, RNGD_EINVAL, param->name, "%s[%zu] must be %s; got %s", param->name, index,
                right, got);
}

static rngd_status check_integers(const rngd_param *param, const struct argument *argument,
                                  rngd_error **error)
{
    const int64_t *values = argument_elements(argument);

    for (size_t i = 0; i < argument->count; i++) {
        if (values[i] < param->domain.least.integer || values[i] > param->domain.most.integer) {
            struct phrase got;
            snprintf(got.text, sizeof got.text, "%" PRId64, values[i]);
            return refuse_element(param, argument, i, param->domain.text, got.text, error);
        }
    }
    return RNGD_OK;
}

static rngd_status check_reals(const rngd_param *param, const struct argument *argument,
                               rngd_dtype dtype, rngd_error **error)
{
    const double *values = argument_elements(argument);
    const struct float_format *format = dtype_format(dtype);
    const double least = param->domain.least.real, most = param->domain.most.real;
    const double overflow = format ? format->overflow : INFINITY;

    for (size_t i = 0, count = argument->count; i < count; i++) {
        double x = values[i];
        if (!(x >= least && x <= most))
            return refuse_element(param, argument, i, param->domain.text, phrase_of_real(x).text,
                                  error);
        if (fabs(x) >= overflow && isfinite(x) && format) {
            struct phrase right;
            snprintf(right.text, sizeof right.text, "at most %.32s in size to fit %s",
                     phrase_of_real(format->largest).text, rngd_dtype_name(dtype));
            return refuse_element(param, argument, i, right.text, phrase_of_real(x).text, error);
        }
    }
    return RNGD_OK;
}

static rngd_status check_argument(const rngd_sampler *sampler, size_t index, rngd_error **error)
{
    const rngd_param *param = &sampler->distribution->params[index];
    const struct argument *argument = &sampler->arguments[index];
    bool unused = sampler->method->unused_params >> index & 1;

    if (argument->given && unused)
        return fail(error, RNGD_EINVAL, param->name, "method %s has no use for %s, so leave it out",
                    sampler->method->name, param->name);
    if (!argument->given && !unused && param->flags & RNGD_PARAM_REQUIRED)
        return fail(error, RNGD_EINVAL, param->name, "%s needs %s, which must be %s",
                    sampler->distribution->name, param->name, param->domain.text);
    if (!argument->given || param->domain.kind == RNGD_PARAM_CHOICE)
        return RNGD_OK;
    return param->domain.kind == RNGD_PARAM_REAL
               ? check_reals(param, argument, sampler->dtype, error)
               : check_integers(param, argument, error);
}

static size_t greatest_common_divisor(size_t a, size_t b)
{
    while (b) {
        size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* After how many values the arrays repeat together; 0 if one is empty. */
static rngd_status find_period(const rngd_sampler *sampler, size_t *period, rngd_error **error)
{
    size_t most = COMBINATIONS_MAX;

    for (size_t i = 0; i < PARAMS_MAX; i++) {
        if (sampler->arguments[i].count > most)
            most = sampler->arguments[i].count;
    }
    *period = 1;
    for (size_t i = 0; *period != 0 && i < PARAMS_MAX; i++) {
        if (!sampler_has_array(sampler, i))
            continue;
        size_t count = sampler->arguments[i].count;
        const char *name = sampler->distribution->params[i].name;
        size_t factor = count / greatest_common_divisor(*period, count);
        if (factor > most / *period)
            return fail(error, RNGD_EINVAL, name,
                        "the length of %s must divide that of the other arrays, or be a multiple "
                        "of it; got %zu against %zu",
                        name, count, *period);
        *period *= factor;
    }
    return RNGD_OK;
}

static rngd_status refuse_combination(const rngd_sampler *sampler, const union scalar *params,
                                      size_t index, rngd_error **error)
{
    rngd_error *cause = NULL;
    rngd_status status = sampler->method->check(sampler, params, &cause);

    error_describe(error, rngd_error_param(cause), "at element %zu, %s", index,
                   rngd_error_message(cause));
    rngd_error_free(cause);
    return status;
}

/* Checks `count` values from `first`. `params` comes with the scalars, and ends as any value's. */
static rngd_status check_some_combinations(const rngd_sampler *sampler, union scalar *params,
                                           size_t first, size_t count, rngd_error **error)
{
    struct array {
        union scalar *param, elements[COMBINATIONS_AT_ONCE];
    } arrays[PARAMS_MAX], *end = arrays;
    struct cursor cursor;

    for (size_t i = 0; i < PARAMS_MAX; i++) {
        if (!sampler_has_array(sampler, i))
            continue;
        cursor_over(&cursor, &sampler->arguments[i], 1);
        cursor_read(&cursor, first, end->elements, count);
        end++->param = &params[i];
    }
    for (size_t i = 0; i < count; i++) {
        for (const struct array *array = arrays; array < end; array++)
            *array->param = array->elements[i];
        if (sampler->method->check(sampler, params, NULL) != RNGD_OK)
            return refuse_combination(sampler, params, first + i, error);
    }
    return RNGD_OK;
}

static rngd_status check_combinations(const rngd_sampler *sampler, rngd_error **error)
{
    union scalar params[PARAMS_MAX];
    size_t period;

    for (size_t i = 0; i < PARAMS_MAX; i++)
        params[i] = sampler->arguments[i].value;
    if (!sampler->varies)
        return sampler->method->check(sampler, params, error);

    rngd_status status = find_period(sampler, &period, error);
    for (size_t first = 0, count; status == RNGD_OK && first < period; first += count) {
        count = period - first < COMBINATIONS_AT_ONCE ? period - first : COMBINATIONS_AT_ONCE;
        status = check_some_combinations(sampler, params, first, count, error);
    }
    return status;
}

static rngd_status finish(rngd_sampler *sampler, rngd_error **error)
{
    const struct method *method = sampler->method;

    sampler->varies = false;
    for (size_t i = 0; i < PARAMS_MAX && sampler->distribution->params[i].name; i++) {
        rngd_status status = check_argument(sampler, i, error);
        if (status != RNGD_OK)
            return status;
        sampler->varies |= sampler_has_array(sampler, i);
    }
    if (method->resolve)
        method->resolve(sampler);

    rngd_status status = method->check ? check_combinations(sampler, error) : RNGD_OK;
    if (status != RNGD_OK)
        return status;
    if (method->schedule && method->schedule->prepare && !sampler->varies)
        method->schedule->prepare(sampler);
    sampler->finished = true;
    return RNGD_OK;
}

rngd_status rngd_sampler_finish(rngd_sampler *sampler, rngd_error **error)
{
    if (sampler->finished)
        return RNGD_OK;

    float_mode callers = float_mode_enter();
    rngd_status status = finish(sampler, error);
    float_mode_leave(callers);
    return status;
}
