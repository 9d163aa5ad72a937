/*
 * Sobol's points in Gray code order, one coordinate after another.
 *
 * The working state is 33 rows with a word for each dimension. Row j < 32 holds the direction
 * numbers V[j], and the last holds the word that each dimension gives next.
 */
#include "engines/sobol.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "generated/sobol_table.h"

enum {
    BITS = 32
};

rngd_status PER_BACKEND(sobol_check)(const struct gen_state *state, rngd_error **error)
{
    if (state->dimensions <= SOBOL_DIMENSIONS_MAX)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, "dimensions",
                "dimensions must be from 1 to %d, where the direction numbers end; got %" PRIu32,
                SOBOL_DIMENSIONS_MAX, state->dimensions);
}

uint64_t PER_BACKEND(sobol_length)(const struct gen_state *state)
{
    return (uint64_t)state->dimensions << BITS;
}

size_t PER_BACKEND(sobol_work_size)(const struct gen_state *state)
{
    return (BITS + 1) * sizeof(uint32_t) * state->dimensions;
}

static uint32_t read_table(size_t *cursor, unsigned width)
{
    const uint64_t *limb = sobol_table + *cursor / 64;
    uint64_t bits = limb[0] >> *cursor % 64 | limb[1] << 1 << (63 - *cursor % 64);

    *cursor += width;
    return (uint32_t)bits & ((1U << width) - 1);
}

static void read_directions(uint32_t v[BITS], size_t *cursor)
{
    unsigned degree = read_table(cursor, SOBOL_DEGREE_BITS);
    uint32_t terms = read_table(cursor, degree - 1) << 1 | 1;

    for (unsigned j = 0; j < degree; j++)
        v[j] = (read_table(cursor, j) << 1 | 1) << (BITS - 1 - j);
    for (unsigned j = degree; j < BITS; j++) {
        const uint32_t *earlier = v + j - degree;
        uint32_t sum = earlier[0] >> degree;
        for (uint32_t left = terms; left; left &= left - 1)
            sum ^= earlier[__builtin_ctz(left)];
        v[j] = sum;
    }
}

void PER_BACKEND(sobol_start)(const struct gen_state *state, void *work)
{
    const size_t dimensions = state->dimensions;
    uint32_t *rows = work, v[BITS];
    size_t cursor = 0;

    for (unsigned j = 0; j < BITS; j++)
        v[j] = 1U << (BITS - 1 - j);
    for (size_t d = 0; d < dimensions; d++) {
        if (d > 0)
            read_directions(v, &cursor);
        for (size_t j = 0; j < BITS; j++)
            rows[j * dimensions + d] = v[j];
        rows[BITS * dimensions + d] = 0;
    }
}

/* Moves dimensions first..end-1 between two points, by the bits in which their codes differ. */
static void move_between(uint32_t *rows, size_t dimensions, size_t first, size_t end, uint32_t from,
                         uint32_t to)
{
    uint32_t *next = rows + BITS * dimensions;

    for (uint32_t gray = from ^ to ^ (from ^ to) >> 1; gray; gray &= gray - 1) {
        const uint32_t *row = rows + (size_t)__builtin_ctz(gray) * dimensions;
        size_t d = first;

        for (; d + LANES32 <= end; d += LANES32)
            u32_store(next + d, u32_load(next + d) ^ u32_load(row + d));
        for (; d < end; d++)
            next[d] ^= row[d];
    }
}

/* The dimensions that a position has passed are a point ahead of the others. */
rngd_status PER_BACKEND(sobol_jump)(const struct gen_state *state, void *work, uint64_t from,
                                    uint64_t to)
{
    const size_t dimensions = state->dimensions;
    const size_t was_passed = (size_t)(from % dimensions), passed = (size_t)(to % dimensions);
    const size_t low = passed < was_passed ? passed : was_passed, high = passed + was_passed - low;
    const uint32_t was = (uint32_t)(from / dimensions), point = (uint32_t)(to / dimensions);

    move_between(work, dimensions, 0, low, was + 1, point + 1);
    move_between(work, dimensions, low, high, was + (was_passed > low), point + (passed > low));
    move_between(work, dimensions, high, dimensions, was, point);
    return RNGD_OK;
}

void PER_BACKEND(sobol_fill)(const struct gen_state *state, void *work, void *out, size_t count)
{
    const size_t dimensions = state->dimensions;
    uint32_t *rows = work, *next = rows + BITS * dimensions, *words = out;
    uint32_t point = (uint32_t)(state->position / dimensions);

    for (size_t d = (size_t)(state->position % dimensions); count > 0; d = 0, point++) {
        /* The last point has no zero bit, and no successor either. */
        const uint32_t *row = rows + (size_t)__builtin_ctz(~point | 1U << (BITS - 1)) * dimensions;
        size_t end = count < dimensions - d ? d + count : dimensions;

        count -= end - d;
        for (; d + LANES32 <= end; d += LANES32, words += LANES32) {
            vu32 x = u32_load(next + d);
            u32_store(next + d, x ^ u32_load(row + d));
            u32_store(words, x);
        }
        /* Few dimensions may not fill one wide vector. */
        for (; LANES32 > 4 && d + 4 <= end; d += 4, words += 4) {
            uint32_t __attribute__((vector_size(16))) x, step;
            memcpy(&x, next + d, sizeof x);
            memcpy(&step, row + d, sizeof step);
            memcpy(words, &x, sizeof x);
            x ^= step;
            memcpy(next + d, &x, sizeof x);
        }
        for (; d < end; d++) {
            uint32_t x = next[d];
            next[d] = x ^ row[d];
            *words++ = x;
        }
    }
}

const struct rngd_engine PER_BACKEND(engine_sobol32) = {
    .name = "sobol32",
    .summary = "Sobol's evenly spread points in up to 20,000 dimensions, with no seed; the words "
               "of rocRAND, cuRAND and SciPy",
    .word_bits = 32,
    .flags = RNGD_ENGINE_DIMENSIONS,
    .check = PER_BACKEND(sobol_check),
    .length = PER_BACKEND(sobol_length),
    .work_size = PER_BACKEND(sobol_work_size),
    .start = PER_BACKEND(sobol_start),
    .jump = PER_BACKEND(sobol_jump),
    .fill = PER_BACKEND(sobol_fill),
};
