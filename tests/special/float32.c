/* The float32 functions: accuracy, the array interface, float modes and the self-test. */
#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/backend.h"
#include "base/float_mode.h"
#include "special/function.h"
#include "special/function_list.h"
#include "special/support.h"

/* Several blocks, and a ragged end. */
#define LONGEST 1203

static void apply(size_t index, float *out, const float *x, const float *y, size_t count)
{
    rngd_function_apply_f32(rngd_function_at(index), out, (const float *[])IN_TURN(x, y), count);
}

/* Exactly as long as asked, so that a sanitizer sees any overrun. Some end in a run of one value,
 * so that a long stretch takes one path. */
static float *new_arguments(size_t count)
{
    float *values = malloc(count * sizeof *values);
    const size_t varied = test_random_below(2) ? count : 1 + count / 2;

    require(values, "out of memory");
    for (size_t i = 0; i < count; i++)
        values[i] = i < varied ? any_float_argument() : values[i - 1];
    return values;
}

/* The rounded value, or a float next to it. Zeros, infinities and NaN are met exactly. */
static bool is_within_one_ulp(float got, double want)
{
    uint32_t step = float_bits(got) - float_bits(isnan(want) ? NAN : (float)want);
    return step == 0 || (want != 0 && isfinite(want) && (step == 1 || step == UINT32_MAX));
}

/* A row has at least two arguments, and then both parts of the value. */
static void check_row(const char *name, char *rest)
{
    const size_t arity = arity_of(function_named(name));
    const float *arguments[RNGD_ARGUMENTS_MAX];
    float x[RNGD_ARGUMENTS_MAX];

    for (size_t k = 0; k < 2 || k < arity; k++) {
        x[k] = strtof(rest, &rest);
        arguments[k] = &x[k];
    }
    const double re = strtod(rest, &rest), want[2] = {re, strtod(rest, NULL)};

    for (size_t b = 0; backend_at(b); b++) {
        float got[2] = {0};

        backend_force(backend_at(b));
        rngd_function_apply_f32(function_named(name), got, arguments, 1);
        for (size_t i = 0; i < COUNT_OF(got); i++)
            require(is_within_one_ulp(got[i], want[i]), "%s(%a, %a) on %s is %a, not %a", name,
                    (double)x[0], (double)x[1], rngd_backend(), (double)got[i], want[i]);
    }
}

/* A function with a float32 path of its own needs rows of its own. */
START_TEST(mpmaths_values_hold_on_every_back_end)
{
#define FLOAT32_PATH(name, names, covers, common, rare, common_f32, ...) #common_f32,
    static const char *const paths[] = {EACH_FUNCTION(FLOAT32_PATH)};
    const char *name = rngd_function_name(rngd_function_at((size_t)_i));
    FILE *file = test_open_data("special/float32.tsv");
    char line[256];
    size_t rows = 0;

    while (fgets(line, sizeof line, file)) {
        char *rest = strchr(line, '\t');
        *rest++ = '\0';
        if (strcmp(line, name) == 0) {
            check_row(name, rest);
            rows++;
        }
    }
    fclose(file);
    ck_assert_msg(rows >= 60 || strcmp(paths[_i], "ROUNDED") == 0,
                  "float32.tsv needs 60 rows for %s", name);
}
END_TEST

/* accuracy.c holds the float64 functions to outside values, their edge values included. */
START_TEST(random_points_agree_with_float64)
{
    static float x[LONGEST], y[LONGEST], got[2 * LONGEST];
    static double wide_x[LONGEST], wide_y[LONGEST], want[2 * LONGEST];
    const rngd_function *function = rngd_function_at((size_t)_i);
    const size_t results = rngd_function_results(function);

    for (size_t trial = test_trials(50); trial > 0; trial--) {
        for (size_t i = 0; i < LONGEST; i++) {
            x[i] = any_float_argument();
            y[i] = any_float_argument();
            wide_x[i] = (double)x[i];
            wide_y[i] = (double)y[i];
        }
        apply((size_t)_i, got, x, y, LONGEST);
        rngd_function_apply(function, want, (const double *[])IN_TURN(wide_x, wide_y), LONGEST);
        for (size_t i = 0; i < LONGEST * results; i++)
            require(is_within_one_ulp(got[i], want[i]), "%s(%a, %a) is %a, not %a",
                    rngd_function_name(function), wide_x[i / results], wide_y[i / results],
                    (double)got[i], want[i]);
    }
}
END_TEST

START_TEST(gamma_is_exact_where_a_float_holds_the_factorial)
{
    float factorial = 1, got;

    for (int n = 1; n <= 14; n++) {
        const float x = (float)n;
        rngd_sf_gamma_f32(&got, &x, 1);
        ck_assert_float_eq(got, factorial);
        factorial *= x;
    }
}
END_TEST

static void check_length(size_t index, size_t count)
{
    const size_t results = rngd_function_results(rngd_function_at(index));
    const size_t size = count * results * sizeof(float);
    float *x = new_arguments(count), *y = new_arguments(count);
    float *want = new_arguments(count * results), *got = new_arguments(count * results);

    backend_force(backend_at(0));
    for (size_t i = 0; i < count; i++)
        apply(index, want + i * results, x + i, y + i, 1);
    for (size_t b = 0; backend_at(b); b++) {
        backend_force(backend_at(b));
        apply(index, got, x, y, count);
        ck_assert_mem_eq(got, want, size);
        if (results != 1)
            continue;
        apply(index, got, memcpy(got, x, size), y, count);
        ck_assert_mem_eq(got, want, size);
        apply(index, got, x, memcpy(got, y, size), count);
        ck_assert_mem_eq(got, want, size);
    }
    free(x);
    free(y);
    free(want);
    free(got);
}

START_TEST(bits_depend_on_no_length_neighbour_or_overwriting)
{
    static const size_t lengths[] = {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 64, 513, LONGEST};
    float untouched = 7;

    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        check_length((size_t)_i, lengths[i]);
    apply((size_t)_i, &untouched, NULL, NULL, 0);
    ck_assert_float_eq(untouched, 7);
}
END_TEST

/* The functions through their own calls, in the catalogue's order. */
static void call_each(float out[][2 * LONGEST], const float *x, const float *y)
{
    const float *arguments[] = IN_TURN(x, y);

#define ARGUMENT(k, name) arguments[k]
#define CALL(name, names, ...) \
    rngd_sf_##name##_f32(*out++, MAP_ARGUMENTS(ARGUMENT, names), LONGEST);
    EACH_FUNCTION(CALL)
}

START_TEST(typed_calls_match_the_catalogue_in_any_float_mode)
{
    static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    static float want[FUNCTION_COUNT][2 * LONGEST], got[FUNCTION_COUNT][2 * LONGEST];
    float *x = new_arguments(LONGEST), *y = new_arguments(LONGEST);
    fenv_t usual;

    for (size_t index = 0; index < FUNCTION_COUNT; index++)
        apply(index, want[index], x, y, LONGEST);
    fegetenv(&usual);
    fesetround(roundings[_i]);
    flush_subnormals();
    const float_mode odd = float_mode_read();
    call_each(got, x, y);
    const float_mode after = float_mode_read();
    fesetenv(&usual);

    ck_assert(after == odd);
    for (size_t index = 0; index < FUNCTION_COUNT; index++)
        ck_assert_mem_eq(got[index], want[index], sizeof got[index]);
    free(x);
    free(y);
}
END_TEST

static const rngd_function *sound_function;

/* The first result is off by one ulp. */
static void evaluate_wrongly(float *out, const float *const arguments[], size_t count)
{
    sound_function->kernel_f32(out, arguments, count);
    *(unsigned char *)out ^= 1;
}

START_TEST(the_self_test_reaches_every_function)
{
    const rngd_function *table[FUNCTION_COUNT];
    struct backend broken = *backend_at(0);

    memcpy(table, broken.functions, sizeof table);
    broken.functions = table;
    backend_force(&broken);
    ck_assert_int_eq(rngd_self_test(NULL), RNGD_OK);
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        rngd_function function = *table[i];

        sound_function = table[i];
        function.kernel_f32 = evaluate_wrongly;
        table[i] = &function;
        ck_assert_int_eq(rngd_self_test(NULL), RNGD_EBROKEN);
        table[i] = sound_function;
    }
    backend_force(backend_at(0));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("special functions in float32");
    TCase *tests = test_case(suite, "float32");

    tcase_add_loop_test(tests, mpmaths_values_hold_on_every_back_end, 0, FUNCTION_COUNT);
    tcase_add_loop_test(tests, random_points_agree_with_float64, 0, FUNCTION_COUNT);
    tcase_add_test(tests, gamma_is_exact_where_a_float_holds_the_factorial);
    tcase_add_loop_test(tests, bits_depend_on_no_length_neighbour_or_overwriting, 0,
                        FUNCTION_COUNT);
    tcase_add_loop_test(tests, typed_calls_match_the_catalogue_in_any_float_mode, 0, 4);
    tcase_add_test(tests, the_self_test_reaches_every_function);
    return suite;
}
