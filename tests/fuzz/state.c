/* An accepted state string survives being written and read again. */
#include <rngd.h>

#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = copy_of(data, size), first[RNGD_STATE_MAX], second[RNGD_STATE_MAX];
    rngd_gen *gen = NULL, *again = NULL;
    rngd_error *error = NULL;

    if (rngd_gen_parse(&gen, text, &error) == RNGD_OK) {
        rngd_gen_format(gen, first);
        require(rngd_gen_parse(&again, first, NULL) == RNGD_OK);
        rngd_gen_format(again, second);
        require(strcmp(first, second) == 0);
    } else {
        require(error != NULL);
    }
    rngd_error_free(error);
    rngd_gen_free(gen);
    rngd_gen_free(again);
    free(text);
    return 0;
}
