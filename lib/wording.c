/* Pieces of error messages. */
#include "wording.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUOTED_MAX = 40
};

void phrase_add_item(struct phrase *list, const char *item)
{
    size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", item);
}

struct phrase phrase_of_real(double x)
{
    struct phrase number = {0};

    if (!isfinite(x)) {
        phrase_add_item(&number, isnan(x) ? "NaN" : x < 0 ? "-Infinity" : "Infinity");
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
