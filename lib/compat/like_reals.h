/* What the replays of uniform and normal share: scaling, and a pair's kept normal. */
#ifndef RNGD_COMPAT_LIKE_REALS_H
#define RNGD_COMPAT_LIKE_REALS_H

#include "compat/word_reader.h"

#define FLOAT64_ONLY DTYPE_BIT(RNGD_FLOAT64)
#define FLOAT64_AND_32 (DTYPE_BIT(RNGD_FLOAT64) | DTYPE_BIT(RNGD_FLOAT32))

/* One uniform on [0, 1), of `sure` that will be taken. */
typedef double unit_taker(struct reader *reader, size_t sure);

/* min + (max - min) u, with each step rounded. */
READER_INLINE void scale_uniforms(double *out, const struct run *run, unit_taker *take)
{
    union word_buffer buffer;
    struct reader reader = reader_open(run->draw->gen, &buffer);
    const double min = run->first->real, width = run->second->real - min;
    const size_t count = run->count;

    if (run->step == 0) {
        for (size_t i = 0; i < count; i++)
            out[i] = min + width * take(&reader, count - i);
        return;
    }
    for (size_t i = 0; i < count; i++)
        out[i] = run->first[i].real +
                 (run->second[i].real - run->first[i].real) * take(&reader, count - i);
}

/* The fill of a library whose uniform is that of the Twister's authors. */
void twister_uniforms(void *out, const struct run *run);

/* The check of every uniform: max - min must fit the type. */
rngd_status check_uniform_width(const rngd_like *like, const rngd_sampler *sampler, uint64_t count,
                                rngd_error **error);

/* Writes up to BLOCK_VALUES standard normals, and may write their padding. */
typedef void normal_source(rngd_draw *draw, double *z, size_t count);

/* mean + std z in float64, then rounded to the sampler's type. */
void scale_normals(void *out, const struct run *run, normal_source *source);

/* Likewise, pairs of them. */
typedef void pair_source(rngd_gen *gen, double *firsts, double *seconds, size_t count);

/* A normal_source's work: any normal that was kept, then pairs, keeping one that is left over. */
void normals_from_pairs(rngd_gen *gen, double *z, size_t count, pair_source *source);

/* A pair_source's work, where the angle's uniform comes before the radius's. */
void box_muller_pairs(rngd_gen *gen, double *cosines, double *sines, size_t count,
                      unit_taker *take);

#endif
