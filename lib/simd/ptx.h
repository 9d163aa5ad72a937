/*
 * A GPU's float instructions, each with its rounding spelled out, so that a user's options can
 * neither fuse, flush nor approximate it. tests/cuda/host has stand-ins that run on a CPU.
 */
#ifndef RNGD_SIMD_PTX_H
#define RNGD_SIMD_PTX_H

#include <stdint.h>

#ifdef __NVCC__

#define PTX_INLINE static __device__ __forceinline__

/* `type` is C's, `suffix` is PTX's, and `reg` is the constraint for a register that holds one. */
#define PTX_DEFINE_BINARY(name, type, suffix, reg)                     \
    PTX_INLINE type ptx_##name(type a, type b)                         \
    {                                                                  \
        asm(#name ".rn." suffix " %0, %0, %1;" : "+" reg(a) : reg(b)); \
        return a;                                                      \
    }

#define PTX_DEFINE_ARITHMETIC(type, suffix, reg)                                \
    PTX_DEFINE_BINARY(add, type, suffix, reg)                                   \
    PTX_DEFINE_BINARY(sub, type, suffix, reg)                                   \
    PTX_DEFINE_BINARY(mul, type, suffix, reg)                                   \
    PTX_DEFINE_BINARY(div, type, suffix, reg)                                   \
    PTX_INLINE type ptx_fma(type a, type b, type c)                             \
    {                                                                           \
        asm("fma.rn." suffix " %0, %0, %1, %2;" : "+" reg(a) : reg(b), reg(c)); \
        return a;                                                               \
    }                                                                           \
    PTX_INLINE type ptx_sqrt(type x)                                            \
    {                                                                           \
        asm("sqrt.rn." suffix " %0, %0;" : "+" reg(x));                         \
        return x;                                                               \
    }                                                                           \
    PTX_INLINE type ptx_neg(type x)                                             \
    {                                                                           \
        asm("neg." suffix " %0, %0;" : "+" reg(x));                             \
        return x;                                                               \
    }

PTX_DEFINE_ARITHMETIC(double, "f64", "d")
PTX_DEFINE_ARITHMETIC(float, "f32", "f")

/* Each gives -1 or 0. C's comparisons of floats may flush subnormals; those of doubles never do. */
#define PTX_DEFINE_COMPARISON(name)                                             \
    PTX_INLINE int32_t ptx_##name(float a, float b)                             \
    {                                                                           \
        int32_t mask;                                                           \
        asm("set." #name ".s32.f32 %0, %1, %2;" : "=r"(mask) : "f"(a), "f"(b)); \
        return mask;                                                            \
    }

PTX_DEFINE_COMPARISON(lt)
PTX_DEFINE_COMPARISON(le)
PTX_DEFINE_COMPARISON(gt)
PTX_DEFINE_COMPARISON(ge)
PTX_DEFINE_COMPARISON(eq)
PTX_DEFINE_COMPARISON(neu)

/* From C, nvcc would add the product of the upper halves, though they are 0. */
PTX_INLINE uint64_t ptx_mul_wide(uint32_t a, uint32_t b)
{
    uint64_t product;
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
    return product;
}

PTX_INLINE double ptx_widen(float x)
{
    double wide;
    asm("cvt.f64.f32 %0, %1;" : "=d"(wide) : "f"(x));
    return wide;
}

PTX_INLINE float ptx_narrow(double x)
{
    float narrow;
    asm("cvt.rn.f32.f64 %0, %1;" : "=f"(narrow) : "d"(x));
    return narrow;
}

#endif
#endif
