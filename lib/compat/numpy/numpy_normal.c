/*
 * Marsaglia and Tsang's ziggurat of 256 layers, with NumPy's tables. From the low bit up, a word
 * gives the layer, the sign, and the place along the layer.
 */
#include "compat/numpy/numpy.h"
#include "generated/ziggurat_table.h"
#include "math/exp.h"
#include "math/log.h"

#define TAIL_START 3.6541528853610087963519472518
#define TAIL_START_INVERSE 0.27366123732975827203338247596

/* These two are rare, so one lane will do. */
__attribute__((noinline)) static double density_at(double x)
{
    return sampler_exp(f64_splat(-0.5 * x * x))[0];
}

__attribute__((noinline)) static double exponential_of(double uniform)
{
    return -sampler_log(f64_splat(1 - uniform))[0];
}

/* A branch on the sign would be wrong half the time. */
static const float SIGNS[2] = {1, -1};

READER_INLINE double take_normal(struct reader *reader)
{
    for (;;) {
        const uint64_t word = take_wide(reader), place = word << 3 >> 12;
        const size_t layer = word & 0xFF;
        const double x = (double)(int64_t)place * ZIGGURAT_STEPS[layer] * SIGNS[word >> 8 & 1];

        if (__builtin_expect(place < ZIGGURAT_INNER[layer], 1))
            return x;
        while (layer == 0) {
            const double beyond = TAIL_START_INVERSE * exponential_of(numpy_take_uniform(reader));
            if (2 * exponential_of(numpy_take_uniform(reader)) > beyond * beyond)
                return (TAIL_START + beyond) * SIGNS[place >> 8 & 1];
        }

        const double low = ZIGGURAT_HEIGHTS[layer], high = ZIGGURAT_HEIGHTS[layer - 1];
        if ((high - low) * numpy_take_uniform(reader) + low < density_at(x))
            return x;
    }
}

READER_INLINE float take_normal_f32(struct reader *reader)
{
    for (;;) {
        const uint32_t word = take_half(reader), place = word >> 9;
        const size_t layer = word & 0xFF;
        const float x = (float)(int32_t)place * ZIGGURAT_STEPS_F32[layer] * SIGNS[word >> 8 & 1];

        if (__builtin_expect(place < ZIGGURAT_INNER_F32[layer], 1))
            return x;
        while (layer == 0) {
            const float beyond =
                (float)TAIL_START_INVERSE * (float)exponential_of(numpy_take_uniform_f32(reader));
            if (2 * (float)exponential_of(numpy_take_uniform_f32(reader)) > beyond * beyond)
                return ((float)TAIL_START + beyond) * SIGNS[place >> 8 & 1];
        }

        const float low = ZIGGURAT_HEIGHTS_F32[layer], high = ZIGGURAT_HEIGHTS_F32[layer - 1];
        if ((high - low) * numpy_take_uniform_f32(reader) + low < density_at(x))
            return x;
    }
}

READER_INLINE double normal(struct reader *reader, struct params params)
{
    return params.at[0].real + params.at[1].real * take_normal(reader);
}

READER_INLINE float normal_f32(struct reader *reader, struct params params)
{
    return (float)params.at[0].real + (float)params.at[1].real * take_normal_f32(reader);
}

DEFINE_REPLAY(each_normal, double, normal)
DEFINE_REPLAY(each_normal_f32, float, normal_f32)

void numpy_normals(void *out, const struct run *run)
{
    (run->draw->sampler->dtype == RNGD_FLOAT32 ? each_normal_f32 : each_normal)(out, run);
}
