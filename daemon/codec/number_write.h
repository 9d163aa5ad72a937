/* Numbers to decimal text. Each call returns the end of what it wrote, and adds no terminator. */
#ifndef RNGD_NUMBER_WRITE_H
#define RNGD_NUMBER_WRITE_H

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

char *write_unsigned(char *out, uint64_t x);
char *write_signed(char *out, int64_t x);

#endif
