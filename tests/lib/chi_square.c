#include "lib/chi_square.h"

#include <math.h>

#include "support/suite.h"

double chi_square_score(double statistic, size_t freedom)
{
    /* Wilson and Hilferty: the cube root is close to normal. */
    double variance = 2 / (9 * (double)freedom);
    return (cbrt(statistic / (double)freedom) - 1 + variance) / sqrt(variance);
}

void assert_chi_square(double statistic, size_t freedom, const char *what)
{
    ck_assert_msg(chi_square_score(statistic, freedom) < 5.2,
                  "%s: chi-square %g with %zu degrees of freedom", what, statistic, freedom);
}

void assert_even(const size_t *counts, size_t cells, size_t total, const char *what)
{
    double expected = (double)total / (double)cells, statistic = 0;
    for (size_t i = 0; i < cells; i++)
        statistic += pow((double)counts[i] - expected, 2) / expected;
    assert_chi_square(statistic, cells - 1, what);
}
