/* Numbers as people write them, with either decimal mark. */
#ifndef RNGD_TABLE_NUMERALS_H
#define RNGD_TABLE_NUMERALS_H

#include <stdbool.h>

#define DIGITS "0123456789"

/* Empty, or R's NA. */
bool numeral_is_missing(const char *cell);

/* Any program's word for no value: NaN, NA, null and the like. */
bool numeral_is_absence(const char *cell);

/* Whether it is a number, or stands for one: "0,5", "NA" and "<LOD" do, "x1" and "" do not. */
bool numeral_is_meant(const char *cell);

/* Its value if it is plain digits, and otherwise -1. */
long numeral_whole(const char *cell);

/* The decimal mark that it proves, '.' or ','; 0 if it has none, or reads either way, as 1,234. */
char numeral_mark(const char *cell);

/* Whether they could be the two sides of one number's decimal comma, as -1.234 and 5 could. */
bool numeral_may_join(const char *left, const char *right);

/* Copies it for strtod(), with a decimal point and no grouping. False if that would pass a fault.
 */
bool numeral_clean(char *out, const char *cell, char mark);

#endif
