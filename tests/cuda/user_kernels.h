/* Kernels that use rngd_device.h as a program would. Their arrays are on the device. */
#ifndef RNGD_TESTS_CUDA_USER_KERNELS_H
#define RNGD_TESTS_CUDA_USER_KERNELS_H

#include <cuda_runtime_api.h>

#include "core/param.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A thread makes these in turn, from one generator. */
struct user_draw {
    size_t call; /* in user_draw_names */
    union scalar params[4];
    /* What it gave: a float is in the low half. */
    uint64_t value, position;
};

struct user_draws {
    uint64_t seed, position; /* a thread's subsequence is its number */
    size_t threads, each;
    struct user_draw *draws;
};

/* "uniform dtype=float32" and so on, up to NULL. */
extern const char *const user_draw_names[];

cudaError_t launch_user_draws(const struct user_draws *job);

/* As rngd_cuda_function_apply(), for the function in that row of the catalogue. */
struct user_functions {
    size_t row, count;
    bool in_float32;
    void *out;
    const void *x, *y;
};

cudaError_t launch_user_functions(const struct user_functions *job);

#ifdef __cplusplus
}
#endif

#endif
