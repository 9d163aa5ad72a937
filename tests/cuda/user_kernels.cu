/* A program's own names, some of which the laws use too, must stay the program's. */
#define LAW 1
#define ATTEMPTS_MAX 2
#define T 3
#define check(call) (call)
struct bits;
int is_nan, replace;

#include "rngd_device.h"

static_assert(check(LAW + ATTEMPTS_MAX + T) == 6, "the header must put macros back");
#if defined(SIMD_INLINE) || defined(LANES64) || defined(SF_EACH)
#error "the header must leave none of its own"
#endif
#undef T
#undef check

#include "cuda/user_kernels.h"
#include "special/function_list.h"

// clang-format off
#define REAL_CALLS(X, text, name, ...) \
    X(text " dtype=float64", name##_f64, __VA_ARGS__) X(text " dtype=float32", name##_f32, __VA_ARGS__)
#define EACH_CALL(X) \
    REAL_CALLS(X, "uniform", uniform, p[0].real, p[1].real) \
    REAL_CALLS(X, "normal", normal, p[0].real, p[1].real) \
    REAL_CALLS(X, "truncated-normal", truncated_normal, p[0].real, p[1].real, p[2].real, p[3].real) \
    REAL_CALLS(X, "exponential", exponential, p[0].real) \
    REAL_CALLS(X, "lognormal", lognormal, p[0].real, p[1].real) \
    REAL_CALLS(X, "gamma", gamma, p[0].real, p[1].real) \
    REAL_CALLS(X, "beta", beta, p[0].real, p[1].real) \
    X("binomial", binomial, p[0].integer, p[1].real) \
    X("integers", integers, p[0].integer, p[1].integer) \
    X("bernoulli", bernoulli, p[0].real) \
    X("poisson", poisson, p[0].real)
// clang-format on

#define NAME(text, ...) text,
const char *const user_draw_names[] = {EACH_CALL(NAME) nullptr};

template <typename Value> static __device__ uint64_t bits_of(Value value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

static __global__ void make_draws(const user_draws job)
{
    rngd_device_gen gen;

    rngd_device_init(&gen, job.seed, threadIdx.x, job.position);
    for (size_t i = 0; i < job.each; i++) {
        user_draw &draw = job.draws[threadIdx.x * job.each + i];
        const scalar *p = draw.params;
        size_t call = 0;

#define CALL(text, name, ...) \
    if (draw.call == call++)  \
        draw.value = bits_of(rngd_device_##name(&gen, __VA_ARGS__));
        EACH_CALL(CALL)
        draw.position = gen.position;
    }
}

static __global__ void apply_function(const user_functions job)
{
    for (size_t i = threadIdx.x; i < job.count; i += 32) {
        size_t row = 0;

#define APPLY(Real, Result, call)                                      \
    {                                                                  \
        [[maybe_unused]] Real x = static_cast<const Real *>(job.x)[i], \
                              y = static_cast<const Real *>(job.y)[i]; \
        static_cast<Result *>(job.out)[i] = rngd_device_sf_##call;     \
    }
#define APPLY_BOTH(name, wide, narrow, arguments)      \
    if (job.row == row++) {                            \
        if (job.in_float32)                            \
            APPLY(float, narrow, name##_f32 arguments) \
        else                                           \
            APPLY(double, wide, name##_f64 arguments)  \
    }
#define UNARY(name) APPLY_BOTH(name, double, float, (x))
#define BINARY(name) APPLY_BOTH(name, double, float, (x, y))
#define COMPLEX(name) APPLY_BOTH(name, double2, float2, (x, y))
        SF_EACH_UNARY(UNARY) SF_EACH_BINARY(BINARY) SF_EACH_COMPLEX(COMPLEX)
    }
}

template <typename Job>
static cudaError_t launch_block(void (*kernel)(Job), const Job *job, size_t threads)
{
    cudaLaunchConfig_t config = {};

    config.gridDim = dim3{1, 1, 1};
    config.blockDim = dim3{unsigned(threads), 1, 1};
    return cudaLaunchKernelEx(&config, kernel, *job);
}

cudaError_t launch_user_draws(const user_draws *job)
{
    return launch_block(make_draws, job, job->threads);
}

cudaError_t launch_user_functions(const user_functions *job)
{
    return launch_block(apply_function, job, 32);
}
