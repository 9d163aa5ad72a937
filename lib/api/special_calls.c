/* The public calls: each finds its row in the current back end's table. */
#include <stdbool.h>

#include "api/backend.h"
#include "base/float_mode.h"
#include "special/function.h"

__attribute__((noinline)) static void evaluate_in_standard_mode(sf_kernel *kernel, double *out,
                                                                const double *x, const double *y,
                                                                size_t count)
{
    float_mode callers = float_mode_enter();
    kernel(out, x, y, count);
    float_mode_leave(callers);
}

/* The usual way ends in a plain jump, which a call for one value notices. */
static inline void evaluate(const rngd_function *function, double *out, const double *x,
                            const double *y, size_t count)
{
    if (float_mode_read() == FLOAT_MODE_STANDARD)
        function->kernel(out, x, y, count);
    else
        evaluate_in_standard_mode(function->kernel, out, x, y, count);
}

static inline void run(enum sf_row row, double *out, const double *x, const double *y, size_t count)
{
    evaluate(backend_for_count(count)->functions[row], out, x, y, count);
}

static void evaluate_f32(const rngd_function *function, float *out, const float *x, const float *y,
                         size_t count)
{
    float_mode callers = float_mode_enter();
    function->kernel_f32(out, x, y, count);
    float_mode_leave(callers);
}

static inline void run_f32(enum sf_row row, float *out, const float *x, const float *y,
                           size_t count)
{
    evaluate_f32(backend_for_count(count)->functions[row], out, x, y, count);
}

#define DEFINE_UNARY_CALLS(name)                                          \
    void rngd_sf_##name##_f64(double *out, const double *x, size_t count) \
    {                                                                     \
        run(SF_ROW_##name, out, x, x, count);                             \
    }                                                                     \
    void rngd_sf_##name##_f32(float *out, const float *x, size_t count)   \
    {                                                                     \
        run_f32(SF_ROW_##name, out, x, x, count);                         \
    }
SF_EACH_UNARY(DEFINE_UNARY_CALLS)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declared
#define DEFINE_BINARY_CALLS(name, x, y)                                                    \
    void rngd_sf_##name##_f64(double *out, const double *x, const double *y, size_t count) \
    {                                                                                      \
        run(SF_ROW_##name, out, x, y, count);                                              \
    }                                                                                      \
    void rngd_sf_##name##_f32(float *out, const float *x, const float *y, size_t count)    \
    {                                                                                      \
        run_f32(SF_ROW_##name, out, x, y, count);                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_BINARY_CALLS(xlog1py, x, y)
DEFINE_BINARY_CALLS(polygamma, n, x)
DEFINE_BINARY_CALLS(zeta, x, q)
DEFINE_BINARY_CALLS(csinc, re, im)

const rngd_function *rngd_function_at(size_t index)
{
    return index < SF_ROWS ? backend_current()->functions[index] : NULL;
}

const char *rngd_function_name(const rngd_function *function)
{
    return function->name;
}

const char *rngd_function_summary(const rngd_function *function)
{
    return function->summary;
}

const char *rngd_function_argument_at(const rngd_function *function, size_t index)
{
    return index < RNGD_ARGUMENTS_MAX ? function->arguments[index].name : NULL;
}

const char *rngd_function_domain(const rngd_function *function)
{
    return function->domain;
}

unsigned rngd_function_ulps(const rngd_function *function)
{
    return function->ulps;
}

size_t rngd_function_results(const rngd_function *function)
{
    return function->results;
}

void rngd_function_example(const rngd_function *function, size_t argument, double *low,
                           double *high)
{
    bool exists = rngd_function_argument_at(function, argument) != NULL;

    *low = exists ? function->arguments[argument].example_low : 0;
    *high = exists ? function->arguments[argument].example_high : 0;
}

void rngd_function_apply(const rngd_function *function, double *out,
                         const double *const arguments[], size_t count)
{
    evaluate(function, out, arguments[0], arguments[function->arguments[1].name ? 1 : 0], count);
}

void rngd_function_apply_f32(const rngd_function *function, float *out,
                             const float *const arguments[], size_t count)
{
    evaluate_f32(function, out, arguments[0], arguments[function->arguments[1].name ? 1 : 0],
                 count);
}
