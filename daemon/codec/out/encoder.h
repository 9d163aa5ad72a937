/* Turns values into a reply's bytes a block at a time, so that any size takes constant memory. */
#ifndef RNGD_ENCODER_H
#define RNGD_ENCODER_H

#include <sys/types.h>

#include "base/shape.h"
#include "codec/out/format.h"

/* A source is never asked for more values at once, except straight into a reply's buffer. */
#define ENCODER_BLOCK 2048

#define JSON_MEMBERS_MAX 2048

/* Texts that begin the rows of text or CSV. Each is followed by a NUL, and more may follow them. */
struct row_labels {
    struct span texts;
    uint64_t count;
};

/* What to encode. */
struct values {
    enum format format;
    rngd_dtype dtype;
    rngd_shape shape;
    bool quoted;              /* integers are strings in JSON */
    struct row_labels labels; /* if there are any, the values are shared equally among them */

    /* For a source too slow for a loop: the most to ask of it at once, and their cost in ns. */
    size_t piece;
    double piece_cost;

    /* The JSON object's members before "values", each followed by a comma. */
    struct span json_members;

    /* Writes the next values. The counts are even, except for the last. */
    bool (*source)(void *context, void *out, size_t count);
    void *context;
};

struct encoder;

/* The most that encoder_new() allocates, and the longest body, for that many values. */
size_t encoder_memory(uint64_t count);
uint64_t encoder_longest(uint64_t count);

/* It lives in the arena, and copies *values. */
struct encoder *encoder_new(const struct values *values, struct arena *arena,
                            struct problem *problem);

/* Before reading: the body's length, if the format is binary. */
bool encoder_length(const struct encoder *encoder, uint64_t *length);

bool encoder_has_ended(const struct encoder *encoder);

/*
 * Writes the next bytes, from at most one piece of a slow source. Returns how many, 0 at the end,
 * or -1 if the source failed.
 */
ssize_t encoder_read(struct encoder *encoder, char *out, size_t room);

#endif
