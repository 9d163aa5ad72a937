/*
 * A back end for tests: plain C on the widest vectors that the library allows, so that any CPU can
 * show what assumes fewer lanes. simd/scalar.h says what each primitive means.
 */
#define BACKEND_NAME "widest"
#define PER_BACKEND(name) name##_widest
#define LANES64 (VECTOR_BYTES_MAX / 8)
#define LANES32 (VECTOR_BYTES_MAX / 4)

SIMD_DECLARE_TYPES;

/* Defines a function whose lane i is `value`. Calls keep the kernels small, and quick to build. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarations
#define BY_LANE(type, lanes, declarator, value) \
    SIMD_RARE type declarator                   \
    {                                           \
        type result = {0};                      \
        for (unsigned i = 0; i < (lanes); i++)  \
            result[i] = (value);                \
        return result;                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

BY_LANE(vf64, LANES64, f64_fma(vf64 a, vf64 b, vf64 c), __builtin_fma(a[i], b[i], c[i]))
BY_LANE(vf32, LANES32, f32_fma(vf32 a, vf32 b, vf32 c), __builtin_fmaf(a[i], b[i], c[i]))
BY_LANE(vf64, LANES64, f64_sqrt(vf64 x), __builtin_sqrt(x[i]))
BY_LANE(vf32, LANES32, f32_sqrt(vf32 x), __builtin_sqrtf(x[i]))
BY_LANE(vf64, LANES64, f64_round(vf64 x), __builtin_rint(x[i]))
BY_LANE(vf64, LANES64, f64_floor(vf64 x), __builtin_floor(x[i]))
BY_LANE(vf64, LANES64, f64_select(vi64 mask, vf64 yes, vf64 no), mask[i] ? yes[i] : no[i])
BY_LANE(vf32, LANES32, f32_select(vi32 mask, vf32 yes, vf32 no), mask[i] ? yes[i] : no[i])
BY_LANE(vu64, LANES64, u64_mul32(vu64 a, vu64 b), (a[i] & UINT32_MAX) * (b[i] & UINT32_MAX))
BY_LANE(vu64, LANES64, u64_join32(vu64 low, vu64 high), (low[i] & UINT32_MAX) | high[i] << 32)
BY_LANE(vu32, LANES32, u32_lookup16(const uint32_t table[16], vu32 index), table[index[i] % 16])
BY_LANE(vu64, LANES64, u64_pair_order(void), i)

SIMD_RARE unsigned mask64_bits(vi64 mask)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < LANES64; i++)
        bits |= (unsigned)(mask[i] & 1) << i;
    return bits;
}

SIMD_RARE unsigned mask32_bits(vi32 mask)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < LANES32; i++)
        bits |= (unsigned)(mask[i] & 1) << i;
    return bits;
}

SIMD_RARE void u64_store_pairs(void *to, vu64 first, vu64 second)
{
    for (unsigned i = 0; i < LANES64; i++) {
        uint64_t pair[2] = {first[i], second[i]};
        __builtin_memcpy((char *)to + i * sizeof pair, pair, sizeof pair);
    }
}
