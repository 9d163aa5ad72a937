/* AVX-512 F, DQ, BW and VL. scalar.h says what each primitive means. Include simd.h instead. */
#include <immintrin.h>

#define BACKEND_NAME "avx512"
#define PER_BACKEND(name) name##_avx512
#define LANES64 8
#define LANES32 16

SIMD_DECLARE_TYPES;

SIMD_INLINE vf64 f64_fma(vf64 a, vf64 b, vf64 c)
{
    return _mm512_fmadd_pd(a, b, c);
}

SIMD_INLINE vf32 f32_fma(vf32 a, vf32 b, vf32 c)
{
    return _mm512_fmadd_ps(a, b, c);
}

SIMD_INLINE vf64 f64_sqrt(vf64 x)
{
    return _mm512_sqrt_pd(x);
}

SIMD_INLINE vf32 f32_sqrt(vf32 x)
{
    return _mm512_sqrt_ps(x);
}

/* Unoptimised, gcc makes this intrinsic a macro that trips its own warning. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
SIMD_INLINE vf64 f64_round(vf64 x)
{
    return _mm512_roundscale_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
#pragma GCC diagnostic pop

SIMD_INLINE vf64 f64_floor(vf64 x)
{
    return _mm512_floor_pd(x);
}

/* Compilers turn this into a masked move, or else into one step of ternary logic. */
SIMD_INLINE vf64 f64_select(vi64 mask, vf64 yes, vf64 no)
{
    return (vf64)((mask & (vi64)yes) | (~mask & (vi64)no));
}

SIMD_INLINE vf32 f32_select(vi32 mask, vf32 yes, vf32 no)
{
    return (vf32)((mask & (vi32)yes) | (~mask & (vi32)no));
}

SIMD_INLINE unsigned mask64_bits(vi64 mask)
{
    return _mm512_movepi64_mask((__m512i)mask);
}

SIMD_INLINE unsigned mask32_bits(vi32 mask)
{
    return _mm512_movepi32_mask((__m512i)mask);
}

SIMD_INLINE vu64 u64_mul32(vu64 a, vu64 b)
{
    return (vu64)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

SIMD_INLINE vu64 u64_join32(vu64 low, vu64 high)
{
    return (vu64)_mm512_mask_shuffle_epi32((__m512i)low, 0xAAAA, (__m512i)high, _MM_PERM_CCAA);
}

SIMD_INLINE vu32 u32_lookup16(const uint32_t table[16], vu32 index)
{
    return (vu32)_mm512_permutexvar_epi32((__m512i)index, _mm512_loadu_si512(table));
}

SIMD_INLINE vu64 u64_pair_order(void)
{
    return (vu64){0, 4, 1, 5, 2, 6, 3, 7};
}

SIMD_INLINE void u64_store_pairs(void *to, vu64 first, vu64 second)
{
    _mm512_storeu_si512(to, _mm512_unpacklo_epi64((__m512i)first, (__m512i)second));
    _mm512_storeu_si512((char *)to + sizeof first,
                        _mm512_unpackhi_epi64((__m512i)first, (__m512i)second));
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
    return _mm512_min_pd(a, b);
}

SIMD_INLINE vf64 f64_max(vf64 a, vf64 b)
{
    return _mm512_max_pd(a, b);
}

SIMD_INLINE vf32 f32_min(vf32 a, vf32 b)
{
    return _mm512_min_ps(a, b);
}

SIMD_INLINE vf32 f32_max(vf32 a, vf32 b)
{
    return _mm512_max_ps(a, b);
}

/* ---- In place of the portable forms in math/convert.h */

#define SIMD_CONVERTS_64

SIMD_INLINE vf64 f64_from_u64(vu64 x)
{
    return _mm512_cvtepu64_pd((__m512i)x);
}

SIMD_INLINE vi64 i64_from_natural(vf64 x)
{
    return (vi64)_mm512_cvtpd_epi64(x);
}

SIMD_INLINE vi64 i64_from_small(vf64 x)
{
    return i64_from_natural(x);
}

SIMD_INLINE vf64 fraction_of_53_bits(vu64 b)
{
    return f64_from_u64(b >> 11) * 0x1p-53;
}

/* ---- In place of the one in worklist.h */

#define SIMD_COMPRESSES

SIMD_INLINE size_t worklist_add(uint16_t *list, size_t length, size_t first, unsigned bits,
                                unsigned lanes)
{
    vu32 entries = (vu32){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + (uint32_t)first;

    /* Compressing straight to memory is very slow on some CPUs. */
    __m256i chosen =
        _mm512_cvtepi32_epi16(_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)entries));
    __builtin_memcpy(list + length, &chosen, lanes * sizeof *list);
    return length + (size_t)__builtin_popcount(bits);
}
