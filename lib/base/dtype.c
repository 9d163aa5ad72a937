/* The types of values. */
#include "base/dtype.h"

#include <string.h>

#include "base/float_mode.h"

static const struct {
    const char *name;
    size_t size;
    struct float_format format;
} descriptions[] = {
    [RNGD_FLOAT64] = {"float64", 8, FLOAT64_FORMAT},
    [RNGD_FLOAT32] = {"float32", 4, FLOAT32_FORMAT},
    [RNGD_FLOAT16] = {"float16", 2, {0x1p-10, 0x1p-14, 0x1.ffcp15, 0x1.ffep15}},
    [RNGD_BFLOAT16] = {"bfloat16", 2, {0x1p-7, FLT_MIN, 0x1.fep127, 0x1.ffp127}},
    [RNGD_INT64] = {.name = "int64", .size = 8},
    [RNGD_UINT32] = {.name = "uint32", .size = 4},
    [RNGD_UINT64] = {.name = "uint64", .size = 8},
};

static bool exists(rngd_dtype dtype)
{
    return (size_t)dtype < sizeof descriptions / sizeof descriptions[0];
}

const char *rngd_dtype_name(rngd_dtype dtype)
{
    return exists(dtype) ? descriptions[dtype].name : NULL;
}

size_t rngd_dtype_size(rngd_dtype dtype)
{
    return exists(dtype) ? descriptions[dtype].size : 0;
}

const struct float_format *dtype_format(rngd_dtype dtype)
{
    return descriptions[dtype].format.epsilon > 0 ? &descriptions[dtype].format : NULL;
}

static float float_of_bits(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static float widen_float16(uint32_t half)
{
    uint32_t sign = (half & 0x8000) << 16, size = half & 0x7FFF;

    if (size >= 0x7C00)
        return float_of_bits(sign | 0x7F800000 | size << 13);
    /* The exponent biases differ by 112. Scaling also normalises a subnormal. */
    return float_of_bits(sign | size << 13) * 0x1p112F;
}

void rngd_widen(double *out, const void *values, rngd_dtype dtype, size_t count)
{
    const float *floats = values;
    const uint16_t *halves = values;
    float_mode callers = float_mode_enter();

    if (dtype == RNGD_FLOAT64 && count > 0)
        memcpy(out, values, count * sizeof *out);
    for (size_t i = 0; dtype == RNGD_FLOAT32 && i < count; i++)
        out[i] = floats[i];
    for (size_t i = 0; dtype == RNGD_FLOAT16 && i < count; i++)
        out[i] = widen_float16(halves[i]);
    for (size_t i = 0; dtype == RNGD_BFLOAT16 && i < count; i++)
        out[i] = float_of_bits((uint32_t)halves[i] << 16);
    float_mode_leave(callers);
}

const char *dtype_name_among(unsigned dtypes, size_t index)
{
    for (; index > 0; index--)
        dtypes &= dtypes - 1;
    return dtypes ? rngd_dtype_name((rngd_dtype)__builtin_ctz(dtypes)) : NULL;
}
