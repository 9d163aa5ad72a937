/* Group commit: many operations in one transaction, with one sync. */
#ifndef RNGD_BATCH_H
#define RNGD_BATCH_H

#include "store/stream.h"

#define BATCH_MAX 256

/* Answers 1 to BATCH_MAX operations, reordering the array. If it fails, each has a problem. */
bool batch_run(const struct transaction *transaction, struct operation **operations, size_t count);

/* Deletes a page of expired retry keys, or of what an era has left, and says whether there were
 * any. */
bool batch_sweep(struct db *db, int64_t now, bool *found);

#endif
