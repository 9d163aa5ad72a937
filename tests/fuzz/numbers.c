/* What we read, strtod() reads alike, and what we write reads back. */
#include <math.h>

#include "codec/number/number_read.h"
#include "codec/number/number_write.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct span input = {(const char *)data, size};
    char *text = copy_of(data, size), written[NUMBER_ROOM + 1];
    uint64_t whole;
    double real;

    if (!read_unsigned(input, &whole))
        require((double)whole == strtod(text, NULL));
    if (!read_real(input, &real) && !isnan(real)) {
        require(real == strtod(text, NULL));
        write_reals(written, &real, 1, '\0', false);
        require(real == strtod(written, NULL));
    }
    free(text);
    return 0;
}
