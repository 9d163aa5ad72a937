/* Numbers to decimal text. Each call returns the end of what it wrote. */
#ifndef RNGD_NUMBER_WRITE_H
#define RNGD_NUMBER_WRITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A number is at most 24 bytes long, but writing one may scribble on this many. */
#define NUMBER_ROOM 48

/*
 * The shortest decimal that reads back as x, and of those the nearest, laid out as Python's repr()
 * does: 1.0, 0.0001, 1e-05, 1e+16. The others are NaN, Infinity and -Infinity.
 */
char *write_real(char *out, double x);

/* The same, with quotes around NaN and the infinities. */
char *write_json_real(char *out, double x);

/* A run of either, each followed by the separator. */
char *write_reals(char *out, const double *values, size_t count, char separator, bool json);

char *write_unsigned(char *out, uint64_t x);
char *write_signed(char *out, int64_t x);

#endif
