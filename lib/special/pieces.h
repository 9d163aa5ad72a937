/*
 * Piecewise polynomials, which let lanes far apart share one branch-free path.
 *
 * Rounding x + offset to a few leading bits gives a node, so pieces widen in step with their
 * distance from -offset. The last of those bits choose a row: a polynomial of degree 11 in x - node
 * whose constant term has two parts. The other terms come to about a sixteenth of it at most, so
 * their roundings leave the result about three bits better than a double.
 */
#ifndef RNGD_SPECIAL_PIECES_H
#define RNGD_SPECIAL_PIECES_H

#include "generated/special_coefficients.h"
#include "simd/look_up.h"
#include "special/dd.h"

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
    vu64 bits = (vu64)(pieces->offset != 0 ? x + pieces->offset : x);
    vu64 leading = (bits + (UINT64_C(1) << (pieces->shift - 1))) >> pieces->shift;
    vf64 node = (vf64)(leading << pieces->shift) - pieces->offset;

    return (struct place){leading & (pieces->count - 1), x - node};
}

SIMD_INLINE struct rows pieces_rows(const struct pieces *pieces, struct place place)
{
    return rows_at(pieces->rows, place.row, PIECE_WIDTH);
}

SIMD_INLINE struct dd pieces_evaluate(const struct pieces *pieces, struct place place)
{
    struct rows rows = pieces_rows(pieces, place);
    vf64 t = place.from_node;
    vf64 square = t * t;
    vf64 sums[4];

    sum_columns(rows, 3, square * square, sums);
    vf64 small = f64_fma(f64_fma(sums[3], t, sums[2]), square, sums[0]);
    return (struct dd){load_column(rows, PIECE_CONSTANT), f64_fma(sums[1], t, small)};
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
