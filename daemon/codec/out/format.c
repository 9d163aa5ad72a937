#include "codec/out/format.h"

#include "codec/in/field_value.h"
#include "codec/number/number_read.h"

const struct format_kind format_kinds[FORMATS] = {
    [FORMAT_JSON] = {"json", "application/json"},
    [FORMAT_TEXT] = {"text", "text/plain"},
    [FORMAT_CSV] = {"csv", "text/csv"},
    [FORMAT_NPY] = {"npy", "application/x-npy"},
    [FORMAT_RAW] = {"raw", "application/octet-stream"},
};

/* 3 for the type itself, 2 for any of its family, 1 for anything, and 0 for no match. */
static int specificity(struct span range, const char *media_type)
{
    size_t family = strcspn(media_type, "/") + 1;

    if (span_is_any_case(range, media_type))
        return 3;
    if (range.length == family + 1 && range.at[family] == '*' &&
        strncasecmp(range.at, media_type, family) == 0)
        return 2;
    return span_is(range, "*/*");
}

/* The q of the most specific range that covers the type. */
static double quality(struct span accept, const char *media_type)
{
    struct span item, range, parameter;
    double q = 0;
    int best = 0;

    while (span_split(&accept, ',', &item) && span_split(&item, ';', &range)) {
        int match = specificity(span_trim(range), media_type);
        if (match <= best)
            continue;
        best = match;
        q = 1;
        while (span_split(&item, ';', &parameter)) {
            parameter = span_trim(parameter);
            if (span_starts_with(parameter, "q=") || span_starts_with(parameter, "Q="))
                read_real((struct span){parameter.at + 2, parameter.length - 2}, &q);
        }
    }
    return q;
}

static enum format negotiate(struct span accept)
{
    enum format best = FORMAT_JSON;
    double best_q = quality(accept, format_kinds[best].media_type);

    for (enum format format = FORMAT_TEXT; format < FORMATS && best_q < 1; format++) {
        double q = quality(accept, format_kinds[format].media_type);
        if (q > best_q) {
            best = format;
            best_q = q;
        }
    }
    return best;
}

bool format_choose(const struct fields *fields, const char *accept, enum format *format)
{
    const struct field *field = fields_find(fields, "format");
    struct names names;
    size_t index;

    if (!field) {
        *format = accept ? negotiate(span_of(accept)) : FORMAT_JSON;
        return true;
    }
    for (names.count = 0; names.count < FORMATS;)
        names_add(&names, format_kinds[names.count].name);
    if (!field_choice(fields, field, &names, &index))
        return false;
    *format = (enum format)index;
    return true;
}
