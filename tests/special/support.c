#include "special/support.h"

#include <float.h>
#include <math.h>
#include <string.h>

const rngd_function *function_named(const char *name)
{
    const rngd_function *function;

    for (size_t i = 0; (function = rngd_function_at(i)); i++)
        if (strcmp(rngd_function_name(function), name) == 0)
            break;
    require(function, "no function is named %s", name);
    return function;
}

size_t arity_of(const rngd_function *function)
{
    size_t arity = 0;

    while (rngd_function_argument_at(function, arity))
        arity++;
    return arity;
}

double evaluate(const char *name, double x, double y)
{
    double out[2];

    rngd_function_apply(function_named(name), out, (const double *[])IN_TURN(&x, &y), 1);
    return out[0];
}

double ulps_apart(double got, double want, double scale)
{
    if (got == want || (isnan(got) && isnan(want)))
        return 0;
    if (!isfinite(got) || !isfinite(want))
        return INFINITY;
    double size = fmax(fmax(fabs(want), scale), DBL_MIN);
    return fabs(got - want) / ldexp(DBL_EPSILON, ilogb(size));
}

bool same_bits(double a, double b)
{
    uint64_t a_bits, b_bits;

    memcpy(&a_bits, &a, sizeof a);
    memcpy(&b_bits, &b, sizeof b);
    return a_bits == b_bits;
}

double random_magnitude(int low, int high)
{
    int exponent = low + (int)test_random_below((uint64_t)(high - low));
    return ldexp(test_random_between(1, 2), exponent) * (test_random() & 1 ? -1 : 1);
}

static const double specials[] = {0.0,       -0.0,         1,       -1,      2,        0.5,
                                  -0.5,      DBL_TRUE_MIN, DBL_MIN, DBL_MAX, -DBL_MAX, INFINITY,
                                  -INFINITY, NAN,          -NAN};

double any_argument(void)
{
    uint64_t bits = test_random();
    double value;

    switch (test_random_below(7)) {
    case 0:
        memcpy(&value, &bits, sizeof value);
        return value;
    case 1:
        bits |= UINT64_C(0x7ff) << 52; /* NaN with a payload, signalling or quiet */
        memcpy(&value, &bits, sizeof value);
        return value;
    case 2:
        return specials[bits % COUNT_OF(specials)];
    case 3:
        return (double)(bits % 300) - 20;
    case 4:
        return random_magnitude(-12, 12);
    default:
        return test_random_between(-3, 6);
    }
}

float any_float_argument(void)
{
    static const float extremes[] = {FLT_TRUE_MIN, FLT_MIN, FLT_MAX, -FLT_MAX};
    uint32_t bits = (uint32_t)test_random();
    float value;

    switch (test_random_below(16)) {
    case 0:
        return extremes[bits % COUNT_OF(extremes)];
    case 1:
    case 2:
    case 3:
        memcpy(&value, &bits, sizeof value);
        return value;
    default:
        return (float)any_argument();
    }
}

uint32_t float_bits(float x)
{
    uint32_t bits;

    memcpy(&bits, &x, sizeof bits);
    return bits;
}

void flush_subnormals(void)
{
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | UINT64_C(1) << 24));
#endif
}
