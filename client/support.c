/* Messages, memory and files. */
#include <stdarg.h>

#include "client.h"

/* One line on standard error, with control characters replaced. */
void warn(const char *format, ...)
{
    char line[2048];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = '?';
    progress_wipe();
    fprintf(stderr, "rngd-client: %s\n", line);
}

void *must(void *pointer)
{
    if (!pointer)
        die(EXIT_FAILURE, "out of memory");
    return pointer;
}

/* Holds on to memory that is never freed, so that a leak checker finds only true leaks. */
void *keep(void *memory)
{
    static struct buffer kept;

    buffer_add_bytes(&kept, &memory, sizeof memory);
    return must(memory);
}

static void *allocate(void *context, size_t size)
{
    (void)context;
    return keep(malloc(size));
}

const struct allocator lasting_memory = {allocate, NULL};

char *text_of(const char *format, ...)
{
    char *text;
    va_list arguments;

    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(length < 0 ? NULL : text);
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

void buffer_add_npy_header(struct buffer *buffer, const char *type, const uint64_t *axes,
                           size_t rank)
{
    char header[NPY_HEADER_MAX];

    buffer_add_bytes(buffer, header, npy_file_write_header(header, type, axes, rank));
}

const char *text_of_axes(const uint64_t *axes, size_t rank)
{
    const char *text = "";

    for (size_t axis = 0; axis < rank; axis++)
        text = text_of("%s%s%llu", text, axis ? "," : "", (unsigned long long)axes[axis]);
    return text;
}

struct buffer read_file(const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    struct buffer content = {0};
    char block[65536];

    do {
        if (!file || ferror(file))
            die(EXIT_FAILURE, "cannot read %s: %m", path);
        buffer_add_bytes(&content, block, fread(block, 1, sizeof block, file));
    } while (!feof(file));
    if (file != stdin)
        fclose(file);
    keep(content.at);
    return content;
}
