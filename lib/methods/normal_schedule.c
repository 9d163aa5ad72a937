/* Normal values: the quantiles, and then their scaling. */
#include "methods/normal_quantiles.h"
#include "methods/normal_scaling.h"
#include "methods/schedules.h"

static bool is_standard(const rngd_sampler *sampler)
{
    return !sampler->varies && sampler->arguments[NORMAL_MEAN].value.real == 0 &&
           sampler->arguments[NORMAL_STD].value.real == 1;
}

static void fill(void *out, const struct block *block)
{
    if (block->b)
        PER_BACKEND(standard_normals)(out, block);
    else
        PER_BACKEND(standard_normals_f32)(out, block);

    if (is_standard(block->sampler))
        return;
    if (block->b)
        scale_normals_f64(out, out, *block);
    else
        scale_normals_f32(out, out, *block);
}

const struct schedule PER_BACKEND(normal_schedule) = {
    .fill = fill,
    .fill_varying = fill,
};
