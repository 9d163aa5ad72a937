#include "base/platform.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

#if defined(__x86_64__)
#include <cpuid.h>

static unsigned find_features(void)
{
    unsigned eax, ebx = 0, ecx = 0, edx;

    __builtin_cpu_init();
    unsigned found = __builtin_cpu_supports("aes") ? CPU_AES : 0;
    /* clang's __builtin_cpu_supports() does not know SHA or VAES. */
    __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx);
    if (ebx & bit_SHA && __builtin_cpu_supports("ssse3"))
        found |= CPU_SHA;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return found;
    if (found & CPU_AES && ecx & bit_VAES)
        found |= CPU_VAES;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        found |= CPU_AVX512;
    return found | CPU_AVX2;
}
#elif defined(__aarch64__)
#include <sys/auxv.h>

static unsigned find_features(void)
{
    return getauxval(AT_HWCAP) & HWCAP_AES ? CPU_AES : 0;
}
#else
static unsigned find_features(void)
{
    return 0;
}
#endif

/* Asking the CPU takes microseconds in a virtual machine. Threads that race store one number. */
bool cpu_has(enum cpu_feature feature)
{
    static _Atomic unsigned known;
    unsigned features = atomic_load_explicit(&known, memory_order_relaxed);

    if (features == 0) {
        features = find_features() | 1U << 31;
        atomic_store_explicit(&known, features, memory_order_relaxed);
    }
    return features & feature;
}

void run_on_threads(void *(*work)(void *item), void *items, size_t size, size_t count)
{
    pthread_t threads[THREADS_MAX];
    size_t started = 0;
    sigset_t all, callers;

    /* The program's signals are not for our threads. */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    for (size_t i = 1; i < count; i++)
        started += pthread_create(&threads[started], NULL, work, (char *)items + i * size) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);

    work(items);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
