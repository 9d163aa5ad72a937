#include "draw/read_ahead.h"

#include "base/clock.h"
#include "base/cores.h"
#include "base/metrics.h"
#include "base/text.h"

/* Waking a core can take as long as making a part, so the filler may run several ahead. */
#define PART_BYTES ((size_t)1 << 19)
#define RING_PARTS 4

/* A shorter run would lose more to starting than it gains. After a run, the cores are counted. */
#define RUN_LEAST_PARTS 32
#define RUN_MOST_PARTS 128

/* The whole values in PART_BYTES. There may be none. */
static size_t part_bytes(const struct read_ahead *ahead)
{
    return PART_BYTES - PART_BYTES % (ahead->size * ahead->width);
}

static char *part_at(const struct read_ahead *ahead, size_t index)
{
    return ahead->ring + index % RING_PARTS * PART_BYTES;
}

static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        continue;
}

static void *fill_parts(void *argument)
{
    struct read_ahead *ahead = argument;

    for (size_t i = 0; i < ahead->parts && !ahead->failed; i++) {
        wait_for(&ahead->empty);
        if (ahead->stopping)
            break;
        ahead->failed = rngd_draw_fill_threaded(ahead->draw, part_at(ahead, i),
                                                part_bytes(ahead) / ahead->size, ahead->threads);
        sem_post(&ahead->full);
    }
    cores_give_back(ahead->threads, ahead->threads * clock_read(CLOCK_THREAD_CPUTIME_ID));
    return NULL;
}

static void end_run(struct read_ahead *ahead)
{
    sem_destroy(&ahead->empty);
    sem_destroy(&ahead->full);
    ahead->parts = 0;
}

static void start_run(struct read_ahead *ahead)
{
    size_t in_part = part_bytes(ahead) / ahead->size;
    size_t parts = in_part ? smaller(RUN_MOST_PARTS, ahead->left / in_part) : 0;
    struct problem ignored;

    ahead->since_looking = 0;
    if (parts < RUN_LEAST_PARTS || *ahead->on_this_loop > 1)
        return;
    ahead->threads = cores_borrow(ahead->most_threads);
    if (ahead->threads == 0)
        return;
    if (!ahead->ring)
        ahead->ring = arena_alloc(ahead->arena, RING_PARTS * PART_BYTES, &ignored);

    ahead->parts = parts;
    ahead->parts_taken = 0;
    ahead->stopping = false;
    sem_init(&ahead->empty, 0, RING_PARTS);
    sem_init(&ahead->full, 0, 0);
    if (ahead->ring && pthread_create(&ahead->filler, NULL, fill_parts, ahead) == 0) {
        metrics_add(METRIC_THREADED_FILLS, 1);
    } else {
        cores_give_back(ahead->threads, 0);
        end_run(ahead);
    }
}

void read_ahead_stop(struct read_ahead *ahead)
{
    if (ahead->parts == 0)
        return;
    ahead->stopping = true;
    sem_post(&ahead->empty);
    pthread_join(ahead->filler, NULL);
    end_run(ahead);
}

/* Takes from the run's latest part, and gives the length. A wait is no longer than making one. */
static size_t take_from_run(struct read_ahead *ahead, void *out, size_t wanted)
{
    if (ahead->ready == 0) {
        wait_for(&ahead->full);
        ahead->ready = part_bytes(ahead);
    }

    size_t length = smaller(wanted, ahead->ready);
    memcpy(out, part_at(ahead, ahead->parts_taken) + part_bytes(ahead) - ahead->ready, length);
    ahead->ready -= length;
    if (ahead->ready == 0 && ++ahead->parts_taken < ahead->parts)
        sem_post(&ahead->empty);
    else if (ahead->ready == 0)
        read_ahead_stop(ahead);
    return length;
}

bool read_ahead_take(struct read_ahead *ahead, void *out, size_t count)
{
    size_t wanted = count * ahead->size, taken = 0;

    while (taken < wanted && ahead->parts > 0 && !ahead->failed)
        taken += take_from_run(ahead, (char *)out + taken, wanted - taken);
    if (ahead->failed || (taken < wanted && rngd_draw_fill(ahead->draw, (char *)out + taken,
                                                           (wanted - taken) / ahead->size)))
        return false;

    ahead->left -= count;
    ahead->since_looking += wanted - taken;
    if (ahead->since_looking >= PART_BYTES)
        start_run(ahead);
    return true;
}
