/* Numbers as people write them, with either decimal mark. */
#ifndef RNGD_CLIENT_NUMERALS_H
#define RNGD_CLIENT_NUMERALS_H

#include "support.h"

/* Whether it is a number, or was meant as one: "0,5" and "NA" are, "x1" is not. */
bool numeral_is_meant(const char *cell);

/* The decimal mark that it proves, '.' or ','; 0 if it has none, or reads either way, as 1,234. */
char numeral_mark(const char *cell);

/* Whether it could be the whole part of a number with a decimal comma, as -12 and 1.234 could. */
bool numeral_may_precede_comma(const char *cell);

/* Adds it with a decimal point and no grouping. False if it is no number under that mark. */
bool numeral_add(struct buffer *out, const char *cell, char mark);

#endif
