/*
 * A SQLite VFS that fails on cue. It also keeps, in ./platter, what a disk would hold after a power
 * cut: every synced write, and any of the others.
 */
#ifndef RNGD_TESTS_FAULTY_DISK_H
#define RNGD_TESTS_FAULTY_DISK_H

#include <stdbool.h>

struct disk_fault {
    long countdown; /* reads, writes and syncs until one fails; negative for never */
    bool lasting;   /* then so do all that follow */
    bool full;      /* only writes fail, for lack of space */
    bool lying;     /* a sync reports success and does nothing */
    bool struck;
};

extern struct disk_fault disk_fault;

/* Makes it the default VFS. The folder ./platter must hold a copy of the store as it is now. */
void faulty_disk_attach(void);

/* Lets a random part of the unsynced writes reach the platter. Close the store first. */
void faulty_disk_cut_power(void);

#endif
