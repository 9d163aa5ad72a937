/*
 * Piecewise polynomials, which let lanes far apart share one branch-free path.
 *
 * Rounding x + offset to a few leading bits gives a node and its row, so pieces widen in step with
 * their distance from -offset. A row is a polynomial of degree 10 in x - node whose constant term
 * has two parts. The other terms come to about a sixteenth of it at most, so their roundings leave
 * the result about three bits better than a double.
 */
#ifndef RNGD_SPECIAL_PIECES_H
#define RNGD_SPECIAL_PIECES_H

#include "special/dd.h"

#define PIECE_WIDTH 12

struct pieces {
    const double (*rows)[PIECE_WIDTH];
    int64_t count;
    uint64_t first; /* the leading bits that choose row 0 */
    unsigned shift; /* how many bits are rounded away */
    double offset;
    double low, high; /* the closed range covered */
};

struct place {
    vu64 row;
    vf64 from_node;
};

SIMD_INLINE vi64 pieces_cover(const struct pieces *pieces, vf64 x)
{
    return WHERE(x >= pieces->low) & WHERE(x <= pieces->high);
}

/* Any x is safe: one that is not covered gets a row of the table, and a meaningless value. */
SIMD_INLINE struct place pieces_locate(const struct pieces *pieces, vf64 x)
{
    bool shifted = pieces->offset != 0;
    vu64 bits = (vu64)(shifted ? x + pieces->offset : x);
    vu64 leading = (bits + (UINT64_C(1) << (pieces->shift - 1))) >> pieces->shift;
    vf64 node = (vf64)(leading << pieces->shift) - pieces->offset;
    vu64 row = (leading - pieces->first) & INT32_MAX;

    return (struct place){row & (vu64)((vi64)row < pieces->count), x - node};
}

SIMD_INLINE struct dd pieces_evaluate(const struct pieces *pieces, struct place place)
{
    struct rows rows = rows_at(pieces->rows, place.row, PIECE_WIDTH);
    vf64 t = place.from_node;
    vf64 square = t * t;
    vf64 odd, even, next_odd, next_even;
    struct dd constant;

    load_columns(rows, PIECE_WIDTH - 2, &odd, &even);
#pragma GCC unroll 4
    for (size_t column = PIECE_WIDTH - 4; column > 0; column -= 2) {
        load_columns(rows, column, &next_odd, &next_even);
        odd = f64_fma(odd, square, next_odd);
        even = f64_fma(even, square, next_even);
    }
    load_columns(rows, 0, &constant.hi, &constant.lo);
    return (struct dd){constant.hi, f64_fma(odd, t, f64_fma(even, square, constant.lo))};
}

SIMD_INLINE struct dd pieces_at(const struct pieces *pieces, vf64 x)
{
    return pieces_evaluate(pieces, pieces_locate(pieces, x));
}

/* x must be normalized. */
SIMD_INLINE struct dd pieces_at_dd(const struct pieces *pieces, struct dd x)
{
    struct place place = pieces_locate(pieces, x.hi);
    place.from_node += x.lo;
    return pieces_evaluate(pieces, place);
}

#endif
