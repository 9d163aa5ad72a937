/* A program's own names, some of which the library uses too, must stay the program's. */
#define LAW 1
#define ATTEMPTS_MAX 2
#define T 3
#define check(call) (call)
struct bits;
int is_nan, replace;

#include "rngd_device.h"

static_assert(check(LAW + ATTEMPTS_MAX + T) == 6, "the header must put macros back");
#if defined(SIMD_INLINE) || defined(LANES64) || defined(EACH_FUNCTION)
#error "the header must leave none of its own"
#endif
#undef T
#undef check

#include "cuda/user_kernels.h"

/* For the list alone: the names in its headers would meet those above. */
namespace listed
{
#include "special/function_list.h"
}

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

template <typename Value> static __device__ void store(void *out, size_t i, Value value)
{
    static_cast<Value *>(out)[i] = value;
}

static __global__ void apply_function(const user_functions job)
{
    for (size_t i = threadIdx.x; i < job.count; i += 32) {
        size_t row = 0;

#define DOUBLE(k, name) static_cast<const double *>((k) % 2 ? job.y : job.x)[i]
#define FLOAT(k, name) static_cast<const float *>((k) % 2 ? job.y : job.x)[i]
#define APPLY(name, names, ...)                                                           \
    if (job.row == row++) {                                                               \
        if (job.in_float32)                                                               \
            store(job.out, i, rngd_device_sf_##name##_f32(MAP_ARGUMENTS(FLOAT, names)));  \
        else                                                                              \
            store(job.out, i, rngd_device_sf_##name##_f64(MAP_ARGUMENTS(DOUBLE, names))); \
    }
        EACH_FUNCTION(APPLY)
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
