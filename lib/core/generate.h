/* Making a draw's next values, in the standard float mode, by whichever way suits it. */
#ifndef RNGD_CORE_GENERATE_H
#define RNGD_CORE_GENERATE_H

#include "core/advance.h"
#include "core/block.h"

/* Whether that many are left, and make whole values. */
static inline bool draw_can_give(const rngd_draw *draw, size_t count)
{
    return count <= draw->count - draw->done &&
           (draw->sampler->width == 1 || count % draw->sampler->width == 0);
}

/* Writes the next values from where the generator stands. */
rngd_status draw_generate(rngd_draw *draw, void *out, size_t count);

/* Writes a part's values draw->done onwards. It leaves the generator anywhere, for part_settle().
 */
rngd_status generate_part(rngd_draw *draw, void *out, size_t count);

/* Puts the generator at the start of the whole, or at its end if no value is left. */
void part_settle(const rngd_draw *draw);

#endif
