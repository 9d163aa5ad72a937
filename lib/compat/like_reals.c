#include "compat/like_reals.h"

#include "base/error.h"
#include "base/float_mode.h"

READER_INLINE double twister_uniform(struct reader *reader, struct params params)
{
    return scaled_uniform(params, take_twister_uniform(reader));
}

DEFINE_REPLAY(fill_twister_uniforms, double, twister_uniform)

void twister_uniforms(void *out, const struct run *run)
{
    fill_twister_uniforms(out, run);
}

/* The greatest of an argument's elements, once multiplied by `sign`. */
static double extreme_of(const struct argument *argument, double sign)
{
    const double *elements = argument_elements(argument);
    double greatest = -DBL_MAX;

    for (size_t i = 0; i < argument->count; i++)
        greatest = sign * elements[i] > greatest ? sign * elements[i] : greatest;
    return greatest;
}

__attribute__((noinline)) static bool width_fits(const rngd_sampler *sampler)
{
    return extreme_of(&sampler->arguments[1], 1) + extreme_of(&sampler->arguments[0], -1) <=
           dtype_format(sampler->dtype)->largest;
}

rngd_status check_uniform_width(const rngd_like *like, const rngd_sampler *sampler, uint64_t count,
                                rngd_error **error)
{
    const float_mode callers = float_mode_enter();
    const bool fits = width_fits(sampler);

    (void)count;
    float_mode_leave(callers);
    if (fits)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, "max",
                "like %s multiplies by max - min, which must fit %s; bring them closer", like->name,
                rngd_dtype_name(sampler->dtype));
}

void scale_normals(void *out, const struct run *run, normal_source *source)
{
    const bool single = run->draw->sampler->dtype == RNGD_FLOAT32;
    const size_t step = run->step;
    struct reader reader = reader_open(run->draw);
    VECTOR_ALIGNED double z[BLOCK_VALUES];

    for (size_t done = 0, count; done < run->count; done += count) {
        const union scalar *mean = run->params[0] + done * step,
                           *std = run->params[1] + done * step;

        count = run->count - done < BLOCK_VALUES ? run->count - done : BLOCK_VALUES;
        source(&reader, z, count);
        for (size_t i = 0; single && i < count; i++)
            ((float *)out)[done + i] = (float)(mean[i * step].real + std[i * step].real * z[i]);
        for (size_t i = 0; !single && i < count; i++)
            ((double *)out)[done + i] = mean[i * step].real + std[i * step].real * z[i];
    }
    reader_close(&reader);
}

void normals_from_pairs(struct reader *reader, double *z, size_t count, pair_source *source)
{
    struct spare *kept = &reader->gen->state.spares[RNGD_FLOAT64];
    VECTOR_ALIGNED double firsts[BLOCK_VALUES / 2], seconds[BLOCK_VALUES / 2];

    if (kept->owed) {
        *z++ = kept->normal;
        *kept = (struct spare){0};
        count--;
    }
    source(reader, firsts, seconds, (count + 1) / 2);
    for (size_t i = 0; i < count / 2; i++) {
        z[2 * i] = firsts[i];
        z[2 * i + 1] = seconds[i];
    }
    if (count % 2) {
        z[count - 1] = firsts[count / 2];
        *kept = (struct spare){true, {.normal = seconds[count / 2]}};
    }
}
