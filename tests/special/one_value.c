/* The array kernels of every back end give the bits of the one-value functions that a GPU runs. */
#include "api/backend.h"
#include "special/all_functions.h"
#include "special/support.h"

#define COUNT 1500

/* From here on the arguments repeat in runs, so that long stretches take one path. */
#define RUNS_FROM 900
#define RUN 150

#define DEFINE_CALLS(name)                                \
    static struct sf_value name##_f64(vf64 x, vf64 y)     \
    {                                                     \
        return sf_##name##_f64(x, y);                     \
    }                                                     \
    static struct sf_value_f32 name##_f32(vf32 x, vf32 y) \
    {                                                     \
        return sf_##name##_f32(x, y);                     \
    }
SF_EACH(DEFINE_CALLS)

#define ROW(name) {name##_f64, name##_f32},
static const struct {
    struct sf_value (*f64)(vf64 x, vf64 y);
    struct sf_value_f32 (*f32)(vf32 x, vf32 y);
} one_value[FUNCTION_COUNT] = {SF_EACH(ROW)};

static bool is_repeat(size_t i)
{
    return i >= RUNS_FROM && i % RUN != 0;
}

START_TEST(float64_arrays_hold_the_one_value_bits)
{
    static double x[COUNT], y[COUNT], got[2 * COUNT];
    const rngd_function *function = rngd_function_at((size_t)_i);
    const size_t results = rngd_function_results(function);
    const bool binary = rngd_function_argument_at(function, 1) != NULL;

    for (size_t b = 0; backend_at(b); b++) {
        for (size_t i = 0; i < COUNT; i++) {
            x[i] = is_repeat(i) ? x[i - 1] : any_argument();
            y[i] = !binary ? x[i] : is_repeat(i) ? y[i - 1] : any_argument();
        }
        backend_force(backend_at(b));
        rngd_function_apply(rngd_function_at((size_t)_i), got, (const double *[]){x, y}, COUNT);
        for (size_t i = 0; i < COUNT * results; i++) {
            size_t at = i / results;
            struct sf_value value = one_value[_i].f64(f64_splat(x[at]), f64_splat(y[at]));
            double want = (i % results ? value.im : value.re)[0];
            require(same_bits(got[i], want), "%s(%a, %a) is %a on %s, but %a as one value",
                    rngd_function_name(function), x[at], y[at], got[i], rngd_backend(), want);
        }
    }
}
END_TEST

START_TEST(float32_arrays_hold_the_one_value_bits)
{
    static float x[COUNT], y[COUNT], got[2 * COUNT];
    const rngd_function *function = rngd_function_at((size_t)_i);
    const size_t results = rngd_function_results(function);
    const bool binary = rngd_function_argument_at(function, 1) != NULL;

    for (size_t b = 0; backend_at(b); b++) {
        for (size_t i = 0; i < COUNT; i++) {
            x[i] = is_repeat(i) ? x[i - 1] : any_float_argument();
            y[i] = !binary ? x[i] : is_repeat(i) ? y[i - 1] : any_float_argument();
        }
        backend_force(backend_at(b));
        rngd_function_apply_f32(rngd_function_at((size_t)_i), got, (const float *[]){x, y}, COUNT);
        for (size_t i = 0; i < COUNT * results; i++) {
            size_t at = i / results;
            struct sf_value_f32 value = one_value[_i].f32(f32_splat(x[at]), f32_splat(y[at]));
            float want = (i % results ? value.im : value.re)[0];
            require(float_bits(got[i]) == float_bits(want),
                    "%s(%a, %a) is %a on %s, but %a as one value", rngd_function_name(function),
                    (double)x[at], (double)y[at], (double)got[i], rngd_backend(), (double)want);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("special functions of one value");
    TCase *tests = test_case(suite, "one value");

    tcase_add_loop_test(tests, float64_arrays_hold_the_one_value_bits, 0, FUNCTION_COUNT);
    tcase_add_loop_test(tests, float32_arrays_hold_the_one_value_bits, 0, FUNCTION_COUNT);
    return suite;
}
