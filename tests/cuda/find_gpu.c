/* Asks the real librngd-cuda for a draw that must fail, to learn whether there is a GPU. */
#include <stdio.h>
#include <stdlib.h>

#include "rngd_cuda.h"

enum {
    EXIT_SKIP = 77
};

int main(void)
{
    rngd_gen *gen = NULL;
    rngd_sampler *sampler = NULL;
    rngd_error *error = NULL;

    if (rngd_gen_new(&gen, NULL, 42, 0) != RNGD_OK ||
        rngd_sampler_new(&sampler, "normal", NULL) != RNGD_OK ||
        rngd_sampler_finish(sampler, NULL) != RNGD_OK)
        abort();

    const rngd_status status = rngd_cuda_sample(gen, sampler, NULL, 1, NULL, &error);
    const bool is_clean = error && rngd_gen_position(gen) == 0;

    puts(status == RNGD_EINVAL ? "there is a GPU" : rngd_error_message(error));
    rngd_error_free(error);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
    if (is_clean && status == RNGD_EDEVICE)
        return EXIT_SKIP;
    return is_clean && status == RNGD_EINVAL ? EXIT_SUCCESS : EXIT_FAILURE;
}
