#include "codec/out/row_label.h"

#include <ctype.h>

/* A spreadsheet would run it as a formula. A signed number is harmless. */
static bool is_formula(const char *id)
{
    return strchr("=@\t\r", *id) || (strchr("+-", *id) && id[1 + strspn(id + 1, "0123456789")]);
}

static char *write_csv_cell(char *out, struct span id)
{
    const bool is_guarded = is_formula(id.at);
    const bool is_quoted = strpbrk(id.at, ",\"\r\n") || (!is_guarded && is_blank(*id.at)) ||
                           is_blank(id.at[id.length - 1]);

    out = mempcpy(mempcpy(out, "\"", is_quoted), "'", is_guarded);
    for (const char *at = id.at; *at; at++) {
        *out++ = *at;
        if (*at == '"')
            *out++ = '"';
    }
    return mempcpy(out, "\"", is_quoted);
}

char *write_row_label(char *out, struct span id, enum format format)
{
    if (format == FORMAT_CSV)
        return mempcpy(write_csv_cell(out, id), ",", 1);
    for (const char *at = id.at; *at; at++)
        *out++ = iscntrl((unsigned char)*at) ? '?' : *at;
    return mempcpy(out, "\t", 1);
}
