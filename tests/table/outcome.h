#ifndef RNGD_TESTS_OUTCOME_H
#define RNGD_TESTS_OUTCOME_H

#include "support/suite.h"
#include "table/table.h"

struct outcome {
    /* Input is as "1 2|3 4", with a bar between columns, and the rest as "a~b". Empty if refused.
     */
    char values[4096];
    struct table table;
};

/* Reads a table named "t", for x or else for what the request wants. It lasts until the next call.
 */
const struct outcome *outcome_of(const char *bytes, size_t length, struct table_request request);

/* Makes the next call's allocation of that index fail. */
void outcome_refuse_allocation(int index);

#endif
