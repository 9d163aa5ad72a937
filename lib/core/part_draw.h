/* Carrying out a draw of a part. */
#ifndef RNGD_CORE_PART_DRAW_H
#define RNGD_CORE_PART_DRAW_H

#include "core/block.h"
#include "core/engine.h"
#include "core/part.h"

enum {
    /* From this length on, a draw's set-up costs less than gathering. */
    LONG_RUN = 24
};

struct part_draw {
    struct part part;
    struct gen_state start, end; /* of the whole */
};

/* Writes values draw->done onwards. It leaves the generator anywhere, for part_settle(). */
rngd_status generate_part(rngd_draw *draw, void *out, size_t count);

/* Puts the generator at the start of the whole, or at its end if no value is left. */
void part_settle(const rngd_draw *draw);

/* Whether blocks take their values from many runs, by part_gather(). */
bool part_is_gathered(const rngd_draw *draw);

/*
 * Writes the bits, positions and indices of `count` values, from value `first` of the part. The
 * count is at most BLOCK_VALUES, and each array is padded as a block's is.
 */
void part_gather(const rngd_draw *draw, uint64_t first, size_t count, void *bits,
                 uint64_t *positions, uint64_t *indices);

#endif
