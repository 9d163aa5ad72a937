/* The catalogue of special functions, bound to one back end's kernels. */
#include "special/kernel.h"

#define ROW(id, bound, doubles, about, where, ...)                                      \
    [SF_ROW_##id] = &(const struct rngd_function)                                       \
    {                                                                                   \
        .name = #id, .summary = (about), .domain = (where), .arguments = {__VA_ARGS__}, \
        .ulps = (bound), .results = (doubles), .kernel = PER_BACKEND(sf_##id),          \
        .kernel_f32 = PER_BACKEND(sf_f32_##id)                                          \
    }

#define ALL_X "every x"
#define OFF_POLES "every x but 0, -1, -2, ..."

const struct rngd_function *const PER_BACKEND(functions)[SF_ROWS + 1] = {
    ROW(erf, 2, 1, "The error function", ALL_X, {"x", -3, 3}),
    ROW(erfc, 3, 1, "The complementary error function, 1 - erf(x)", ALL_X, {"x", -3, 6}),
    ROW(erfcx, 3, 1, "The scaled complementary error function, exp(x^2) erfc(x)", ALL_X,
        {"x", 0, 10}),
    ROW(erfinv, 2, 1, "The inverse of erf", "-1 <= x <= 1", {"x", -0.999, 0.999}),
    ROW(erfcinv, 3, 1, "The inverse of erfc", "0 <= x <= 2", {"x", 0.001, 1.999}),
    ROW(ndtr, 3, 1, "The standard normal distribution function", ALL_X, {"x", -5, 5}),
    ROW(log_ndtr, 3, 1, "The logarithm of ndtr", ALL_X, {"x", -10, 5}),
    ROW(ndtri, 2, 1, "The standard normal quantile, the inverse of ndtr", "0 <= x <= 1",
        {"x", 0.001, 0.999}),
    ROW(i0, 3, 1, "The modified Bessel function of the first kind, order 0", ALL_X, {"x", -5, 5}),
    ROW(i1, 3, 1, "The modified Bessel function of the first kind, order 1", ALL_X, {"x", -5, 5}),
    ROW(i0e, 3, 1, "The scaled Bessel function exp(-|x|) i0(x)", ALL_X, {"x", -20, 20}),
    ROW(i1e, 3, 1, "The scaled Bessel function exp(-|x|) i1(x)", ALL_X, {"x", -20, 20}),
    ROW(gamma, 4, 1, "The gamma function, (x - 1)!", OFF_POLES, {"x", 0.1, 5}),
    ROW(lgamma, 4, 1, "The logarithm of |gamma(x)|", OFF_POLES, {"x", 0.1, 10}),
    ROW(digamma, 4, 1, "The derivative of lgamma", OFF_POLES, {"x", 0.2, 10}),
    ROW(stirlerr, 4, 1, "The error of Stirling's formula, ln x! - ln(sqrt(2 pi x) (x / e)^x)",
        "x >= 0", {"x", 0.5, 20}),
    ROW(sinc, 2, 1, "The normalized sinc, sin(pi x) / (pi x)", ALL_X, {"x", -5, 5}),
    ROW(spherical_bessel_j0, 2, 1, "The spherical Bessel function of order 0, sin(x) / x", ALL_X,
        {"x", -20, 20}),
    ROW(log1p, 2, 1, "ln(1 + x), accurate for small x", "x >= -1", {"x", -0.9, 3}),
    ROW(entr, 2, 1, "The entropy term -x ln x", "x >= 0", {"x", 0, 1}),
    ROW(xlog1py, 2, 1, "x ln(1 + y), and 0 where x is 0", "y >= -1, or x = 0", {"x", 2, 2},
        {"y", -0.9, 3}),
    ROW(polygamma, 8, 1, "The nth derivative of digamma", "whole n >= 0, and " OFF_POLES,
        {"n", 1, 1}, {"x", 0.5, 10}),
    ROW(zeta, 4, 1, "The Hurwitz zeta function, the sum of (q + k)^-x for k = 0, 1, 2, ...",
        "x > 1, and q > 0; for whole x, every q but 0, -1, -2, ...", {"x", 1.5, 10}, {"q", 1, 1}),
    ROW(csinc, 8, 2, "sinc of the complex number re + i im", "finite re and im", {"re", -5, 5},
        {"im", 0.5, 0.5}),
};
