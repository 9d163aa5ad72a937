#ifndef RNGD_TABLE_SAME_NAME_H
#define RNGD_TABLE_SAME_NAME_H

#include <ctype.h>
#include <stdbool.h>

static inline int fold_letter(char c)
{
    return c == '_' ? '-' : tolower((unsigned char)c);
}

/* As the daemon matches names: in any case, with _ and - alike. */
static inline bool same_name(const char *a, const char *b)
{
    for (; *a && fold_letter(*a) == fold_letter(*b); b++)
        a++;
    return !*a && !*b;
}

#endif
