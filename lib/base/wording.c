/* Pieces of error messages. */
#include "base/wording.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    QUOTED_MAX = 40
};

static const char *name_in_array(const void *array, size_t index)
{
    return ((const char *const *)array)[index];
}

struct name_list names_in(const char *const *array)
{
    return (struct name_list){name_in_array, array};
}

void error_append_names(rngd_error **error, struct name_list names)
{
    const char *name;

    for (size_t i = 0; (name = names.at(names.owner, i)); i++)
        error_append(error, "%s%s", i > 0 ? ", " : "", name);
}

void error_describe_choice(rngd_error **error, const char *field, struct name_list names,
                           const char *got, size_t length)
{
    error_describe(error, field, "%s must be %s", field, names.at(names.owner, 1) ? "one of " : "");
    error_append_names(error, names);
    error_append(error, "; got \"%.*s\"", quoted_length(length), got);
}

struct phrase phrase_of_real(double x)
{
    struct phrase number = {0};

    if (!isfinite(x)) {
        snprintf(number.text, sizeof number.text, "%s",
                 isnan(x) ? "NaN"
                 : x < 0  ? "-Infinity"
                          : "Infinity");
        return number;
    }
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, x);
        if (strtod(number.text, NULL) == x)
            break;
    }
    return number;
}

bool text_is(const char *text, size_t length, const char *name)
{
    return strlen(name) == length && memcmp(text, name, length) == 0;
}

int quoted_length(size_t length)
{
    return length < QUOTED_MAX ? (int)length : QUOTED_MAX;
}
