/* The cores that this process may run on. Any thread may call these. */
#ifndef RNGD_CORES_H
#define RNGD_CORES_H

#include <stdint.h>

unsigned cores_count(void);

/* Takes up to `most` of those that have lately been idle, and gives how many. One always stays. */
unsigned cores_borrow(unsigned most);

/* `used` is the microseconds of work that they did in all, which will not count as others' load. */
void cores_give_back(unsigned count, int64_t used);

#endif
