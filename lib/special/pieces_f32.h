/*
 * Piecewise polynomials in floats, chosen as in special/pieces.h. A table has 32 rows, which
 * AVX-512 reaches with one permute a column. The terms after the constant come to a fraction of it,
 * so their roundings leave the result a bit or two better than a float.
 */
#ifndef RNGD_SPECIAL_PIECES_F32_H
#define RNGD_SPECIAL_PIECES_F32_H

#include "generated/special_coefficients_f32.h"
#include "special/ff.h"

struct place_f32 {
    vu32 row;
    vf32 from_node;
};

SIMD_INLINE vi32 pieces_cover_f32(const struct pieces_f32 *pieces, vf32 x)
{
    return WHERE32(x >= pieces->low) & WHERE32(x <= pieces->high);
}

/* Any x is safe: one that is not covered gets a row of the table, and a meaningless value. */
SIMD_INLINE struct place_f32 pieces_locate_f32(const struct pieces_f32 *pieces, vf32 x)
{
    vu32 bits = (vu32)(x + (pieces->offset != 0 ? pieces->offset : -0.0F));
    vu32 leading = (bits + (UINT32_C(1) << (pieces->shift - 1))) >> pieces->shift;
    vf32 node = (vf32)(leading << pieces->shift) - pieces->offset;

    return (struct place_f32){leading, x - node};
}

SIMD_INLINE struct ff pieces_evaluate_f32(const struct pieces_f32 *pieces, struct place_f32 place)
{
    vf32 row[F32_TABLE_COLUMNS];
    vf32 sum = {0};

    f32_table_row(pieces->table, place.row, row);
    UNROLLED
    for (unsigned column = F32_TABLE_COLUMNS - 1; column > 0; column--)
        sum = column > pieces->degree ? row[column] : f32_fma(sum, place.from_node, row[column]);
    return (struct ff){row[0], sum};
}

SIMD_INLINE struct ff pieces_at_f32(const struct pieces_f32 *pieces, vf32 x)
{
    return pieces_evaluate_f32(pieces, pieces_locate_f32(pieces, x));
}

/* x.lo must be no more than a rounding error of x.hi. */
SIMD_INLINE struct ff pieces_at_ff(const struct pieces_f32 *pieces, struct ff x)
{
    struct place_f32 place = pieces_locate_f32(pieces, x.hi);
    place.from_node += x.lo;
    return pieces_evaluate_f32(pieces, place);
}

#endif
