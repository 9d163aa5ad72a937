/*
 * Made by tools/samplers/coefficients.py. Constant terms come first. Errors are those of the
 * rounded coefficients in exact arithmetic, at the points fitted.
 */
#ifndef RNGD_GENERATED_SAMPLER_COEFFICIENTS_H
#define RNGD_GENERATED_SAMPLER_COEFFICIENTS_H

#include "simd/simd.h"

#define QUANTILE_CENTRAL_EDGE 0.453125
#define QUANTILE_TAIL_ORIGIN 2.375
#define LN2_HIGH 0x1.62e42fefa39efp-1
#define LN2_LOW 0x1.abc9e3b39803fp-56
#define INVERSE_LN2 0x1.71547652b82fep+0
#define INVERSE_SQRT_2PI 0x1.9884533d43651p-2
#define HALF_PI_HIGH 0x1.921fb54442d18p+0
#define HALF_PI_LOW 0x1.1a62633145c07p-54
#define INVERSE_HALF_PI 0x1.45f306dc9c883p-1

/* (2 atanh s - 2s) / s^3 in s^2, on [0, 0.0295]. Relative error 4.8e-16. */
SIMD_TABLE double ATANH_REST[] = {
    0x1.5555555555558p-1, 0x1.99999999951bbp-2, 0x1.2492492e11112p-2, 0x1.c71c62bdcfd88p-3,
    0x1.7462bfc50ee50p-3, 0x1.39fcf4bf6556bp-3, 0x1.2b69a1b6c034dp-3,
};

/* ln(1 + f) / f, on [-0.293, 0.4143]. Relative error 1.8e-07. */
SIMD_TABLE float LOG_F32[] = {
    0x1.fffffep-1F, -0x1.00007ap-1F, 0x1.5559d8p-2F, -0x1.ff61e2p-3F,
    0x1.978eb2p-3F, -0x1.615140p-3F, 0x1.4c3bcep-3F, -0x1.9dd674p-4F,
};

/* (e^r - 1 - r) / r^2, on [-0.3466, 0.3466]. Relative error 6.1e-18. */
SIMD_TABLE double EXP_REST[] = {
    0x1.0000000000000p-1,  0x1.5555555555557p-3,  0x1.555555555554ep-5,  0x1.11111111100ecp-7,
    0x1.6c16c16c1a0acp-10, 0x1.a01a01abe059ap-13, 0x1.a01a01904ee99p-16, 0x1.71de0246f8274p-19,
    0x1.27e51105c6342p-22, 0x1.af4dc19b15e4bp-26, 0x1.1f19b0b13cfc5p-29,
};

/* (sin r - r) / r^3 in r^2, on [0, 0.617]. Relative error 5.7e-17. */
SIMD_TABLE double SIN_REST[] = {
    -0x1.5555555555555p-3,  0x1.1111111111110p-7,  -0x1.a01a01a019928p-13, 0x1.71de3a545ed67p-19,
    -0x1.ae64540fff6e1p-26, 0x1.61217d041ad2ep-33, -0x1.ab16b70ff0240p-41,
};

/* (cos r - 1) / r^2 in r^2, on [0, 0.617]. Relative error 2.3e-18. */
SIMD_TABLE double COS_REST[] = {
    -0x1.0000000000000p-1,  0x1.5555555555551p-5,  -0x1.6c16c16c15d42p-10, 0x1.a01a019ddb3e1p-16,
    -0x1.27e4f8dff1789p-22, 0x1.1eea7bbc4116dp-29, -0x1.8ff7f806bd0a0p-37,
};

/* The normal quantile of 1/2 + q, over q, in EDGE^2 - q^2, on [0, 0.2053]. Relative error 1.1e-16.
 */
SIMD_TABLE double QUANTILE_CENTRAL_P[] = {
    0x1.d96c9041859d2p+1,  0x1.e682591a4301ap+7,  0x1.82cdbce340321p+12,
    0x1.2d8466692f72dp+16, 0x1.e385d297dbbe2p+18, 0x1.8085eed13fa44p+20,
    0x1.0d6221d49585ep+21, 0x1.fc0a824758dadp+19, 0x1.1d1501a8470e6p+16,
};
SIMD_TABLE double QUANTILE_CENTRAL_Q[] = {
    0x1.0000000000000p+0,  0x1.183918271bf6dp+6,  0x1.e1737fa1e8b81p+10,
    0x1.9d9fa9db6577dp+14, 0x1.78297c1404ddfp+17, 0x1.6291096c927f6p+19,
    0x1.3d2d3374a896ep+20, 0x1.bc832a11dd6b8p+19, 0x1.31d422f9e148ap+17,
};

/* The normal quantile of 1/2 + q, over q, in EDGE^2 - q^2, on [0, 0.2053]. Relative error 7.2e-08.
 */
SIMD_TABLE float QUANTILE_CENTRAL_F32_P[] = {
    0x1.d96c8ep+1F, 0x1.6fd706p+6F, 0x1.076d60p+9F, 0x1.db94bep+8F, -0x1.4cb830p+6F,
};
SIMD_TABLE float QUANTILE_CENTRAL_F32_Q[] = {
    0x1.000000p+0F,
    0x1.d266a8p+4F,
    0x1.b73f8cp+7F,
    0x1.72a7c0p+8F,
};

/* s - z, where exp(-s^2 / 2) lies above z, in s - ORIGIN, on [0, 16.62]. Relative error 1.3e-16. */
SIMD_TABLE double QUANTILE_TAIL_P[] = {
    0x1.a22d691aa75c6p-1,  0x1.03ddb8d21947fp+0,  0x1.02c428f0e9517p-1,  0x1.0bdd59c1aa987p-3,
    0x1.3668bf9c1e8a8p-6,  0x1.8bcd817be9e34p-10, 0x1.faae12ce388cfp-15, 0x1.113d1388394adp-20,
    0x1.5810cadf2afc4p-28, 0x1.2858673406da9p-40,
};
SIMD_TABLE double QUANTILE_TAIL_Q[] = {
    0x1.0000000000000p+0,  0x1.7b1e92c460075p+0,  0x1.cea5709438733p-1,  0x1.2ed708e91bbe8p-2,
    0x1.ced9c2f881b3cp-5,  0x1.a1f4ad7f0e1adp-8,  0x1.aa291a5fc70efp-12, 0x1.b9751a7859aa0p-17,
    0x1.7fa90e6649d0bp-23, 0x1.721ce3d91cdfep-31,
};

/* s - z, where exp(-s^2 / 2) lies above z, in s - ORIGIN, on [0, 4.5]. Relative error 5.2e-08. */
SIMD_TABLE float QUANTILE_TAIL_F32_P[] = {
    0x1.a22d68p-1F,
    0x1.5eb78ap-2F,
    0x1.c9e504p-6F,
    0x1.ae8cd0p-14F,
};
SIMD_TABLE float QUANTILE_TAIL_F32_Q[] = {
    0x1.000000p+0F,
    0x1.5099d2p-1F,
    0x1.f7ac4ap-4F,
    0x1.74220ap-8F,
};

/* Mills' ratio R(x), on [0, 24]. Relative error 9.8e-16. */
SIMD_TABLE double MILLS_P[] = {
    0x1.40d931ff6270cp+0, 0x1.c5074e46195f1p+0,  0x1.3c3842e12f685p+0,
    0x1.154d40dd6ff42p-1, 0x1.4a88e06542566p-3,  0x1.1131b4d7261a1p-5,
    0x1.324c345a5f1f3p-8, 0x1.acd9ba71f2cafp-12, 0x1.23603430ac72ep-16,
};
SIMD_TABLE double MILLS_Q[] = {
    0x1.0000000000000p+0,  0x1.1adc88c3c82f4p+1,  0x1.1fd81f6eae86fp+1, 0x1.632f5d94be0abp+0,
    0x1.25f5409455c71p-1,  0x1.54090696a9201p-3,  0x1.148b691a09f37p-5, 0x1.336f9464b15e0p-8,
    0x1.acd9ba7c4fab7p-12, 0x1.2360342f80c2ap-16,
};

/* x R(x) in 1 / x^2, on [0, 0.003906]. Relative error 2.2e-16. */
SIMD_TABLE double MILLS_FAR[] = {
    0x1.ffffffffffffep-1, -0x1.fffffffff5d18p-1, 0x1.7fffffd6f1a0dp+1,  -0x1.dfffc1cde6373p+3,
    0x1.a3e97b8c65babp+6, -0x1.d4481de406f8cp+9, 0x1.11a86885e3ae5p+13,
};

/* ln x! less Stirling's formula, for x = 1, 2, ... */
SIMD_TABLE double STIRLING_SMALL[] = {
    0x1.4c071bcda0a5bp-4, 0x1.52a9b923ea649p-5, 0x1.c579a268d80b3p-6, 0x1.54a2662fd78a9p-6,
    0x1.10b4e513fcbedp-6, 0x1.c6b167bebdf36p-7, 0x1.85d4d612e4a86p-7, 0x1.552805e7b3076p-7,
    0x1.2f4871b12ab64p-7, 0x1.10f9d4c0743a7p-7, 0x1.f0593088014f8p-8, 0x1.c7018733aa9c6p-8,
    0x1.a40514700f36cp-8, 0x1.86076c002d4a7p-8, 0x1.6c08f6f194a10p-8,
};

/* x times the same for larger x, in 1 / x^2: Stirling's series. */
SIMD_TABLE double STIRLING_SERIES[] = {
    0x1.5555555555555p-4,   -0x1.6c16c16c16c17p-9, 0x1.a01a01a01a01ap-11,
    -0x1.3813813813814p-11, 0x1.b951e2b18ff23p-11,
};

#endif
