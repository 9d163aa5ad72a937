#include "decode.h"

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static bool starts_with(const char *bytes, size_t length, const char *magic)
{
    return length >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static const char *name_archive(const char *bytes, size_t length)
{
    if (starts_with(bytes, length, "\x1F\x8B"))
        return "is compressed with gzip; unpack it first";
    if (!starts_with(bytes, length, "PK\3\4"))
        return NULL;
    if (memmem(bytes, length < 300 ? length : 300, ".npy", 4)) /* its first member's name */
        return "is a .npz archive; save one of its arrays as .npy, with numpy.save";
    return "is a zip archive; unpack it first, or save a spreadsheet as CSV";
}

static const char *convert(const char *encoding, char **bytes, size_t *length,
                           struct allocator allocator)
{
    size_t room = *length / 2 * 3;
    char *text = allocator.allocate(allocator.context, room + 1), *out = text;
    iconv_t converter;

    if (!text || (intptr_t)(converter = iconv_open("UTF-8", encoding)) == -1)
        return "does not fit in memory";
    size_t result = iconv(converter, bytes, length, &out, &room);
    iconv_close(converter);
    *out = '\0';
    *bytes = text;
    *length = (size_t)(out - text);
    return result == (size_t)-1 ? "starts like UTF-16, but is not; save it as UTF-8" : NULL;
}

const char *decode_text(char **bytes, size_t *length, struct allocator allocator)
{
    const char *fault = name_archive(*bytes, *length);

    /* Excel and PowerShell write UTF-16. */
    if (starts_with(*bytes, *length, "\xFF\xFE") || starts_with(*bytes, *length, "\xFE\xFF"))
        fault = convert(**bytes == '\xFF' ? "UTF-16LE" : "UTF-16BE", bytes, length, allocator);
    else if (*length > 1 && !(*bytes)[0] != !(*bytes)[1])
        fault = "may be UTF-16, but has no byte-order mark; save it as UTF-8";
    while (starts_with(*bytes, *length, "\xEF\xBB\xBF"))
        *bytes += 3, *length -= 3;
    return fault;
}
