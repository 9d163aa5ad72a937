/* One value from an rngd_device_gen, with the checks that a sampler would make. */
#ifndef RNGD_CUDA_DEVICE_DRAWS_H
#define RNGD_CUDA_DEVICE_DRAWS_H

#include "cuda/philox_words.h"
#include "distributions/shared/inputs.h"

SIMD_INLINE void load_block(rngd_device_gen *gen)
{
    const four_words words = philox_block(gen->seed, gen->subsequence, gen->position / 4);

    gen->block[0] = words.first;
    gen->block[1] = words.second;
}

/* Between calls, the block is the position's unless that begins a new one. */
SIMD_INLINE uint64_t next_word(rngd_device_gen *gen)
{
    if (gen->position % 4 == 0)
        load_block(gen);
    return bits_among({gen->block[0], gen->block[1]}, gen->position++ % 4, 1).b[0] >> 32;
}

SIMD_INLINE bits next_bits(rngd_device_gen *gen, unsigned words)
{
    const uint64_t first = next_word(gen);
    return words == 1 ? bits{first << 32, true} : bits_of_64(first | next_word(gen) << 32);
}

template <typename Result> SIMD_INLINE float_format format_of()
{
    return std::is_same_v<Result, float> ? float_format FLOAT32_FORMAT
                                         : float_format FLOAT64_FORMAT;
}

/* A parameter, and whether it is allowed. */
struct checked {
    vi64 input;
    bool is_allowed;
};

template <typename Result> SIMD_INLINE checked check(double x, domain allowed)
{
    const float_format format = format_of<Result>();
    return {vi64(vf64(x)),
            x >= allowed.least.real && x <= allowed.most.real && !overflows_format(x, &format)};
}

template <typename Result> SIMD_INLINE checked check(int64_t n, domain allowed)
{
    return {n, n >= allowed.least.integer && n <= allowed.most.integer};
}

/* `agree` is whether the parameters go together. A float takes one word, unless `takes_64_bits`. */
template <typename Result, auto value_of, bool takes_64_bits = false, typename... Checked>
SIMD_INLINE Result draw(rngd_device_gen *gen, bool agree, Checked... params)
{
    constexpr unsigned words = takes_64_bits || sizeof(Result) == 8 ? 2 : 1;
    const uint64_t position = gen->position;
    const float_format format = format_of<Result>();

    if (!(agree && ... && params.is_allowed) || position > UINT64_MAX - words) {
        if constexpr (std::is_integral_v<Result>)
            return INT64_MIN;
        else
            return NAN;
    }

    inputs in = {};
    size_t param = 0;
    in.format = &format;
    in.given = (1U << sizeof...(params)) - 1;
    ((in.params[param++] = params.input), ...);
    set_input_bits(&in, next_bits(gen, words), words == 1, gen->seed, position);

    const auto value = value_of(&in);
    if constexpr (sizeof value > sizeof(Result))
        return f32_from_f64(value)[0];
    else
        return value[0];
}

#endif
