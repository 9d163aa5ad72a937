/* Box-Muller pairs, from a block's words. */
#ifndef RNGD_COMPAT_ROCRAND_BOX_MULLER_H
#define RNGD_COMPAT_ROCRAND_BOX_MULLER_H

#include "distributions/shared/block_io.h"
#include "distributions/shared/box_muller_pair.h"

/* Stores LANES64 pairs. */
SIMD_INLINE void store_normal_pairs(double *z, vf64 u, vf64 angle, bool single)
{
    struct sincos pair = box_muller_pair((struct polar){u, angle}, single);
    u64_store_pairs(z, (vu64)pair.sin, (vu64)pair.cos);
}

/* The first word of each lane's pair, in the order that store_normal_pairs() wants. */
SIMD_INLINE vu64 load_pair_words(const uint32_t *words, size_t pair_words)
{
    vu64 lanes = {0};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES64; lane++)
        lanes[lane] = words[u64_pair_order()[lane] * pair_words];
    return lanes;
}

/* A method's workspace_size(): a pair's second value waits there from one block to the next. */
static inline size_t room_for_one_normal(const rngd_sampler *sampler, uint64_t count)
{
    (void)sampler, (void)count;
    return sizeof(double);
}

/* A method's advance(), which settles the spare first and may leave another. */
bool PER_BACKEND(box_muller_advance)(const rngd_sampler *sampler, const rngd_engine *engine,
                                     struct gen_state *state, uint64_t count);

/* The normals of a read_variates(), in the same way. */
rngd_status PER_BACKEND(box_muller_read)(rngd_draw *draw, uint64_t first, double *z, size_t count);

/* A kernel that gives fma(std, z, mean) for each variate z. */
void PER_BACKEND(scale_normals)(void *out, const struct block *block);

#endif
