/* Made by tools/special/make_float32_coefficients.py. Do not edit. */
#ifndef RNGD_GENERATED_SPECIAL_COEFFICIENTS_F32_H
#define RNGD_GENERATED_SPECIAL_COEFFICIENTS_F32_H

#include "generated/special_tables_f32.h"

/* A piecewise polynomial, as special/pieces_f32.h reads it. */
struct pieces_f32 {
    const struct f32_table *table; /* a row has the constant term in two parts, then the others */
    unsigned degree;
    unsigned shift; /* how many bits are rounded away */
    float offset;
    float low, high; /* the closed range covered */
};

/* ln 2 / 32 in two parts, then its inverse */
SIMD_TABLE float exp_step_f32[] = {0x1.62e430p-6F, -0x1.05c610p-34F, 0x1.715476p+5F};

/* (exp r - 1 - r) / r^2; relative error 5.0e-06 */
SIMD_TABLE float exp_series_f32[] = {0x1.000054p-1F, 0x1.55559ap-3F};

/* ln 2, its first part a multiple of 2^-16 */
SIMD_TABLE float short_ln2_parts_f32[] = {0x1.62e400p-1F, 0x1.7f7d1cp-20F};

/* (ln(1 + r) - r) / r^2; relative error 2.2e-08 */
SIMD_TABLE float log_series_f32[] = {-0x1.000000p-1F, 0x1.555554p-2F, -0x1.001fdep-2F,
                                     0x1.99d03ap-3F};

/* erf(x) / x */
SIMD_TABLE struct pieces_f32 erf_pieces_f32 = {.table = &sf_erf_table_f32,
                                               .degree = 5,
                                               .shift = 18,
                                               .offset = 8.0F,
                                               .low = 0.0F,
                                               .high = 4.5F};

/* erfcx x */
SIMD_TABLE struct pieces_f32 erfcx_pieces_f32 = {.table = &sf_erfcx_table_f32,
                                                 .degree = 6,
                                                 .shift = 21,
                                                 .offset = 1.0F,
                                                 .low = 0.0F,
                                                 .high = 238.0F};

/* erfcx x */
SIMD_TABLE struct pieces_f32 erfc_pieces_f32 = {.table = &sf_erfc_table_f32,
                                                .degree = 5,
                                                .shift = 20,
                                                .offset = 1.0F,
                                                .low = 0.0F,
                                                .high = 10.25F};

/* ndtr(-x) exp(x^2 / 2) */
SIMD_TABLE struct pieces_f32 ndtr_pieces_f32 = {.table = &sf_ndtr_table_f32,
                                                .degree = 5,
                                                .shift = 20,
                                                .offset = 1.0F,
                                                .low = 0.0F,
                                                .high = 14.375F};

/* ln ndtr(-x), then exp(x^2 / 2) ln ndtr x */
SIMD_TABLE struct pieces_f32 log_ndtr_pieces_f32 = {.table = &sf_log_ndtr_table_f32,
                                                    .degree = 6,
                                                    .shift = 21,
                                                    .offset = 1.0F,
                                                    .low = 0.0F,
                                                    .high = 13.875F};

/* erfinv(1 - q) / (1 - q) */
SIMD_TABLE struct pieces_f32 erfinv_pieces_f32 = {.table = &sf_erfinv_table_f32,
                                                  .degree = 5,
                                                  .shift = 21,
                                                  .offset = 0.0F,
                                                  .low = 0.00439453125F,
                                                  .high = 1.0F};

/* -ndtri(q / 2) / (1 - q) */
SIMD_TABLE struct pieces_f32 ndtri_pieces_f32 = {.table = &sf_ndtri_table_f32,
                                                 .degree = 5,
                                                 .shift = 21,
                                                 .offset = 0.0F,
                                                 .low = 0.00439453125F,
                                                 .high = 1.0F};

/* i0e x */
SIMD_TABLE struct pieces_f32 i0e_pieces_f32 = {.table = &sf_i0e_table_f32,
                                               .degree = 6,
                                               .shift = 21,
                                               .offset = 0.5F,
                                               .low = 0.0F,
                                               .high = 118.0F};

/* i1e(x) / x */
SIMD_TABLE struct pieces_f32 i1e_pieces_f32 = {.table = &sf_i1e_table_f32,
                                               .degree = 6,
                                               .shift = 21,
                                               .offset = 0.5F,
                                               .low = 0.0F,
                                               .high = 118.0F};

/* The positive zero of digamma */
SIMD_TABLE float digamma_root_parts_f32[] = {0x1.762d86p+0F, 0x1.ab5f20p-27F};

/* 1 / 12 */
SIMD_TABLE float twelfth_parts_f32[] = {0x1.555556p-4F, -0x1.555556p-29F};

/* ln sqrt(2 pi) */
SIMD_TABLE float log_sqrt_2pi_f32[] = {0x1.d67f1cp-1F};

/* ln gamma x - (x - 1/2) ln x + x */
SIMD_TABLE struct pieces_f32 gamma_pieces_f32 = {.table = &sf_gamma_table_f32,
                                                 .degree = 5,
                                                 .shift = 21,
                                                 .offset = 0.0F,
                                                 .low = 0.25F,
                                                 .high = 35.5F};

/* lgamma(x) / ((x - 1)(x - 2)) */
SIMD_TABLE struct pieces_f32 lgamma_pieces_f32 = {.table = &sf_lgamma_table_f32,
                                                  .degree = 6,
                                                  .shift = 21,
                                                  .offset = 0.0F,
                                                  .low = 0.1171875F,
                                                  .high = 29.5F};

/* digamma(x) / (x - root) */
SIMD_TABLE struct pieces_f32 digamma_pieces_f32 = {.table = &sf_digamma_table_f32,
                                                   .degree = 6,
                                                   .shift = 21,
                                                   .offset = 0.0F,
                                                   .low = 0.1171875F,
                                                   .high = 29.5F};

/* stirlerr x */
SIMD_TABLE struct pieces_f32 stirlerr_pieces_f32 = {.table = &sf_stirlerr_table_f32,
                                                    .degree = 6,
                                                    .shift = 21,
                                                    .offset = 0.0F,
                                                    .low = 0.1171875F,
                                                    .high = 29.5F};

/* pi in three parts, then its inverse */
SIMD_TABLE float pi_parts_f32[] = {0x1.921fb6p+1F, -0x1.777a5cp-24F, -0x1.ee59dap-49F,
                                   0x1.45f306p-2F};

/* sinc r */
SIMD_TABLE struct pieces_f32 sinc_pieces_f32 = {.table = &sf_sinc_table_f32,
                                                .degree = 4,
                                                .shift = 18,
                                                .offset = 1.0F,
                                                .low = 0.0F,
                                                .high = 0.5F};

/* sin(r) / r */
SIMD_TABLE struct pieces_f32 sin_pieces_f32 = {.table = &sf_sin_table_f32,
                                               .degree = 3,
                                               .shift = 18,
                                               .offset = 2.0F,
                                               .low = 0.0F,
                                               .high = 1.625F};

/* 2^r; relative error 5.5e-11 */
SIMD_TABLE double rough_exp2_series[] = {
    0x1.ffffffffa7135p-1, 0x1.62e42fef9cc69p-1,  0x1.ebfbe0aa03df0p-3,  0x1.c6b08da70cce3p-5,
    0x1.3b29d8bb0b97ep-7, 0x1.5d877598350dep-10, 0x1.446c79efd4834p-13, 0x1.00c0e4e15189cp-16};

/* log2((1 + s) / (1 - s)) / s in s^2; relative error 4.3e-12 */
SIMD_TABLE double rough_log2_series[] = {0x1.71547652bee3ap+1, 0x1.ec709d1239480p-1,
                                         0x1.2777807dc7f0ep-1, 0x1.a58d345c7fd67p-2,
                                         0x1.5cef535314c71p-2};

/* sin(pi r) / r in r^2; relative error 7.8e-14 */
SIMD_TABLE double rough_sinpi_series[] = {
    0x1.921fb54442bb4p+1, -0x1.4abbce624ad99p+2, 0x1.466bc66ed3d1cp+1, -0x1.32d2c9b2d1df5p-1,
    0x1.50770f6a5a66bp-4, -0x1.e29b82ab98ea9p-8, 0x1.d53abdeb199c1p-12};

/* cosh(r ln 2) in r^2; relative error 1.3e-14 */
SIMD_TABLE double rough_cosh2_series[] = {0x1.000000000003dp+0, 0x1.ebfbdff8149f2p-3,
                                          0x1.3b2ab72b175eep-7, 0x1.43088e257f341p-13,
                                          0x1.63ef969a64d3cp-20};

/* sinh(r ln 2) / r in r^2; relative error 1.2e-15 */
SIMD_TABLE double rough_sinh2_series[] = {0x1.62e42fefa39f7p-1, 0x1.c6b08d7044119p-5,
                                          0x1.5d87fe908f88ap-10, 0x1.ffcb76789860fp-17,
                                          0x1.b6571de2f2351p-24};

#define PI_OVER_LN2 0x1.22123045b5decp+2

#endif
