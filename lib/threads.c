/* One fill on several threads. Any slice of a draw can be had at once, so each thread takes one. */
#include <pthread.h>
#include <signal.h>

#include "distribution.h"

enum {
    THREADS_MAX = 64,
    /* A slice must outweigh starting its thread, and any jump to its first word. */
    SHORTEST_SLICE = 1 << 15,
    SHORTEST_SLICE_AFTER_SLOW_JUMP = 1 << 24,
};

struct slice {
    rngd_draw draw;
    void *out;
    size_t count;
    rngd_status status;
    pthread_t thread;
    bool started;
};

static size_t slice_count(const rngd_draw *draw, size_t count, unsigned threads)
{
    unsigned engine = draw->gen->engine->flags;

    /* In these, a value depends on the ones before it, or on a source that is not ours to share. */
    if (engine & RNGD_ENGINE_OUTSIDE || draw->sampler->method->flags & METHOD_NO_NEXT ||
        draw->sampler->method->read_variates ||
        draw->sampler->distribution->flags & RNGD_DISTRIBUTION_ONE_AXIS)
        return 1;

    size_t most =
        count / (engine & RNGD_ENGINE_SLOW_JUMP ? SHORTEST_SLICE_AFTER_SLOW_JUMP : SHORTEST_SLICE);
    most = most < THREADS_MAX ? most : THREADS_MAX;
    return most < threads ? most : threads;
}

/* The slice shares the draw's workspace, which is only read once it is prepared. */
static rngd_status cut(struct slice *slice, const rngd_draw *draw, void *out, size_t first,
                       size_t end)
{
    size_t size = rngd_dtype_size(rngd_sampler_dtype(draw->sampler, draw->gen));

    *slice = (struct slice){.draw = *draw, .out = (char *)out + first * size, .count = end - first};
    slice->draw.done += first;
    slice->draw.gen = NULL;

    rngd_status status = rngd_gen_copy(&slice->draw.gen, draw->gen);
    if (status == RNGD_OK)
        advance_by_method(draw->sampler, draw->gen->engine, &slice->draw.gen->state, first);
    return status;
}

static void *fill_slice(void *argument)
{
    struct slice *slice = argument;

    slice->status = rngd_draw_fill(&slice->draw, slice->out, slice->count);
    return NULL;
}

/* A slice whose thread cannot start falls to the caller, like the first. */
static rngd_status fill_slices(struct slice *slices, size_t count)
{
    rngd_status status = RNGD_OK;
    sigset_t all, callers;

    /* The program's signals are not for our threads. */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    for (size_t i = 1; i < count; i++)
        slices[i].started = pthread_create(&slices[i].thread, NULL, fill_slice, &slices[i]) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);

    for (size_t i = 0; i < count; i++) {
        if (slices[i].started)
            pthread_join(slices[i].thread, NULL);
        else
            fill_slice(&slices[i]);
        status = status == RNGD_OK ? slices[i].status : status;
    }
    return status;
}

rngd_status rngd_draw_fill_threaded(rngd_draw *draw, void *out, size_t count, unsigned threads)
{
    struct slice slices[THREADS_MAX];
    size_t wanted = slice_count(draw, count, threads), made = 0;

    if (wanted < 2 || count > draw->count - draw->done)
        return rngd_draw_fill(draw, out, count);

    /* Whole blocks keep the threads off each other's cache lines. */
    size_t each = count / wanted / BLOCK_VALUES * BLOCK_VALUES;
    rngd_status status = rngd_draw_prepare(draw);
    for (; status == RNGD_OK && made < wanted; made++)
        status = cut(&slices[made], draw, out, made * each,
                     made + 1 < wanted ? (made + 1) * each : count);
    if (status == RNGD_OK)
        status = fill_slices(slices, made);

    /* The last slice's generator stands where the whole fill ends. */
    if (status == RNGD_OK) {
        rngd_gen before = *draw->gen;
        *draw->gen = *slices[made - 1].draw.gen;
        *slices[made - 1].draw.gen = before;
        draw->done += count;
    }
    while (made > 0)
        rngd_gen_free(slices[--made].draw.gen);
    return status;
}
