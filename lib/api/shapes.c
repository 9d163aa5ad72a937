/* Which shapes of arrays go together, and the shape of what they give. */
#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "core/distribution.h"

uint64_t rngd_shape_count(const rngd_shape *shape)
{
    uint64_t count = 1;

    /* It goes on after an overflow, as a later axis may be empty. */
    for (size_t i = 0; i < shape->rank; i++) {
        if (__builtin_mul_overflow(count, shape->axes[i], &count))
            count = UINT64_MAX;
    }
    return count;
}

/* Not snprintf(), which would cost a server as much as a small draw does. */
static char *write_decimal(char *text, uint64_t number)
{
    char *end = text + 1;

    for (uint64_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > text; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

const char *rngd_shape_format(const rngd_shape *shape, char text[RNGD_SHAPE_TEXT_MAX])
{
    char *end = text;

    for (size_t i = 0; i < shape->rank; i++) {
        if (i > 0)
            *end++ = ',';
        end = write_decimal(end, shape->axes[i]);
    }
    *end = '\0';
    return text;
}

static bool are_alike(const rngd_shape *a, const rngd_shape *b)
{
    return a->rank == b->rank && memcmp(a->axes, b->axes, a->rank * sizeof a->axes[0]) == 0;
}

static rngd_status check_rank(const char *name, const rngd_shape *shape, size_t most,
                              rngd_error **error)
{
    if (shape->rank <= most)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, name, "%s must have at most %zu axes; got %zu", name, most,
                shape->rank);
}

/* ---- Samplers */

static rngd_status check_param_shape(const rngd_param *param, const struct argument *argument,
                                     const rngd_shape *shape, rngd_error **error)
{
    rngd_status status = check_rank(param->name, shape, RNGD_AXES_MAX, error);
    if (status != RNGD_OK)
        return status;
    if (rngd_shape_count(shape) != argument->count)
        return fail(error, RNGD_EINVAL, param->name,
                    "%s was set to %zu elements, but its shape holds %" PRIu64, param->name,
                    argument->count, rngd_shape_count(shape));
    if (param->flags & RNGD_PARAM_LIST && shape->rank > 1)
        return fail(error, RNGD_EINVAL, param->name,
                    "%s must be one flat list, which serves the whole draw", param->name);
    return RNGD_OK;
}

static rngd_status check_array_fits(const char *name, const rngd_shape *array,
                                    const rngd_shape *result, rngd_error **error)
{
    char has[RNGD_SHAPE_TEXT_MAX], needs[RNGD_SHAPE_TEXT_MAX];

    if (array->rank == 0 || are_alike(array, result) ||
        (array->rank == 1 && array->axes[0] == result->axes[result->rank - 1]))
        return RNGD_OK;
    return fail(error, RNGD_ESHAPE, name,
                "%s has shape [%s], but must be one number, or have the result's shape [%s] or "
                "that of its last axis",
                name, rngd_shape_format(array, has), rngd_shape_format(result, needs));
}

/* Checks the parameters' shapes against *result. If that has rank 0, an array's replaces it. */
static rngd_status fit_arrays(const rngd_sampler *sampler, const rngd_shape *const shapes[],
                              const rngd_shape **result, rngd_error **error)
{
    static const rngd_shape one_number = {0};
    const bool chosen = (*result)->rank > 0;
    const rngd_param *param;

    for (size_t i = 0; (param = rngd_distribution_param_at(sampler->distribution, i)); i++) {
        const rngd_shape *shape = shapes[i] ? shapes[i] : &one_number;
        rngd_status status = check_param_shape(param, &sampler->arguments[i], shape, error);
        if (status != RNGD_OK)
            return status;
        if (!chosen && param->flags & RNGD_PARAM_PER_VALUE && shape->rank > (*result)->rank)
            *result = shape;
    }
    for (size_t i = 0; (param = rngd_distribution_param_at(sampler->distribution, i)); i++) {
        if (!shapes[i] || !(param->flags & RNGD_PARAM_PER_VALUE))
            continue;
        rngd_status status = check_array_fits(param->name, shapes[i], *result, error);
        if (status != RNGD_OK)
            return status;
    }
    return RNGD_OK;
}

rngd_status rngd_sampler_finish_shaped(rngd_sampler *sampler, const rngd_shape *const params[],
                                       rngd_shape *result, rngd_error **error)
{
    const rngd_distribution *distribution = sampler->distribution;
    const rngd_shape *shape = result;

    rngd_status status = check_rank("shape", result, RNGD_AXES_MAX, error);
    if (status == RNGD_OK)
        status = fit_arrays(sampler, params, &shape, error);
    if (status == RNGD_OK)
        status = rngd_sampler_finish(sampler, error);
    if (status != RNGD_OK)
        return status;

    if (distribution->flags & RNGD_DISTRIBUTION_ONE_AXIS && shape->rank > 1)
        return fail(error, RNGD_EINVAL, "shape", "a %s is one list, so its shape has one axis",
                    distribution->name);
    *result = shape->rank > 0 ? *shape : (rngd_shape){1, {rngd_sampler_default_count(sampler)}};
    return RNGD_OK;
}

/* ---- Special functions */

rngd_status rngd_function_shape(const rngd_function *function, const rngd_shape *const arguments[],
                                rngd_shape *result, rngd_error **error)
{
    const size_t parts = rngd_function_results(function);
    char these[RNGD_SHAPE_TEXT_MAX], those[RNGD_SHAPE_TEXT_MAX];
    const rngd_shape *first = NULL;
    const char *name, *first_name = NULL;

    for (size_t i = 0; (name = rngd_function_argument_at(function, i)); i++) {
        rngd_status status = check_rank(name, arguments[i], RNGD_AXES_MAX - (parts > 1), error);
        if (status != RNGD_OK)
            return status;
        if (arguments[i]->rank == 0)
            continue;
        if (!first) {
            first = arguments[i];
            first_name = name;
        }
        if (!are_alike(first, arguments[i]))
            return fail(error, RNGD_ESHAPE, name,
                        "%s has shape [%s], but %s has [%s]; they must be alike, or one a number",
                        name, rngd_shape_format(arguments[i], these), first_name,
                        rngd_shape_format(first, those));
    }

    *result = first ? *first : (rngd_shape){1, {1}};
    if (parts > 1)
        result->axes[result->rank++] = parts;
    return RNGD_OK;
}
