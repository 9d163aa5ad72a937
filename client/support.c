#include "support.h"

#include <stdarg.h>

/* One line on standard error, with control characters replaced. */
void print_message(char *line)
{
    for (char *at = line; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = '?';
    fprintf(stderr, "%srngd-client: %s\n", isatty(STDERR_FILENO) ? WIPE_LINE : "", line);
}

void *must(void *pointer)
{
    if (pointer)
        return pointer;
    print_message((char[]){"out of memory"});
    exit(EXIT_FAILURE);
}

/* Holds on to memory that is never freed, so that a leak checker finds only true leaks. */
void *keep(void *memory)
{
    static struct buffer kept;

    buffer_add(&kept, &memory, sizeof memory);
    return must(memory);
}

char *text_of(const char *format, ...)
{
    char *text;
    va_list arguments;

    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(length < 0 ? NULL : text);
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t length)
{
    if (!buffer->at || buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length) + 64;
        buffer->at = must(realloc(buffer->at, buffer->capacity));
    }
    memcpy(buffer->at + buffer->length, bytes, length);
    buffer->length += length;
    buffer->at[buffer->length] = '\0';
}
