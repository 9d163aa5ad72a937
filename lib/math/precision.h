/*
 * Other libraries' formulas, written once for float and double.
 *
 * Values stay doubles, and rounded() follows each step that the library takes in its own type. For
 * + - * / and sqrt of floats, that gives just what float arithmetic would, since a double has over
 * twice the digits. For log, sin and cos it nearly always gives the correctly rounded float.
 */
#ifndef RNGD_MATH_PRECISION_H
#define RNGD_MATH_PRECISION_H

#include "simd/simd.h"

SIMD_INLINE vf64 rounded(vf64 x, bool single)
{
    return single ? as_float(x) : x;
}

#endif
