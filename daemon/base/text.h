/* Small string tools. */
#ifndef RNGD_TEXT_H
#define RNGD_TEXT_H

#include <stdio.h>
#include <string.h>

#include "base/basics.h"

#define ALPHANUMERICS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

/* Borrowed bytes, which need no terminator and may hold NUL. */
struct span {
    const char *at;
    size_t length;
};

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && is_blank(*at))
        at++;
    return at;
}

static inline bool span_is(struct span span, const char *string)
{
    return strlen(string) == span.length && memcmp(span.at, string, span.length) == 0;
}

struct span span_trim(struct span span);
bool span_is_any_case(struct span span, const char *string);
bool span_starts_with(struct span span, const char *prefix);

/* Takes what precedes the separator off the front of *rest. False once *rest is used up. */
bool span_split(struct span *rest, char separator, struct span *piece);

/* Text built in a fixed buffer. What does not fit is dropped; it is always terminated. */
struct text {
    char *at;
    size_t length, capacity;
};

static inline struct text text_over(char *buffer, size_t capacity)
{
    buffer[0] = '\0';
    return (struct text){buffer, 0, capacity};
}

#define TEXT_OVER(array) text_over(array, sizeof(array))

/* Inline, so that adding a literal is a few stores. */
static inline void text_add_span(struct text *text, struct span span)
{
    size_t room = text->capacity - text->length - 1;
    char *end = span.length <= room ? mempcpy(text->at + text->length, span.at, span.length)
                                    : mempcpy(text->at + text->length, span.at, room);

    *end = '\0';
    text->length = (size_t)(end - text->at);
}

static inline void text_add(struct text *text, const char *string)
{
    text_add_span(text, span_of(string));
}

void text_printf(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Copies a string into an array, cutting it short if need be. */
#define COPY_STRING(array, string) text_copy(array, sizeof(array), string)
void text_copy(char *to, size_t capacity, const char *from);

/* Writes 2 * count lower-case digits and a terminator. */
void text_hex(char *out, const unsigned char *bytes, size_t count);

/* The value of a hex digit, in either case. */
static inline int hex_value(char c)
{
    return is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10;
}

/* The reverse of text_hex(). Returns the number of bytes. */
size_t text_unhex(unsigned char *out, const char *digits);

/* Replaces control characters, and bytes that are not UTF-8, with '?'. */
void text_make_printable(char *string);

#endif
