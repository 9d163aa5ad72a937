/* AVX2 with FMA. scalar.h says what each primitive means. Include simd.h instead. */
#include <immintrin.h>

#define BACKEND_NAME "avx2"
#define PER_BACKEND(name) name##_avx2
#define LANES64 4
#define LANES32 8

SIMD_DECLARE_TYPES;

SIMD_INLINE vf64 f64_fma(vf64 a, vf64 b, vf64 c)
{
    return _mm256_fmadd_pd(a, b, c);
}

SIMD_INLINE vf32 f32_fma(vf32 a, vf32 b, vf32 c)
{
    return _mm256_fmadd_ps(a, b, c);
}

SIMD_INLINE vf64 f64_sqrt(vf64 x)
{
    return _mm256_sqrt_pd(x);
}

SIMD_INLINE vf32 f32_sqrt(vf32 x)
{
    return _mm256_sqrt_ps(x);
}

SIMD_INLINE vf64 f64_round(vf64 x)
{
    return _mm256_round_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

SIMD_INLINE vf64 f64_floor(vf64 x)
{
    return _mm256_round_pd(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

SIMD_INLINE vf64 f64_select(vi64 mask, vf64 yes, vf64 no)
{
    return _mm256_blendv_pd(no, yes, (vf64)mask);
}

SIMD_INLINE vf32 f32_select(vi32 mask, vf32 yes, vf32 no)
{
    return _mm256_blendv_ps(no, yes, (vf32)mask);
}

SIMD_INLINE unsigned mask64_bits(vi64 mask)
{
    return (unsigned)_mm256_movemask_pd((vf64)mask);
}

SIMD_INLINE unsigned mask32_bits(vi32 mask)
{
    return (unsigned)_mm256_movemask_ps((vf32)mask);
}

SIMD_INLINE vu64 u64_mul32(vu64 a, vu64 b)
{
    return (vu64)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

SIMD_INLINE vu64 u64_join32(vu64 low, vu64 high)
{
    return (vu64)_mm256_blend_epi32((__m256i)low, (__m256i)(high << 32), 0xAA);
}

SIMD_INLINE vu32 u32_lookup16(const uint32_t table[16], vu32 index)
{
    const __m256i_u *halves = (const void *)table;
    __m256i low = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(halves), (__m256i)index);
    __m256i high = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(halves + 1), (__m256i)index);
    return (vu32)_mm256_blendv_ps((vf32)low, (vf32)high, (vf32)(index << 28));
}

SIMD_INLINE vu64 u64_pair_order(void)
{
    return (vu64){0, 2, 1, 3};
}

SIMD_INLINE void u64_store_pairs(void *to, vu64 first, vu64 second)
{
    __m256i_u *halves = to;
    _mm256_storeu_si256(halves, _mm256_unpacklo_epi64((__m256i)first, (__m256i)second));
    _mm256_storeu_si256(halves + 1, _mm256_unpackhi_epi64((__m256i)first, (__m256i)second));
}

/* ---- In place of the portable forms in simd.h, whose meaning x86 shares */

#define SIMD_READS_SIGNS

SIMD_INLINE unsigned f64_sign_bits(vf64 x)
{
    return mask64_bits((vi64)x);
}

#define SIMD_ORDERS

SIMD_INLINE vf64 f64_min(vf64 a, vf64 b)
{
    return _mm256_min_pd(a, b);
}

SIMD_INLINE vf64 f64_max(vf64 a, vf64 b)
{
    return _mm256_max_pd(a, b);
}

SIMD_INLINE vf32 f32_min(vf32 a, vf32 b)
{
    return _mm256_min_ps(a, b);
}

SIMD_INLINE vf32 f32_max(vf32 a, vf32 b)
{
    return _mm256_max_ps(a, b);
}
