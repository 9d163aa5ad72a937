/* Finds the AES units at run time. */
#include "engines/aes_unit.h"

#include "base/platform.h"

extern const struct aes_unit aes_unit_portable, aes_unit_aesni, aes_unit_vaes256, aes_unit_vaes512,
    aes_unit_arm;

const struct aes_unit *aes_unit_at(size_t index)
{
#if defined(__x86_64__)
    if (index == 1 && cpu_has(CPU_AES))
        return &aes_unit_aesni;
    if (index == 2 && cpu_has(CPU_VAES))
        return &aes_unit_vaes256;
    if (index == 3 && cpu_has(CPU_VAES) && cpu_has(CPU_AVX512))
        return &aes_unit_vaes512;
#elif defined(__aarch64__)
    if (index == 1 && cpu_has(CPU_AES))
        return &aes_unit_arm;
#endif
    return index == 0 ? &aes_unit_portable : NULL;
}

const struct aes_unit *aes_unit_within(size_t vector_bytes)
{
    const size_t widest = vector_bytes > aes_unit_portable.vector_bytes
                              ? vector_bytes
                              : aes_unit_portable.vector_bytes;
    const struct aes_unit *best = &aes_unit_portable, *next;

    for (size_t i = 1; (next = aes_unit_at(i)) && next->vector_bytes <= widest; i++)
        best = next;
    return best;
}
