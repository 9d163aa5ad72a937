/* The table that reading and writing decimals share. */
#ifndef RNGD_POWERS_OF_TEN_H
#define RNGD_POWERS_OF_TEN_H

#include <stdint.h>

#define POWER_LEAST (-326)
#define POWER_GREATEST 324

/* 10^k fits 128 bits exactly for k from 0 to this. */
#define POWER_LAST_EXACT 55

__extension__ typedef unsigned __int128 uint128;

/* The first 128 bits of 10^k, rounded down, at index k - POWER_LEAST. */
struct power_of_ten {
    uint64_t high, low;
};

extern const struct power_of_ten powers_of_ten[POWER_GREATEST - POWER_LEAST + 1];

/* floor(log2(10^k)), for every k in the table. */
static inline int log2_of_power(int k)
{
    return (k * 1741647) >> 19;
}

#endif
