/* A kernel's threads, on one of the CPU's. */
#ifndef RNGD_TESTS_CUDA_HOST_GRID_H
#define RNGD_TESTS_CUDA_HOST_GRID_H

#include <stddef.h>

struct grid {
    unsigned blocks, threads;
    void (*thread)(void *closure);
    _Alignas(max_align_t) char closure[4096]; /* CUDA's own limit */
};

/* Takes a struct grid. */
void run_grid(void *grid);

#endif
