/*
 * Checks float32 functions of one argument at all 2^32 inputs:
 *
 *     exhaust_float32 [-s STRIDE] [NAME]...
 *
 * The reference is the float64 function, whose own error is a hundred-millionth of a float's ulp,
 * and which the tests hold to outside values. With no NAME it checks every such function, and with
 * a STRIDE only every so many inputs. It prints rows of the table in docs/special-functions.md, and
 * fails if any result is more than one float from the rounded reference, or is the wrong zero or
 * NaN.
 */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rngd.h"

#define BATCH 2048

struct tally {
    uint64_t inputs, misrounded, wrong;
    double worst; /* in ulp from the reference, among the misrounded */
    float worst_at;
};

static uint32_t bits_of(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

/* For a result that is not the rounded reference. An infinity stands for the float after the last.
 */
static void judge(struct tally *tally, float x, float got, double want)
{
    uint32_t step = bits_of(got) - bits_of((float)want);
    double value = isinf(got) ? copysign(0x1p128, want) : (double)got;
    double size = fmin(fmax(fabs(want), (double)FLT_MIN), (double)FLT_MAX);
    double error = fabs(value - want) / ldexp((double)FLT_EPSILON, ilogb(size));

    tally->misrounded++;
    if (isnan(got) || isnan(want) || (step != 1 && step != UINT32_MAX)) {
        if (tally->wrong++ == 0)
            fprintf(stderr, "at %a the result is %a, not %a\n", (double)x, (double)got, want);
    }
    if (error > tally->worst) {
        tally->worst = error;
        tally->worst_at = x;
    }
}

static void check_batch(struct tally *tally, const rngd_function *function, uint32_t first,
                        uint32_t stride)
{
    float x[BATCH], got[BATCH], rounded[BATCH];
    double wide[BATCH], want[BATCH];

    for (uint32_t i = 0; i < BATCH; i++) {
        uint32_t bits = first + i * stride;
        memcpy(&x[i], &bits, sizeof bits);
    }
    for (size_t i = 0; i < BATCH; i++)
        wide[i] = (double)x[i];
    rngd_function_apply_f32(function, got, (const float *[]){x}, BATCH);
    rngd_function_apply(function, want, (const double *[]){wide}, BATCH);
    for (size_t i = 0; i < BATCH; i++)
        rounded[i] = (float)want[i];

    tally->inputs += BATCH;
    if (memcmp((const char *)got, (const char *)rounded, sizeof got) == 0)
        return;
    for (size_t i = 0; i < BATCH; i++)
        if (bits_of(got[i]) != bits_of(rounded[i]))
            judge(tally, x[i], got[i], want[i]);
}

static bool check(const rngd_function *function, uint32_t stride)
{
    struct tally tally = {.worst = 0.5};

    for (uint64_t first = 0; first <= UINT32_MAX; first += (uint64_t)BATCH * stride)
        check_batch(&tally, function, (uint32_t)first, stride);
    printf("| %s | %.2f | %.9g | %.4f%% | %" PRIu64 " |\n", rngd_function_name(function),
           tally.worst, (double)tally.worst_at,
           100 * (double)tally.misrounded / (double)tally.inputs, tally.wrong);
    fflush(stdout);
    return tally.wrong == 0;
}

static const rngd_function *unary_named(const char *name)
{
    const rngd_function *function;

    for (size_t i = 0; (function = rngd_function_at(i)); i++)
        if (!rngd_function_argument_at(function, 1) && !strcmp(rngd_function_name(function), name))
            break;
    return function;
}

int main(int argc, char **argv)
{
    const bool strided = argc > 2 && strcmp(argv[1], "-s") == 0;
    const uint32_t stride = strided ? (uint32_t)strtoul(argv[2], NULL, 10) : 1;
    const int first_name = strided ? 3 : 1;
    bool usable = stride > 0, sound = true;

    for (int i = first_name; i < argc; i++)
        usable &= unary_named(argv[i]) != NULL;
    if (!usable) {
        fprintf(stderr, "usage: %s [-s STRIDE] [NAME of a function of one argument]...\n", argv[0]);
        return 2;
    }
    for (int i = first_name; i < argc; i++)
        sound &= check(unary_named(argv[i]), stride);
    for (size_t i = 0; first_name == argc && rngd_function_at(i); i++)
        if (!rngd_function_argument_at(rngd_function_at(i), 1))
            sound &= check(rngd_function_at(i), stride);
    return !sound;
}
