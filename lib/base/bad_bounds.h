/* How every distribution refuses its min and max. `field` is the one at fault. */
#ifndef RNGD_BASE_BAD_BOUNDS_H
#define RNGD_BASE_BAD_BOUNDS_H

#include "rngd.h"

enum open_end {
    NO_OPEN_END,
    OPEN_AT_MIN,
    OPEN_AT_MAX
};

rngd_status fail_reversed_bounds(rngd_error **error, const char *field, double min, double max);

rngd_status fail_empty_bounds(rngd_error **error, const char *field, double min, double max,
                              enum open_end end, rngd_dtype dtype);

#endif
