/* Made by tools/engines/tables.py. */
#ifndef RNGD_GENERATED_SOBOL_TABLE_H
#define RNGD_GENERATED_SOBOL_TABLE_H

#include <stdint.h>

enum {
    SOBOL_DIMENSIONS_MAX = 20000,
    SOBOL_DEGREE_BITS = 5,
};

/*
 * Joe and Kuo's direction numbers (new-joe-kuo-6.21201), as a string of bits, lowest first, and
 * then a spare word. Each dimension from 1 on has:
 *
 *     5 bits       the degree s of its polynomial
 *     s - 1 bits   the polynomial, less its top and bottom terms
 *     j bits       the odd number m[j], less its lowest bit, for j = 0..s-1
 */
extern const uint64_t sobol_table[];

#endif
