/* Finds the AES units at run time. */
#include "engines/aes_unit.h"

#include <stdatomic.h>

#if defined(__x86_64__)
#include <cpuid.h>

extern const struct aes_unit aes_unit_portable, aes_unit_aesni, aes_unit_vaes256, aes_unit_vaes512;

static const struct aes_unit *const units[] = {&aes_unit_portable, &aes_unit_aesni,
                                               &aes_unit_vaes256, &aes_unit_vaes512};

static size_t count_usable(void)
{
    unsigned eax, ebx, ecx, edx;

    /* These check that the operating system saves the wide registers, but clang's omit VAES. */
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("aes"))
        return 1;
    if (!__builtin_cpu_supports("avx2") || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !(ecx & bit_VAES))
        return 2;
    return __builtin_cpu_supports("avx512f") ? 4 : 3;
}

#elif defined(__aarch64__)
#include <sys/auxv.h>

extern const struct aes_unit aes_unit_portable, aes_unit_arm;

static const struct aes_unit *const units[] = {&aes_unit_portable, &aes_unit_arm};

static size_t count_usable(void)
{
    return getauxval(AT_HWCAP) & HWCAP_AES ? 2 : 1;
}

#else
extern const struct aes_unit aes_unit_portable;

static const struct aes_unit *const units[] = {&aes_unit_portable};

static size_t count_usable(void)
{
    return 1;
}
#endif

/* Asking the CPU takes microseconds in a virtual machine. Threads that race store one number. */
static size_t usable(void)
{
    static _Atomic size_t known;
    size_t count = atomic_load_explicit(&known, memory_order_relaxed);

    if (count == 0) {
        count = count_usable();
        atomic_store_explicit(&known, count, memory_order_relaxed);
    }
    return count;
}

const struct aes_unit *aes_unit_at(size_t index)
{
    return index < usable() ? units[index] : NULL;
}

const struct aes_unit *aes_unit_within(size_t vector_bytes)
{
    size_t index = usable() - 1;

    while (units[index]->vector_bytes > vector_bytes &&
           units[index]->vector_bytes > units[0]->vector_bytes)
        index--;
    return units[index];
}
