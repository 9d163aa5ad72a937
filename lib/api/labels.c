/* Labels and ids: which texts may be one, and the subsequences that they name. */
#include <string.h>

#include "api/backend.h"
#include "base/error.h"

/* Each character is in its shortest form, is no surrogate, and is at most U+10FFFF. */
static bool is_utf8(const unsigned char *at, const unsigned char *end)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};

    while (at < end) {
        const unsigned lead = *at++;
        if (lead < 0x80)
            continue;

        const unsigned more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        uint32_t code = lead & 0x7FU >> more;
        if (lead < 0xC0 || (size_t)(end - at) < more)
            return false;
        for (unsigned i = 0; i < more; i++, at++) {
            if ((*at & 0xC0) != 0x80)
                return false;
            code = code << 6 | (*at & 0x3FU);
        }
        if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
            return false;
    }
    return true;
}

/* Whether each byte is from 1 to 127, as in most ids. It takes eight at a time. */
static bool is_plain(rngd_text text)
{
    uint64_t flaws = 0, eight;
    size_t i = 0;

    for (; i + sizeof eight <= text.length; i += sizeof eight) {
        memcpy(&eight, text.bytes + i, sizeof eight);
        flaws |= eight | (eight - 0x0101010101010101);
    }
    for (; i < text.length; i++)
        flaws |= (unsigned char)(text.bytes[i] | (text.bytes[i] - 1));
    return !(flaws & 0x8080808080808080);
}

rngd_text rngd_text_of(const char *string)
{
    return (rngd_text){string, strlen(string)};
}

const char *rngd_text_fault(rngd_text text)
{
    const unsigned char *bytes = (const unsigned char *)text.bytes;

    if (text.length == 0)
        return "is empty; give it some text";
    if (text.length > RNGD_TEXT_MAX)
        return "is too long; the limit is 4,096 bytes";
    if (is_plain(text))
        return NULL;
    if (memchr(bytes, 0, text.length))
        return "holds a zero byte, which text cannot";
    return is_utf8(bytes, bytes + text.length) ? NULL
                                               : "is not valid UTF-8; send it in that encoding";
}

static rngd_status check_label(rngd_text label, rngd_error **error)
{
    const char *fault = rngd_text_fault(label);
    return fault ? fail(error, RNGD_EINVAL, "label", "label %s", fault) : RNGD_OK;
}

rngd_status rngd_hash_label(uint64_t *subsequence, rngd_text label, rngd_error **error)
{
    rngd_status status = check_label(label, error);
    if (status == RNGD_OK)
        sha256_texts(backend_sha256_rounds(), subsequence, NULL, &label, 1);
    return status;
}

rngd_status rngd_hash_text_ids(uint64_t *subsequences, const rngd_text *label, const rngd_text *ids,
                               size_t count, size_t first, rngd_error **error)
{
    if (label && check_label(*label, error) != RNGD_OK)
        return RNGD_EINVAL;
    for (size_t i = 0; i < count; i++) {
        const char *fault = rngd_text_fault(ids[i]);
        if (fault)
            return fail(error, RNGD_EINVAL, "ids", "ids[%zu] %s", first + i, fault);
    }
    sha256_texts(backend_sha256_rounds(), subsequences, label, ids, count);
    return RNGD_OK;
}
