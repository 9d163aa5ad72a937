/* Functions of three and eight arguments, and with no float32 path, on a CPU and an emulated GPU.
 */
#include <cuda_runtime_api.h>
#include <math.h>
#include <string.h>

#include "rngd_cuda.h"
#include "special/support.h"

enum {
    THREE,
    EIGHT,
    TURNED,
    MOCK_COUNT
};

/* Several blocks, and a ragged end. */
#define COUNT 1203

static double digits[RNGD_ARGUMENTS_MAX][COUNT], want[2 * COUNT];
static float float_digits[RNGD_ARGUMENTS_MAX][COUNT], float_want[2 * COUNT];

/* The definitions again, in integers. */
static void expect(int mock, size_t arity, size_t i)
{
    long number = 0, reversed = 0;

    for (size_t k = 0; k < arity; k++) {
        const long digit = (long)digits[k][i];
        number = 10 * number + (mock == THREE && k == 2 && digit < 0 ? -digit : digit);
        reversed = 10 * reversed + (long)digits[arity - 1 - k][i];
    }
    if (mock == TURNED) {
        want[2 * i] = digits[2][i] < 0 ? NAN : (double)number / 3;
        want[2 * i + 1] = digits[2][i] < 0 ? NAN : (double)reversed;
    } else {
        want[i] = (double)number / (mock == EIGHT ? 3 : 1);
    }
}

/* A long stretch takes the rare path, and so do scattered elements. */
static const rngd_function *set_up(int mock)
{
    const rngd_function *function = rngd_function_at((size_t)mock);

    for (size_t i = 0; i < COUNT; i++) {
        for (size_t k = 0; k < RNGD_ARGUMENTS_MAX; k++) {
            const bool is_negative = (i >= 500 && i < 800) || test_random_below(4) == 0;
            digits[k][i] = (double)(1 + test_random_below(9)) * (is_negative ? -1 : 1);
            float_digits[k][i] = (float)digits[k][i];
        }
        expect(mock, arity_of(function), i);
    }
    for (size_t i = 0; i < COUNT_OF(want); i++)
        float_want[i] = (float)want[i];
    return function;
}

START_TEST(every_argument_arrives_in_both_precisions)
{
    static double got[2 * COUNT];
    static float float_got[2 * COUNT];
    const rngd_function *function = set_up(_i);
    const size_t results = rngd_function_results(function);
    const double *arguments[RNGD_ARGUMENTS_MAX];
    const float *float_arguments[RNGD_ARGUMENTS_MAX];

    /* The last turn overwrites no argument, and only that one suits a complex function. */
    for (size_t overwritten = results > 1 ? RNGD_ARGUMENTS_MAX : 0;
         overwritten <= RNGD_ARGUMENTS_MAX; overwritten++) {
        for (size_t k = 0; k < RNGD_ARGUMENTS_MAX; k++) {
            arguments[k] = k == overwritten ? memcpy(got, digits[k], sizeof digits[k]) : digits[k];
            float_arguments[k] = k == overwritten
                                     ? memcpy(float_got, float_digits[k], sizeof float_digits[k])
                                     : float_digits[k];
        }
        rngd_function_apply(function, got, arguments, COUNT);
        ck_assert_mem_eq(got, want, results * sizeof digits[0]);
        rngd_function_apply_f32(function, float_got, float_arguments, COUNT);
        ck_assert_mem_eq(float_got, float_want, results * sizeof float_digits[0]);
    }
}
END_TEST

START_TEST(every_argument_broadcasts)
{
    static const rngd_shape one = {0}, column = {2, {2, 1}}, row = {1, {3}};
    static const double a[] = {1, 2}, b = 3, x[] = {4, -5, 6},
                        expected[] = {134, 135, 136, 234, 235, 236};
    double got[COUNT_OF(expected)];

    ck_assert_int_eq(rngd_function_apply_shaped(rngd_function_at(THREE), got,
                                                (const double *[]){a, &b, x},
                                                (const rngd_shape *[]){&column, &one, &row}, NULL),
                     RNGD_OK);
    ck_assert_mem_eq(got, expected, sizeof got);
}
END_TEST

static void *on_device(const void *bytes, size_t size)
{
    void *array;

    ck_assert(cudaMalloc(&array, size) == cudaSuccess);
    ck_assert(cudaMemcpy(array, bytes, size, cudaMemcpyHostToDevice) == cudaSuccess);
    return array;
}

START_TEST(a_gpu_gives_the_same)
{
    static double got[2 * COUNT];
    const rngd_function *function = set_up(_i / 2);
    const rngd_dtype dtype = _i % 2 ? RNGD_FLOAT32 : RNGD_FLOAT64;
    const size_t size = COUNT * rngd_dtype_size(dtype),
                 out_size = size * rngd_function_results(function);
    void *arguments[RNGD_ARGUMENTS_MAX], *out = on_device(got, out_size);

    for (size_t k = 0; k < RNGD_ARGUMENTS_MAX; k++)
        arguments[k] = on_device(_i % 2 ? (void *)float_digits[k] : digits[k], size);
    ck_assert_int_eq(
        rngd_cuda_function_apply(function, dtype, out, (const void **)arguments, COUNT, NULL, NULL),
        RNGD_OK);
    ck_assert(cudaMemcpy(got, out, out_size, cudaMemcpyDeviceToHost) == cudaSuccess);
    ck_assert_mem_eq(got, _i % 2 ? (void *)float_want : want, out_size);

    for (size_t k = 0; k < RNGD_ARGUMENTS_MAX; k++)
        cudaFree(arguments[k]);
    cudaFree(out);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("mock special functions");
    TCase *tests = test_case(suite, "mocks");

    tcase_add_loop_test(tests, every_argument_arrives_in_both_precisions, 0, MOCK_COUNT);
    tcase_add_test(tests, every_argument_broadcasts);
    tcase_add_loop_test(tests, a_gpu_gives_the_same, 0, 2 * MOCK_COUNT);
    return suite;
}
