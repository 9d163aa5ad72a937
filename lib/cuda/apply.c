/* Special functions of device arrays. */
#include "base/error.h"
#include "cuda/device_checks.h"
#include "cuda/jobs.h"
#include "rngd_cuda.h"

rngd_status rngd_cuda_function_apply(const rngd_function *function, rngd_dtype dtype,
                                     void *device_out, const void *const device_arguments[],
                                     size_t count, void *cuda_stream, rngd_error **error)
{
    const size_t size = rngd_dtype_size(dtype);
    struct function_job job = {.out = device_out, .count = count};
    size_t row = 0;

    if (dtype != RNGD_FLOAT64 && dtype != RNGD_FLOAT32)
        return fail(error, RNGD_EINVAL, "dtype", "dtype must be float64 or float32; got %s",
                    size ? rngd_dtype_name(dtype) : "?");
    while (rngd_function_at(row) && rngd_function_at(row) != function)
        row++;
    if (!rngd_function_at(row))
        return fail(error, RNGD_EUNKNOWN, "function", "function must come from rngd_function_at()");

    rngd_status status = check_release(error);
    if (status != RNGD_OK || count == 0)
        return status;

    status = check_device_array("device_out", device_out, size, error);
    for (size_t k = 0; status == RNGD_OK && rngd_function_argument_at(function, k); k++) {
        job.arguments[k] = device_arguments[k];
        status = check_device_array(rngd_function_argument_at(function, k), job.arguments[k], size,
                                    error);
    }
    if (status != RNGD_OK)
        return status;
    return status_of_cuda(launch_function(row, dtype, &job, cuda_stream), "start a kernel", error);
}
