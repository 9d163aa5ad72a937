/* The parts of the replay of NumPy's Generator. */
#ifndef RNGD_COMPAT_NUMPY_NUMPY_H
#define RNGD_COMPAT_NUMPY_NUMPY_H

#include "compat/word_reader.h"

bool numpy_keep_seed(struct like_seed *kept, const struct typed_seed *typed);
void numpy_normals(void *out, const struct run *run);

READER_INLINE double numpy_take_uniform(struct reader *reader)
{
    return (double)(int64_t)(take_wide(reader) >> 11) * 0x1p-53;
}

static inline float numpy_uniform_f32(uint32_t half)
{
    return (float)(int32_t)(half >> 8) * 0x1p-24F;
}

READER_INLINE float numpy_take_uniform_f32(struct reader *reader)
{
    return numpy_uniform_f32(take_half(reader));
}

#endif
