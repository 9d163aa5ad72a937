/* What the tests of the special functions share. */
#ifndef RNGD_TESTS_SPECIAL_SUPPORT_H
#define RNGD_TESTS_SPECIAL_SUPPORT_H

#include "rngd.h"
#include "support/suite.h"

/* The current back end's function of that name, or fails the test. */
const rngd_function *function_named(const char *name);

size_t arity_of(const rngd_function *function);

/* One real value. The arguments are x and y in turn. */
double evaluate(const char *name, double x, double y);

/* |got - want| in ulps of the larger of |want| and scale; infinite if only one of them is NaN. */
double ulps_apart(double got, double want, double scale);

bool same_bits(double a, double b);

/* Of either sign, and uniform in the exponent between 2^low and 2^high. */
double random_magnitude(int low, int high);

/* Mixes every path of every function into each vector. */
double any_argument(void);
float any_float_argument(void);

uint32_t float_bits(float x);

/* Sets the modes that flush subnormal arguments and results to zero. */
void flush_subnormals(void);

#endif
