#include "support.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void say(const char *format, va_list arguments)
{
    char line[2048];

    vsnprintf(line, sizeof line, format, arguments);
    for (char *at = line; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = '?';
    fprintf(stderr, "rngd-client: %s\n", line);
}

void warn(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void die(int status, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    exit(status);
}

void *must(void *pointer)
{
    if (!pointer)
        die(EXIT_FAILURE, "out of memory");
    return pointer;
}

void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t length)
{
    if (!buffer->at || buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length) + 64;
        buffer->at = must(realloc(buffer->at, buffer->capacity));
    }
    memcpy(buffer->at + buffer->length, bytes, length);
    buffer->length += length;
    buffer->at[buffer->length] = '\0';
}

void buffer_add(struct buffer *buffer, const char *string)
{
    buffer_add_bytes(buffer, string, strlen(string));
}

struct buffer read_file(const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    struct buffer content = {0};
    char block[65536];
    size_t length;

    if (!file)
        die(EXIT_FAILURE, "cannot read %s: %m", path);
    do {
        length = fread(block, 1, sizeof block, file);
        buffer_add_bytes(&content, block, length);
    } while (length == sizeof block);
    if (ferror(file))
        die(EXIT_FAILURE, "cannot read %s: %m", path);
    if (file != stdin)
        fclose(file);
    return content;
}

static int fold(char c)
{
    return c == '_' ? '-' : tolower((unsigned char)c);
}

bool same_name(const char *a, const char *b)
{
    for (; *a && fold(*a) == fold(*b); b++)
        a++;
    return !*a && !*b;
}
