/* Every element of an accepted .npy file lies inside it. */
#include "codec/in/npy.h"

#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct span file = {(const char *)data, size};
    struct problem problem;
    struct npy npy;
    double value;

    if (npy_has_magic(file) && npy_parse(file, "x", &npy, &problem))
        for (uint64_t i = 0; i < rngd_shape_count(&npy.shape); i++)
            npy_read(&npy, i, 1, &value);
    return 0;
}
