#include "numerals.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define MINUS_SIGN "\xE2\x88\x92"

static const char *after_sign(const char *cell)
{
    if (strncmp(cell, MINUS_SIGN, strlen(MINUS_SIGN)) == 0)
        return cell + strlen(MINUS_SIGN);
    return cell + (*cell == '-' || *cell == '+');
}

bool numeral_is_meant(const char *cell)
{
    static const char *const words[] = {"nan", "inf", "infinity", "na", "n/a", "null", "none"};

    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(after_sign(cell), words[i]) == 0)
            return true;
    if (*cell == '#')
        return strpbrk(cell, "/!?") != NULL;
    /* A slip such as 1O or 5kg is one word, where a title such as "2024 results" is several. */
    if (*after_sign(cell) && strchr(DIGITS, *after_sign(cell)) && !strchr(cell, ' '))
        return true;
    for (const char *at = cell; *at; at++)
        if ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z' && ((*at | 0x20) != 'e' || at == cell))
            return false;
    return strpbrk(cell, DIGITS) != NULL;
}

/* The end of a whole part grouped in threes by that separator, or NULL if it does not start so. */
static const char *after_groups(const char *digits, char separator)
{
    size_t leading = strspn(digits, DIGITS);
    const char *at = digits + leading;

    if (leading == 0 || leading > 3 || *digits == '0')
        return NULL;
    while (*at == separator && strspn(at + 1, DIGITS) == 3)
        at += 4;
    return at > digits + leading && *at != separator && (*at | 0x20) != 'e' ? at : NULL;
}

bool numeral_may_precede_comma(const char *cell)
{
    const char *digits = after_sign(cell), *groups_end = after_groups(digits, '.');
    return groups_end ? !*groups_end : *digits && !digits[strspn(digits, DIGITS " '")];
}

char numeral_mark(const char *cell)
{
    const char *digits = after_sign(cell), *first = strpbrk(digits, ".,");
    if (!first)
        return 0;

    const char *end = after_groups(digits, *first);
    if (!end)
        return *first;
    if (end == first + 4 && !*end)
        return 0;
    return *first == ',' ? '.' : ',';
}

bool numeral_add(struct buffer *out, const char *cell, char mark)
{
    const char *digits = after_sign(cell);
    char separator = mark == ',' ? '.' : ',', *end;
    const char *groups_end = after_groups(digits, separator);
    size_t start = out->length;

    buffer_add(out, digits > cell && *cell != '+' ? "-" : "");
    for (const char *at = digits; *at; at++) {
        if (*at == separator && (!groups_end || at >= groups_end))
            return false;
        /* Spaces and apostrophes group digits under either mark. */
        bool groups = (*at == ' ' || *at == '\'') && at > digits && strspn(at + 1, DIGITS) == 3 &&
                      strspn(digits, DIGITS " '") > (size_t)(at - digits);
        if (*at != separator && !groups)
            buffer_add_bytes(out, *at == mark ? "." : at, 1);
    }
    (void)strtod(out->at + start, &end);
    return end > out->at + start && !*end && !strpbrk(digits, "xX(") && !strchr(" +-", *digits);
}
