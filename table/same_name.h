#ifndef RNGD_TABLE_SAME_NAME_H
#define RNGD_TABLE_SAME_NAME_H

#include <ctype.h>
#include <stdbool.h>

/* As the daemon matches names: in any case, with _ and - alike. */
static inline bool same_name(const char *a, const char *b)
{
    for (; *a && (tolower((unsigned char)*a) == tolower((unsigned char)*b) ||
                  (*a == '_' && *b == '-') || (*a == '-' && *b == '_'));
         b++)
        a++;
    return !*a && !*b;
}

#endif
