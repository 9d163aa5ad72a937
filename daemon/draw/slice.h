/* The field `slice`: part of a result, in NumPy's notation without steps. */
#ifndef RNGD_DAEMON_DRAW_SLICE_H
#define RNGD_DAEMON_DRAW_SLICE_H

#include "codec/in/fields.h"

/*
 * Narrows a part that is so far the whole. *shape is the reply's, which
 * lacks each axis that one index chose. is_dropped starts false, and marks those.
 */
bool slice_read(const struct fields *fields, const struct field *field, rngd_part *part,
                rngd_shape *shape, bool is_dropped[RNGD_AXES_MAX]);

#endif
