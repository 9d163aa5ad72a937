/*
 * Each thread of a block is a coroutine, which runs until it must wait for others. So a thread is
 * as far ahead of its warp as it may be, and a missing barrier shows.
 */
#include "cuda/host/grid.h"

#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

#include "cuda_runtime_api.h"

enum {
    WARP = 32,
    THREADS_MAX = 256,
    STACK_BYTES = 1 << 18
};

enum waiting {
    FOR_WARP,
    FOR_BLOCK,
    ENDED
};

dim3 threadIdx, blockIdx, gridDim;

static struct grid *running;
static ucontext_t scheduler;
static struct thread {
    ucontext_t context;
    enum waiting waiting;
    unsigned vote, votes;
} threads[THREADS_MAX];
static char stacks[THREADS_MAX][STACK_BYTES];

static void wait_for(enum waiting others)
{
    threads[threadIdx.x].waiting = others;
    swapcontext(&threads[threadIdx.x].context, &scheduler);
}

unsigned emulator_meet_warp(int vote)
{
    threads[threadIdx.x].vote = vote != 0;
    wait_for(FOR_WARP);
    return threads[threadIdx.x].votes;
}

void emulator_meet_block(void)
{
    wait_for(FOR_BLOCK);
}

/* A coroutine serves its place in every block of every grid. */
static void serve(void)
{
    for (;;) {
        running->thread(running->closure);
        wait_for(ENDED);
    }
}

static void resume(unsigned index)
{
    ucontext_t *context = &threads[index].context;

    if (!context->uc_stack.ss_sp) {
        getcontext(context);
        context->uc_stack = (stack_t){.ss_sp = stacks[index], .ss_size = STACK_BYTES};
        makecontext(context, serve, 0);
    }
    threadIdx.x = index;
    swapcontext(&scheduler, context);
}

static void agree(enum waiting a, enum waiting b)
{
    if (a != b) {
        fputs("threads wait at different barriers, or for one that has ended\n", stderr);
        abort();
    }
}

/* Until it ends, or waits for the block. Even and odd turns take its threads in opposite orders. */
static enum waiting run_warp(unsigned first)
{
    struct thread *warp = threads + first;

    for (unsigned turn = 0;; turn++) {
        unsigned votes = 0;

        for (unsigned lane = 0; lane < WARP; lane++)
            resume(first + (turn % 2 ? WARP - 1 - lane : lane));
        for (unsigned lane = 0; lane < WARP; lane++) {
            agree(warp[lane].waiting, warp->waiting);
            votes |= warp[lane].vote << lane;
        }
        if (warp->waiting != FOR_WARP)
            return warp->waiting;
        for (unsigned lane = 0; lane < WARP; lane++)
            warp[lane].votes = votes;
    }
}

void run_grid(void *grid)
{
    running = grid;
    gridDim.x = running->blocks;
    blockIdx.x = emulator.first_block < gridDim.x ? emulator.first_block : 0;
    for (; blockIdx.x < gridDim.x; blockIdx.x++) {
        enum waiting waiting;
        do {
            waiting = run_warp(running->threads - WARP);
            for (unsigned first = 0; first + WARP < running->threads; first += WARP)
                agree(run_warp(first), waiting);
        } while (waiting != ENDED);
    }
}
