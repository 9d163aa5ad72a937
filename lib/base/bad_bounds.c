#include "base/bad_bounds.h"

#include "base/error.h"
#include "base/wording.h"

rngd_status fail_reversed_bounds(rngd_error **error, const char *field, double min, double max)
{
    return fail(error, RNGD_EINVAL, field, "min must not be above max; got min %s and max %s",
                phrase_of_real(min).text, phrase_of_real(max).text);
}

rngd_status fail_empty_bounds(rngd_error **error, const char *field, double min, double max,
                              enum open_end end, rngd_dtype dtype)
{
    return fail(error, RNGD_EINVAL, field,
                "no %s lies from %smin %s to %smax %s; widen them, or use a finer dtype",
                rngd_dtype_name(dtype), end == OPEN_AT_MIN ? "above " : "",
                phrase_of_real(min).text, end == OPEN_AT_MAX ? "below " : "",
                phrase_of_real(max).text);
}
