/*
 * A GPU thread as one lane. scalar.h and vectors.h say what each primitive means. Include simd.h
 * instead.
 *
 * nvcc has no vector types, so a class stands in for them.
 */
#include <math.h>
#include <string.h>
#include <type_traits>

#include "simd/ptx.h"

#define LANES64 1
#define LANES32 1

#define SIMD_INLINE static __device__ __forceinline__
#define SIMD_LONG SIMD_INLINE
#define SIMD_RARE [[maybe_unused]] static __device__ __noinline__
#define SIMD_TABLE [[maybe_unused]] static __device__ const
/* Defined only where there is no library to hold such a table. */
#define SIMD_LARGE_TABLE [[maybe_unused]] static __device__ __align__(64) const
#define UNROLLED _Pragma("unroll")
#define NOT_UNROLLED _Pragma("unroll 1")

/* Defines lane_NAME(a, b) for integers by a C operator, and for floats by an instruction. */
#define LANE_DEFINE_ARITHMETIC(name, op)                      \
    template <typename T> SIMD_INLINE T lane_##name(T a, T b) \
    {                                                         \
        if constexpr (std::is_floating_point_v<T>)            \
            return ptx_##name(a, b);                          \
        else                                                  \
            return a op b;                                    \
    }

LANE_DEFINE_ARITHMETIC(add, +)
LANE_DEFINE_ARITHMETIC(sub, -)
LANE_DEFINE_ARITHMETIC(mul, *)
LANE_DEFINE_ARITHMETIC(div, /)

#define LANE_OPERATOR(op, result)                                     \
    friend __device__ simd_lane operator op(simd_lane a, simd_lane b) \
    {                                                                 \
        return result;                                                \
    }                                                                 \
    __device__ simd_lane &operator op##=(simd_lane b)                 \
    {                                                                 \
        return *this = *this op b;                                    \
    }

#define LANE_COMPARISON(op, name)                                    \
    friend __device__ auto operator op(simd_lane a, simd_lane b)     \
    {                                                                \
        if constexpr (std::is_same_v<T, float>)                      \
            return simd_lane<signed_bits>(ptx_##name(a.x, b.x));     \
        else                                                         \
            return simd_lane<signed_bits>(-signed_bits(a.x op b.x)); \
    }

template <typename T> struct simd_lane {
    using signed_bits = std::conditional_t<sizeof(T) == 8, int64_t, int32_t>;

    T x;

    simd_lane() = default;

    __device__ simd_lane(T value) : x(value)
    {
    }

    template <typename U> __device__ explicit simd_lane(simd_lane<U> other)
    {
        static_assert(sizeof(U) == sizeof(T), "a cast keeps the bits");
        memcpy(&x, &other.x, sizeof x);
    }

    __device__ T operator[](size_t) const
    {
        return x;
    }

    __device__ simd_lane operator~() const
    {
        return ~x;
    }

    __device__ simd_lane operator-() const
    {
        if constexpr (std::is_floating_point_v<T>)
            return ptx_neg(x);
        else
            return 0 - x;
    }

    __device__ T &operator[](size_t)
    {
        return x;
    }

    LANE_OPERATOR(+, lane_add(a.x, b.x))
    LANE_OPERATOR(-, lane_sub(a.x, b.x))
    LANE_OPERATOR(*, lane_mul(a.x, b.x))
    LANE_OPERATOR(/, lane_div(a.x, b.x))
    LANE_OPERATOR(&, a.x &b.x)
    LANE_OPERATOR(|, a.x | b.x)
    LANE_OPERATOR(^, a.x ^ b.x)
    LANE_OPERATOR(<<, a.x << b.x)
    LANE_OPERATOR(>>, a.x >> b.x)
    LANE_COMPARISON(<, lt)
    LANE_COMPARISON(<=, le)
    LANE_COMPARISON(>, gt)
    LANE_COMPARISON(>=, ge)
    LANE_COMPARISON(==, eq)
    LANE_COMPARISON(!=, neu)
};

#define LANE_DEFINE_TYPE(name, element)         \
    using v##name = simd_lane<element>;         \
    SIMD_INLINE v##name name##_splat(element x) \
    {                                           \
        return x;                               \
    }

LANE_DEFINE_TYPE(f64, double)
LANE_DEFINE_TYPE(i64, int64_t)
LANE_DEFINE_TYPE(u64, uint64_t)
LANE_DEFINE_TYPE(f32, float)
LANE_DEFINE_TYPE(i32, int32_t)
LANE_DEFINE_TYPE(u32, uint32_t)

SIMD_INLINE vf64 f64_fma(vf64 a, vf64 b, vf64 c)
{
    return ptx_fma(a.x, b.x, c.x);
}

SIMD_INLINE vf32 f32_fma(vf32 a, vf32 b, vf32 c)
{
    return ptx_fma(a.x, b.x, c.x);
}

SIMD_INLINE vf64 f64_sqrt(vf64 x)
{
    return ptx_sqrt(x.x);
}

SIMD_INLINE vf32 f32_sqrt(vf32 x)
{
    return ptx_sqrt(x.x);
}

SIMD_INLINE vf64 f64_round(vf64 x)
{
    return rint(x.x);
}

SIMD_INLINE vf64 f64_floor(vf64 x)
{
    return floor(x.x);
}

SIMD_INLINE vf64 f64_select(vi64 mask, vf64 yes, vf64 no)
{
    return mask.x ? yes : no;
}

SIMD_INLINE vf32 f32_select(vi32 mask, vf32 yes, vf32 no)
{
    return mask.x ? yes : no;
}

SIMD_INLINE unsigned mask64_bits(vi64 mask)
{
    return mask.x != 0;
}

SIMD_INLINE unsigned mask32_bits(vi32 mask)
{
    return mask.x != 0;
}

SIMD_INLINE vu64 u64_mul32(vu64 a, vu64 b)
{
    return ptx_mul_wide(uint32_t(a.x), uint32_t(b.x));
}

SIMD_INLINE vu64 u64_join32(vu64 low, vu64 high)
{
    return uint32_t(low.x) | high.x << 32;
}

SIMD_INLINE vf32 f32_from_i32(vi32 n)
{
    return float(n.x);
}

SIMD_INLINE vf32 f32_from_f64(vf64 x)
{
    return ptx_narrow(x.x);
}

SIMD_INLINE vf64 f64_from_f32(vf32 x)
{
    return ptx_widen(x.x);
}

SIMD_INLINE vf64 as_float(vf64 x)
{
    return f64_from_f32(f32_from_f64(x));
}

#define F32_PARTS 1

SIMD_INLINE void f32_to_parts(vf64 parts[F32_PARTS], vf32 x)
{
    parts[0] = f64_from_f32(x);
}

SIMD_INLINE vf32 f32_from_parts(const vf64 parts[F32_PARTS])
{
    return f32_from_f64(parts[0]);
}

SIMD_INLINE vu32 u32_from_u64(vu64 x)
{
    return uint32_t(x.x);
}
