#include "base/text.h"

#include <rngd.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

struct span span_trim(struct span span)
{
    const char *end = span.at + span.length;
    const char *start = skip_blanks(span.at, end);

    while (end > start && is_blank(end[-1]))
        end--;
    return span_between(start, end);
}

bool span_is_any_case(struct span span, const char *string)
{
    return strlen(string) == span.length && strncasecmp(span.at, string, span.length) == 0;
}

bool span_starts_with(struct span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return span.length >= length && memcmp(span.at, prefix, length) == 0;
}

bool span_split(struct span *rest, char separator, struct span *piece)
{
    if (!rest->at)
        return false;

    const char *found = memchr(rest->at, separator, rest->length);
    *piece = found ? span_between(rest->at, found) : *rest;
    *rest = found ? span_between(found + 1, rest->at + rest->length) : (struct span){0};
    return true;
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text->at + text->length, text->capacity - text->length, format, arguments);
    va_end(arguments);
    text->length += strlen(text->at + text->length);
}

void text_copy(char *to, size_t capacity, const char *from)
{
    struct text text = text_over(to, capacity);
    text_add(&text, from);
}

void text_hex(char *out, const unsigned char *bytes, size_t count)
{
    static const char digits[] = "0123456789abcdef";

    for (size_t i = 0; i < count; i++) {
        *out++ = digits[bytes[i] >> 4];
        *out++ = digits[bytes[i] & 15];
    }
    *out = '\0';
}

size_t text_unhex(unsigned char *out, const char *digits)
{
    const size_t count = strlen(digits) / 2;

    for (size_t i = 0; i < count; i++)
        out[i] = (unsigned char)(16 * hex_value(digits[2 * i]) + hex_value(digits[2 * i + 1]));
    return count;
}

/* The length of the printable character at s, or 0 if there is none. */
static size_t printable_length(const unsigned char *s)
{
    const size_t wanted = *s < 0x80 ? 1 : *s < 0xE0 ? 2 : *s < 0xF0 ? 3 : 4;
    const rngd_text character = {(const char *)s, strnlen((const char *)s, wanted)};
    const bool is_control = *s < ' ' || *s == 0x7F || (*s == 0xC2 && s[1] < 0xA0);

    return is_control || rngd_text_fault(character) ? 0 : character.length;
}

void text_make_printable(char *string)
{
    while (*string) {
        size_t length = printable_length((const unsigned char *)string);
        if (length == 0)
            *string++ = '?';
        string += length;
    }
}
