/* A kernel for each special function, in each precision. */
#include "cuda/device_functions.h"
#include "cuda/jobs.h"
#include "cuda/launch.h"

/* A complex value is stored by parts, as `out` need only be aligned for one. */
template <typename Real, typename Value>
SIMD_INLINE void store_value(Real *out, uint64_t i, Value value)
{
    if constexpr (std::is_same_v<Value, Real>) {
        out[i] = value;
    } else {
        out[2 * i] = value.x;
        out[2 * i + 1] = value.y;
    }
}

#define ELEMENT(k, name) static_cast<const Real *>(job.arguments[k])[i]
#define DEFINE_KERNEL(name, names, covers, common, rare, common_f32, ...)                         \
    template <typename Real> KERNEL name##_kernel(const function_job job)                         \
    {                                                                                             \
        for (uint64_t i = first_item(); i < job.count; i += item_stride())                        \
            store_value(                                                                          \
                static_cast<Real *>(job.out), i,                                                  \
                function_value<covers, common, rare, common_f32>(MAP_ARGUMENTS(ELEMENT, names))); \
    }
EACH_FUNCTION(DEFINE_KERNEL)

#define BOTH_KERNELS(name, ...) {name##_kernel<double>, name##_kernel<float>},

cudaError_t launch_function(size_t row, rngd_dtype dtype, const function_job *job,
                            cudaStream_t stream)
{
    static void (*const kernels[][2])(function_job) = {EACH_FUNCTION(BOTH_KERNELS)};

    return launch(kernels[row][dtype == RNGD_FLOAT32], job, job->count, stream);
}
