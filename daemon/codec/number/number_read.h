/*
 * Decimal text to numbers, in any locale. Each call returns NULL, or else the reason for refusing,
 * in words that follow the quoted text: "is not a number".
 */
#ifndef RNGD_NUMBER_READ_H
#define RNGD_NUMBER_READ_H

#include <stdint.h>

#include "base/text.h"

/* Correctly rounded. Also reads NaN, Inf and Infinity, in any case. */
const char *read_real(struct span text, double *value);

/* Exact, in any spelling of a whole number (1e6, 100.0), though above 2^53 only as plain digits. */
const char *read_unsigned(struct span text, uint64_t *value);
const char *read_signed(struct span text, int64_t *value);

#endif
