// Prints the float16 rows of tests/data/compat-values.tsv, from rocRAND's headers on the CPU.
//
//     g++ -ffp-contract=off tools/engines/rocrand_half_pairs.cpp && ./a.out   (librocrand-dev)
#define __HIP_PLATFORM_AMD__
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#define FQUALIFIERS inline
#include <rocrand/rocrand_normal.h>

#include <cstdio>

template <typename State> static void print_row(const char *engine)
{
    State state(42, 3, 5);

    printf("engine=%s&seed=42&subsequence=3&position=5\tnormal method=rocrand dtype=float16\t0",
           engine);
    for (int i = 0; i < 16; i++) {
        __half2 pair = rocrand_device::detail::normal_distribution_half2(rocrand(&state));
        printf("%c%.17g,%.17g", i ? ',' : '\t', __half2float(pair.x), __half2float(pair.y));
    }
    printf("\trocRAND 5.3.3\n");
}

int main()
{
    print_row<rocrand_state_philox4x32_10>("philox4x32-10");
    print_row<rocrand_state_mrg32k3a>("mrg32k3a");
    print_row<rocrand_state_xorwow>("xorwow");
}
