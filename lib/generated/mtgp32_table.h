/* Made by tools/engines/tables.py. */
#ifndef RNGD_GENERATED_MTGP32_TABLE_H
#define RNGD_GENERATED_MTGP32_TABLE_H

#include <stdint.h>

enum {
    MTGP32_SETS = 512
};

/* The parameters of an MTGP with period 2^11213 - 1. */
struct mtgp32_set {
    uint32_t pick; /* how far ahead the recurrence's third word lies: 3 to 93 */
    /* Entries 1, 2, 4 and 8 of two tables of 16, which are linear over XOR. */
    uint32_t recursion[4], tempering[4];
};

extern const struct mtgp32_set mtgp32_sets[MTGP32_SETS];

#endif
