/*
 * Included before each kernel, this makes lib/simd/avx512.h run on a CPU with only AVX2 and FMA.
 * SIMDe stands in for the intrinsics, but for the four below, which its version 0.7.4 lacks.
 */
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_INLINE /* which would take minutes to compile */
#include <simde/x86/avx512.h>

typedef uint16_t sixteen_u16 __attribute__((vector_size(32)));
typedef uint32_t sixteen_u32 __attribute__((vector_size(64)));
typedef uint64_t eight_u64 __attribute__((vector_size(64)));
typedef int64_t eight_i64 __attribute__((vector_size(64)));

static inline __m512i shuffle_within_blocks(__m512i x, unsigned choices)
{
    sixteen_u32 shuffled = {0};

    for (unsigned i = 0; i < 16; i++)
        shuffled[i] = ((sixteen_u32)x)[i - i % 4 + (choices >> i % 4 * 2 & 3)];
    return (__m512i)shuffled;
}

// NOLINTBEGIN(bugprone-reserved-identifier): these are Intel's names
#undef _mm512_mask_shuffle_epi32
#define _mm512_mask_shuffle_epi32(others, mask, x, choices) \
    _mm512_mask_mov_epi32(others, mask, shuffle_within_blocks(x, choices))
#define _mm512_cvtepi32_epi16(x) ((__m256i) __builtin_convertvector((sixteen_u32)(x), sixteen_u16))
#define _mm512_cvtepu64_pd(x) __builtin_convertvector((eight_u64)(x), __m512d)
#define _mm512_cvtpd_epi64(x)           \
    ((__m512i) __builtin_convertvector( \
        _mm512_roundscale_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC), eight_i64))
// NOLINTEND(bugprone-reserved-identifier)
