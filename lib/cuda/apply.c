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
    size_t row = 0, arguments = 0;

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
    for (const char *name;
         status == RNGD_OK && (name = rngd_function_argument_at(function, arguments)); arguments++)
        status = check_device_array(name, device_arguments[arguments], size, error);
    if (status != RNGD_OK)
        return status;

    const struct function_job job = {device_out, device_arguments[0],
                                     device_arguments[arguments - 1], count};
    return status_of_cuda(launch_function(row, dtype, &job, cuda_stream), "start a kernel", error);
}
