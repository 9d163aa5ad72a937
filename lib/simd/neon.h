/* AArch64 NEON. scalar.h says what each primitive means. Include simd.h instead. */
#include <arm_neon.h>

#define BACKEND_NAME "neon"
#define PER_BACKEND(name) name##_neon
#define LANES64 2
#define LANES32 4

SIMD_DECLARE_TYPES;

SIMD_INLINE vf64 f64_fma(vf64 a, vf64 b, vf64 c)
{
    return vfmaq_f64(c, a, b);
}

SIMD_INLINE vf32 f32_fma(vf32 a, vf32 b, vf32 c)
{
    return vfmaq_f32(c, a, b);
}

SIMD_INLINE vf64 f64_sqrt(vf64 x)
{
    return vsqrtq_f64(x);
}

SIMD_INLINE vf32 f32_sqrt(vf32 x)
{
    return vsqrtq_f32(x);
}

SIMD_INLINE vf64 f64_round(vf64 x)
{
    return vrndnq_f64(x);
}

SIMD_INLINE vf64 f64_floor(vf64 x)
{
    return vrndmq_f64(x);
}

SIMD_INLINE vf64 f64_select(vi64 mask, vf64 yes, vf64 no)
{
    return vbslq_f64((uint64x2_t)mask, yes, no);
}

SIMD_INLINE vf32 f32_select(vi32 mask, vf32 yes, vf32 no)
{
    return vbslq_f32((uint32x4_t)mask, yes, no);
}

SIMD_INLINE unsigned mask64_bits(vi64 mask)
{
    return (unsigned)vaddvq_u64((uint64x2_t)(mask & (vi64){1, 2}));
}

SIMD_INLINE unsigned mask32_bits(vi32 mask)
{
    return vaddvq_u32((uint32x4_t)(mask & (vi32){1, 2, 4, 8}));
}

SIMD_INLINE vu64 u64_mul32(vu64 a, vu64 b)
{
    return vmull_u32(vmovn_u64(a), vmovn_u64(b));
}

SIMD_INLINE vu64 u64_join32(vu64 low, vu64 high)
{
    return vsliq_n_u64(low, high, 32);
}

SIMD_INLINE vu32 u32_lookup16(const uint32_t table[16], vu32 index)
{
    uint8x16x4_t bytes;
    __builtin_memcpy(&bytes, table, sizeof bytes);
    return (vu32)vqtbl4q_u8(bytes, (uint8x16_t)((index & 15) * 0x04040404 + 0x03020100));
}

SIMD_INLINE vu64 u64_pair_order(void)
{
    return (vu64){0, 1};
}

SIMD_INLINE void u64_store_pairs(void *to, vu64 first, vu64 second)
{
    uint64x2_t pairs[2] = {vzip1q_u64(first, second), vzip2q_u64(first, second)};
    __builtin_memcpy(to, pairs, sizeof pairs);
}
