// The C++ references that bench/engines.py races: libstdc++, and rocRAND's headers on the CPU.
#include <cstddef>
#include <cstdint>
#include <random>

template <typename Word, typename Engine> static void fill(Engine &kept, void *out, size_t count)
{
    Engine engine = kept; // a local cannot alias the output, so its state stays in registers
    for (size_t i = 0; i < count; i++)
        static_cast<Word *>(out)[i] = static_cast<Word>(engine());
    kept = engine;
}

extern "C" void mt19937(void *out, size_t count)
{
    static std::mt19937 engine(42);
    fill<uint32_t>(engine, out, count);
}

extern "C" void mt19937_64(void *out, size_t count)
{
    static std::mt19937_64 engine(42);
    fill<uint64_t>(engine, out, count);
}

#if __has_include(<rocrand/rocrand_kernel.h>) && __has_include(<hip/hip_runtime.h>)
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>

#define FQUALIFIERS inline
#include <rocrand/rocrand_mrg32k3a.h>
#include <rocrand/rocrand_philox4x32_10.h>
#include <rocrand/rocrand_xorwow.h>

template <typename State> static void fill_by_rocrand(void *out, size_t count)
{
    static State kept(42, 0, 0);
    State state = kept;
    for (size_t i = 0; i < count; i++)
        static_cast<uint32_t *>(out)[i] = rocrand(&state);
    kept = state;
}

extern "C" void philox4x32_10(void *out, size_t count)
{
    fill_by_rocrand<rocrand_state_philox4x32_10>(out, count);
}

extern "C" void mrg32k3a(void *out, size_t count)
{
    fill_by_rocrand<rocrand_state_mrg32k3a>(out, count);
}

extern "C" void xorwow(void *out, size_t count)
{
    fill_by_rocrand<rocrand_state_xorwow>(out, count);
}
#endif
