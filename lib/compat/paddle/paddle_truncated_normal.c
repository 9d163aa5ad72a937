/* Paddle's CPU kernel of 2022 for the truncated normal, which cuts at two standard deviations. */
#include "base/dtype.h"
#include "compat/methods.h"
#include "compat/paddle/paddle.h"
#include "distributions/truncated_normal.h"
#include "math/log.h"

enum {
    TERMS = 8
};

/* (1 + erf(x / sqrt 2)) / 2 at -2 and 2, as doubles work it out. */
#define AREA_BELOW_MIN 0x1.74bcf82c9d860p-6
#define AREA_BELOW_MAX 0x1.f45a183e9b13dp-1
#define SQRT_2 0x1.6a09e667f3bcdp+0

/* Wichura's AS 241, scaled to give erfinv. Constant terms come first. */
static const double CENTRAL_P[TERMS] = {
    1.1975323115670913, 47.07268811238398,  697.062665343896,   4854.886889384388,
    16235.862515167575, 23782.041382114385, 11819.493347062295, 887.0940696254552,
};
static const double CENTRAL_Q[TERMS] = {
    1.0,
    42.31333070160091,
    687.1870074920579,
    5394.196021424751,
    21213.794301586597,
    39307.89580009271,
    28729.085735721943,
    5226.495278852854,
};
static const double TAIL_P[TERMS] = {
    1.4234371107496835, 4.630337846156546,  5.769497221460691,    3.6478483247632045,
    1.2704582524523684, 0.2417807251774506, 0.022723844989269184, 0.0007745450142783414,
};
static const double TAIL_Q[TERMS] = {
    1.4142135623730951, 2.9036514445419948,   2.3707661626024534,    0.9754783200178743,
    0.2094506521051275, 0.021494160384252878, 0.0007744145906515771, 1.4859850019840355e-09,
};

SIMD_INLINE vf64 constant(double x, bool single)
{
    return f64_splat(single ? (float)x : x);
}

SIMD_INLINE vf64 horner(const double c[TERMS], vf64 x, bool single)
{
    vf64 sum = constant(c[TERMS - 1], single);
#pragma GCC unroll 8
    for (size_t i = 2; i <= TERMS; i++)
        sum = rounded(rounded(sum * x, single) + constant(c[TERMS - i], single), single);
    return sum;
}

/* Paddle's third branch, for the far tail, is out of reach at this cut. */
SIMD_INLINE vf64 paddle_erfinv(vf64 x, bool single)
{
    vi64 central = (vi64)(f64_abs(x) <= 0.85);
    vf64 r = rounded(0.180625 - 0.25 * x * x, single);
    vf64 top = rounded(x * horner(CENTRAL_P, r, single), single);
    vf64 bottom = horner(CENTRAL_Q, r, single);

    if (!mask64_all(central)) {
        r = rounded(f64_sqrt(constant(LN2_HIGH, single) - sampler_log(1 - f64_abs(x))), single);
        r = rounded(r - 1.6, single);
        top = f64_select(central, top, f64_flip_sign(horner(TAIL_P, r, single), x));
        bottom = f64_select(central, bottom, horner(TAIL_Q, r, single));
    }
    return rounded(top / bottom, single);
}

SIMD_INLINE void fill_in_type(void *out, const struct block in, bool single)
{
    const vf64 below = constant(AREA_BELOW_MIN, single);
    const vf64 mass = rounded(constant(AREA_BELOW_MAX, single) - below, single);

    for (size_t i = 0; i < in.count; i += LANES64) {
        /* Paddle first raises a uniform of 0 to 2^-126, which the sum loses again. */
        vf64 area = rounded(below + rounded(mass * f64_load(in.variates + i), single), single);
        vf64 e = paddle_erfinv(rounded(2 * area - 1, single), single);
        vf64 std = as_float(load_param(&in, NORMAL_STD, i));
        store_reals(out, i, SQRT_2 * e * std + as_float(load_param(&in, NORMAL_MEAN, i)), !single);
    }
}

static void fill(void *out, const struct block *block)
{
    if (is_single(block->sampler))
        fill_in_type(out, *block, true);
    else
        fill_in_type(out, *block, false);
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    const double reach = 2.00001; /* rounding takes a float32 a little past the cut */
    double mean = params[NORMAL_MEAN].real, std = params[NORMAL_STD].real;

    rngd_status status = paddle_check_floats(sampler, params, NORMAL_MEAN, NORMAL_STD, error);
    if (status == RNGD_OK && fabs(mean) + reach * std >= dtype_format(sampler->dtype)->overflow)
        return fail(error, RNGD_EINVAL, "std",
                    "mean -+ 2 std overflows %s for mean %s and std %s; make them smaller",
                    rngd_dtype_name(sampler->dtype), phrase_of_real(mean).text,
                    phrase_of_real(std).text);
    return status;
}

const struct method PER_BACKEND(paddle_truncated_normal) = {
    .name = "paddle",
    .flags = METHOD_IN_ORDER,
    .unused_params = 1U << NORMAL_MIN | 1U << NORMAL_MAX,
    .engines = (const char *const[]){PADDLE_ENGINES, NULL},
    .check = check,
    .read_variates = paddle_read_units,
    .kernel = fill,
    .known_state = PADDLE_KNOWN_STATE,
    KNOWN_DRAWS(KNOWN(0xF9CAFC6BAC09EE33, RNGD_FLOAT32, {0.3}, {1.7})),
};
