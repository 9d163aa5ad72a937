/* The one thing that a sampler may allocate. */
#include <stdlib.h>

#include "base/error.h"
#include "core/distribution.h"

rngd_status sampler_new_table(rngd_sampler *sampler, size_t size, rngd_error **error)
{
    sampler->table = calloc(1, size ? size : 1);
    sampler->table_size = sampler->table ? size : 0;
    if (!sampler->table)
        return fail(error, RNGD_ENOMEM, NULL, "there is no memory for the table of %s",
                    sampler->distribution->name);
    return RNGD_OK;
}

void sampler_drop_table(rngd_sampler *sampler)
{
    free(sampler->table);
    sampler->table = NULL;
    sampler->table_size = 0;
}
