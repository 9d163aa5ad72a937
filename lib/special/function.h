/* The descriptor of a special function, and the order of each back end's table. */
#ifndef RNGD_SPECIAL_FUNCTION_H
#define RNGD_SPECIAL_FUNCTION_H

#include "rngd.h"
#include "special/function_list.h"

/* Fills out from the first argument, x, and the second, y. A function of one is given x twice. */
typedef void sf_kernel(double *out, const double *x, const double *y, size_t count);
typedef void sf_kernel_f32(float *out, const float *x, const float *y, size_t count);

struct sf_argument {
    const char *name;
    double example_low, example_high;
};

struct rngd_function {
    const char *name;
    const char *summary;
    const char *domain;
    struct sf_argument arguments[RNGD_ARGUMENTS_MAX];
    unsigned ulps;
    size_t results;
    sf_kernel *kernel;
    sf_kernel_f32 *kernel_f32;
};

#define SF_ROW_NAME(name) SF_ROW_##name,
enum sf_row {
    SF_EACH(SF_ROW_NAME) SF_ROWS
};

#endif
