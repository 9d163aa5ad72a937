/* A kernel for each special function, in each precision. */
#include "cuda/jobs.h"
#include "cuda/launch.h"
#include "special/all_functions.h"

template <typename Real, auto function, unsigned results> KERNEL apply(const function_job job)
{
    const Real *x = static_cast<const Real *>(job.x), *y = static_cast<const Real *>(job.y);
    Real *out = static_cast<Real *>(job.out);

    for (uint64_t i = first_item(); i < job.count; i += item_stride()) {
        const auto value = function(x[i], y[i]);

        out[results * i] = value.re[0];
        if (results == 2)
            out[results * i + 1] = value.im[0];
    }
}

#define KERNELS(name, results) \
    {apply<double, sf_##name##_f64, results>, apply<float, sf_##name##_f32, results>},
#define REAL_KERNELS(name) KERNELS(name, 1)
#define COMPLEX_KERNELS(name) KERNELS(name, 2)

cudaError_t launch_function(size_t row, rngd_dtype dtype, const function_job *job,
                            cudaStream_t stream)
{
    static void (*const kernels[][2])(function_job) = {SF_EACH_REAL(REAL_KERNELS)
                                                           SF_EACH_COMPLEX(COMPLEX_KERNELS)};

    return launch(kernels[row][dtype == RNGD_FLOAT32], job, job->count, stream);
}
