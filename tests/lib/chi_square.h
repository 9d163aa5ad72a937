/* Judging counts against what a distribution expects. */
#ifndef RNGD_TESTS_LIB_CHI_SQUARE_H
#define RNGD_TESTS_LIB_CHI_SQUARE_H

#include <stddef.h>

/* A chi-square statistic as a standard normal score. */
double chi_square_score(double statistic, size_t freedom);

/* Fails if a chi-square statistic is beyond what chance gives about once in 10^7 runs. */
void assert_chi_square(double statistic, size_t freedom, const char *what);

/* The same, for `total` values that should fall evenly into the cells. */
void assert_even(const size_t *counts, size_t cells, size_t total, const char *what);

#endif
