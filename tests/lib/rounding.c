/* Uniform values and the narrow types against their definitions, with MPFR doing the rounding. */
#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

#include "lib/fixtures.h"

static const struct {
    int digits, least_exponent, most_exponent; /* of the least subnormal, and of overflow */
} formats[] = {
    [RNGD_FLOAT64] = {53, -1074, 1024},
    [RNGD_FLOAT32] = {24, -149, 128},
    [RNGD_FLOAT16] = {11, -24, 16},
    [RNGD_BFLOAT16] = {8, -133, 128},
};

static double rounded(double x, rngd_dtype dtype, mpfr_rnd_t direction)
{
    mpfr_t y;

    mpfr_init2(y, formats[dtype].digits);
    mpfr_set_emin(formats[dtype].least_exponent + 1);
    mpfr_set_emax(formats[dtype].most_exponent);
    mpfr_subnormalize(y, mpfr_set_d(y, x, direction), direction);
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
    x = mpfr_get_d(y, MPFR_RNDN);
    mpfr_clear(y);
    return x;
}

/* Of any size that the type holds, and often at either end of that range. */
static double any_number(rngd_dtype dtype)
{
    double least = formats[dtype].least_exponent, most = formats[dtype].most_exponent - 0.01;
    double exponents[] = {test_random_between(least, most), test_random_between(-3, 3),
                          test_random_between(least, least + 12),
                          test_random_between(most - 1, most)};
    return exp2(exponents[test_random_below(4)]) * (test_random_below(2) ? 1 : -1);
}

static double uniform_by_definition(uint64_t b, double min, double max, rngd_dtype dtype)
{
    rngd_dtype work = dtype == RNGD_FLOAT64 ? RNGD_FLOAT64 : RNGD_FLOAT32;
    double low = rounded(min, dtype, MPFR_RNDU), high = rounded(max, dtype, MPFR_RNDU);
    double factor = isinf(rounded(high - low, work, MPFR_RNDN)) ? 2 : 1, x;

    low /= factor;
    high /= factor;
    if (dtype == RNGD_FLOAT64)
        x = low + (high - low) * ((double)(b >> 11) * 0x1p-53);
    else
        x = (float)low + ((float)high - (float)low) * ((float)(b >> 40) * 0x1p-24F);
    return rounded(fmin(x * factor, nextafter(max, -INFINITY)), dtype, MPFR_RNDD);
}

START_TEST(uniform_is_its_definition)
{
    enum {
        COUNT = 40
    };
    rngd_dtype dtype = (rngd_dtype)_i;

    for (size_t trial = 0; trial < test_trials(1000); trial++) {
        double one = any_number(dtype), step = fabs(one) * exp2(-formats[dtype].digits);
        double others[] = {any_number(dtype), one + step * test_random_between(-6, 6), 0};
        double min = fmin(one, others[trial % 3]), max = fmax(one, others[trial % 3]);
        double high = rounded(max, dtype, MPFR_RNDU);
        /* no_spread.c has one point, and bounds that only round to the largest number. */
        if (min == max || (isinf(high) && isfinite(rounded(max, dtype, MPFR_RNDN))))
            continue;
        bool possible = rounded(min, dtype, MPFR_RNDU) < high && isfinite(high) &&
                        isfinite(rounded(min, dtype, MPFR_RNDN));
        char text[128];
        rngd_sampler *sampler;

        snprintf(text, sizeof text, "uniform dtype=%s min=%a max=%a", rngd_dtype_name(dtype), min,
                 max);
        require((try_sampler(&sampler, text, NULL) == RNGD_OK) == possible, "%s", text);
        if (!possible)
            continue;

        uint64_t *words = searching_words(COUNT);
        rngd_gen *gen = scripted_gen(words, COUNT);
        double *x = draw_doubles(gen, sampler, COUNT);
        for (size_t i = 0; i < COUNT; i++)
            require(x[i] == uniform_by_definition(words[i], min, max, dtype) && x[i] >= min &&
                        x[i] < max,
                    "%s gives %a", text, x[i]);
        free(x);
        free(words);
        rngd_sampler_free(sampler);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(the_diagonal_replaces_only_its_elements)
{
    enum {
        COUNT = 1000
    };
    rngd_dtype dtype = (rngd_dtype)_i;
    /* Just above a tie of float16, which rounding through float32 would lose. */
    const double value = 1 + 0x1p-11 + 0x1p-40;

    for (size_t trial = 0; trial < test_trials(30); trial++) {
        size_t stride = 1 + test_random_below(trial * trial % COUNT + 1);
        size_t length = trial % 2 ? (COUNT - 1) / stride + 1 : test_random_below(COUNT / stride);
        rngd_gen *gen = random_gen();
        rngd_sampler *plain = make_sampler("uniform dtype=%s", rngd_dtype_name(dtype));
        rngd_sampler *marked =
            make_sampler("uniform dtype=%s diag_num=%zu diag_step=%zu diag_val=%a",
                         rngd_dtype_name(dtype), length, stride - 1, value);
        double *u = draw_doubles(gen, plain, COUNT), *x = draw_doubles(gen, marked, COUNT);

        for (size_t i = 0; i < COUNT; i++) {
            bool on_diagonal = i % stride == 0 && i / stride < length;
            require(x[i] == (on_diagonal ? rounded(value, dtype, MPFR_RNDN) : u[i]), "at %zu", i);
        }
        free(u);
        free(x);
        rngd_sampler_free(marked);
        rngd_sampler_free(plain);
        rngd_gen_free(gen);
    }
}
END_TEST

/* Checks that a 16-bit draw is the float32 one, rounded and then kept within the bounds. */
static void check_narrowing(const char *text, rngd_dtype dtype, double min, double max)
{
    enum {
        COUNT = 500
    };
    rngd_gen *gen = random_gen();
    rngd_sampler *single = make_sampler("%s dtype=float32", text);
    rngd_sampler *half = make_sampler("%s dtype=%s", text, rngd_dtype_name(dtype));
    double *wide = draw_doubles(gen, single, COUNT), *x = draw_doubles(gen, half, COUNT);
    double least = rounded(min, dtype, MPFR_RNDU), most = rounded(max, dtype, MPFR_RNDD);

    for (size_t i = 0; i < COUNT; i++)
        require(x[i] == fmin(most, fmax(least, rounded(wide[i], dtype, MPFR_RNDN))),
                "%s: %a became %a", text, wide[i], x[i]);
    free(wide);
    free(x);
    rngd_sampler_free(half);
    rngd_sampler_free(single);
    rngd_gen_free(gen);
}

START_TEST(sixteen_bit_values_are_float32_rounded)
{
    rngd_dtype dtype = (rngd_dtype)_i;
    char text[160];

    for (size_t trial = 0; trial < test_trials(150); trial++) {
        double size = fabs(any_number(dtype));
        double tie = rounded(size, dtype, MPFR_RNDD) / 2 + rounded(size, dtype, MPFR_RNDU) / 2;

        snprintf(text, sizeof text, "normal std=%a", size);
        check_narrowing(text, dtype, -INFINITY, INFINITY);
        snprintf(text, sizeof text, "normal mean=%a std=%a", tie, tie * 0x1p-23);
        check_narrowing(text, dtype, -INFINITY, INFINITY);
        snprintf(text, sizeof text, "truncated-normal std=%a min=%a max=%a", size, -size, size / 9);
        check_narrowing(text, dtype, -size, size / 9);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("rounding");
    TCase *tests = test_case(suite, "rounding");

    tcase_add_loop_test(tests, uniform_is_its_definition, RNGD_FLOAT64, RNGD_BFLOAT16 + 1);
    tcase_add_loop_test(tests, the_diagonal_replaces_only_its_elements, RNGD_FLOAT64,
                        RNGD_BFLOAT16 + 1);
    tcase_add_loop_test(tests, sixteen_bit_values_are_float32_rounded, RNGD_FLOAT16,
                        RNGD_BFLOAT16 + 1);
    return suite;
}
