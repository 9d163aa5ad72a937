#include "table.h"

#include <ctype.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static struct buffer to_utf8(const char *name, struct buffer text)
{
    if (strncmp(text.at, "\xFF\xFE", 2) != 0 && strncmp(text.at, "\xFE\xFF", 2) != 0)
        return text;

    size_t room = 2 * text.length;
    struct buffer converted = {.at = must(calloc(room + 1, 1))};
    char *in = text.at, *out = converted.at;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1 || iconv(converter, &in, &text.length, &out, &room) == (size_t)-1)
        die(EXIT_FAILURE, "%s starts like UTF-16, but is not; save it as UTF-8", name);
    iconv_close(converter);
    free(text.at);
    converted.length = (size_t)(out - converted.at);
    return converted;
}

/* Makes every line end in \n alone, and no-break spaces and full-width characters plain. */
static void normalise(struct buffer *text)
{
    char *out = text->at;

    for (const char *in = text->at + (strncmp(text->at, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0); *in;
         in++) {
        if (in[0] == '\xC2' && in[1] == '\xA0') {
            *out++ = ' ';
            in++;
        } else if (in[0] == '\xEF' && in[1] == '\xBC' && (unsigned char)in[2] > 0x82) {
            *out++ = (char)((unsigned char)in[2] - 0x60);
            in += 2;
        } else if (*in != '\r') {
            *out++ = *in;
        } else if (in[1] != '\n') {
            *out++ = '\n';
        }
    }
    *out = '\0';
}

/* A spreadsheet's #N/A or #DIV/0! is a cell, and must not vanish. */
static bool is_comment(const char *line)
{
    if (line[0] != '#')
        return strncmp(line, "```", 3) == 0; /* as pasted from Markdown */

    size_t capitals = strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    char after = line[1 + capitals];
    return capitals == 0 || (after != '/' && after != '!' && after != '?');
}

/* Judges by the lines that hold numbers, as a title may hold any punctuation. */
static char find_delimiter(const char *text, bool comma_may_delimit)
{
    static const char candidates[] = ";\t|,";
    size_t lines = 0, having[sizeof candidates] = {0};

    for (const char *at = text; *at; at += *at == '\n') {
        bool quoted = false, numeric = false, worded = false, seen[sizeof candidates] = {0};
        bool comment = is_comment(at);

        for (at += strspn(at, " \t"); *at && *at != '\n'; at++) {
            const char *candidate = strchr(candidates, *at);
            quoted ^= *at == '"';
            if (candidate && !quoted && at[strspn(at, " \t")] > '\n') {
                seen[candidate - candidates] = true;
                worded = false;
            }
            numeric |= !worded && *at >= '0' && *at <= '9';
            worded |= (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        }
        for (size_t i = 0; i < sizeof candidates; i++)
            having[i] += numeric && !comment && seen[i];
        lines += numeric && !comment;
    }
    for (size_t i = 0; candidates[i] != ','; i++)
        if (2 * having[i] > lines)
            return candidates[i];
    return having[strlen(candidates) - 1] > 0 && comma_may_delimit ? ',' : ' ';
}

/* A line of numbers alone, with a comma between digits and also a blank between numbers. */
static size_t find_mixed_commas(const char *text)
{
    size_t line = 1;

    for (const char *at = text; *at; at += *at == '\n', line++) {
        const char *end = at + strcspn(at, "\n");
        bool plain = at + strspn(at, "0123456789+-.,eE ") == end, tight = false, loose = false;

        for (const char *next = at + 1; plain && next < end; next++) {
            tight |=
                *next == ',' && isdigit((unsigned char)next[-1]) && isdigit((unsigned char)next[1]);
            loose |= *next == ' ' && next[-1] != ' ' && next + strspn(next, " ") < end;
        }
        if (tight && loose)
            return line;
        at = end;
    }
    return 0;
}

struct cursor {
    char *at;
    size_t line;
};

/* Terminates the cell in place, and says whether its row goes on. */
static bool take_cell(const struct table *table, struct cursor *cursor, char **cell)
{
    const char *blanks = table->delimiter == '\t' ? " " : " \t";
    char *in = cursor->at + strspn(cursor->at, blanks), *out = *cell = in;
    size_t opened = cursor->line;
    bool quoted = *in == '"';

    for (in += quoted; quoted; in++) {
        if (!*in)
            die(EXIT_FAILURE, "%s, line %zu: a quote is never closed", table->name, opened);
        cursor->line += *in == '\n';
        quoted = *in != '"' || *++in == '"';
        if (!quoted)
            break;
        *out++ = *in;
    }
    while (*in && *in != '\n' && *in != table->delimiter &&
           !(table->delimiter == ' ' && *in == '\t'))
        *out++ = *in++;
    while (out > *cell && (out[-1] == ' ' || out[-1] == '\t'))
        out--;

    bool goes_on = *in && *in != '\n';
    cursor->line += *in == '\n';
    cursor->at = in + (*in != '\0');
    *out = '\0';
    *cell += strspn(*cell, " \t");
    return goes_on;
}

struct table table_parse(const char *name, struct buffer text, bool comma_may_delimit)
{
    struct table table = {.name = name, .text = to_utf8(name, text)};
    struct buffer cells = {0}, rows = {0};

    if (strlen(table.text.at) != table.text.length)
        die(EXIT_FAILURE, "%s is not text, CSV or .npy; save a spreadsheet as CSV", name);
    normalise(&table.text);
    table.delimiter = find_delimiter(table.text.at, comma_may_delimit);
    table.mixes_commas = find_mixed_commas(table.text.at);

    size_t gap = 0;
    for (struct cursor cursor = {table.text.at, 1}; *cursor.at;) {
        struct row row = {.line = cursor.line, .gap = gap, .first = cells.length / sizeof(char *)};
        bool blank = is_comment(cursor.at) || cursor.at[strspn(cursor.at, " \t")] <= '\n';
        bool goes_on = true;
        char *cell;

        if (is_comment(cursor.at))
            cursor.at += strcspn(cursor.at, "\n");
        for (size_t column = 1; goes_on; column++) {
            goes_on = take_cell(&table, &cursor, &cell);
            buffer_add_bytes(&cells, &cell, sizeof cell);
            row.width = *cell ? column : row.width;
        }
        if (row.width > 0)
            buffer_add_bytes(&rows, &row, sizeof row);
        gap = row.width > 0 ? 0 : blank ? gap : row.line;
    }
    table.cells = (void *)cells.at;
    table.rows = (void *)rows.at;
    table.row_count = rows.length / sizeof(struct row);
    return table;
}

void table_free(struct table *table)
{
    free(table->text.at);
    free(table->cells);
    free(table->rows);
}

const char *table_cell(const struct table *table, size_t row, size_t column)
{
    return column < table->rows[row].width ? table->cells[table->rows[row].first + column] : "";
}
