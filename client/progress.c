#include "progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define WIDTH 30
#define FIRST_DELAY 0.5
#define REDRAW_DELAY 0.1

static double total_bytes, total_values, bytes_seen, values_seen, began, next_draw;
static bool drawn;

static double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void progress_read_header(const char *line, size_t length)
{
    char copy[256], *value;

    snprintf(copy, sizeof copy, "%.*s", (int)length, line);
    if (began == 0) {
        began = seconds_now();
        next_draw = began + FIRST_DELAY;
    }
    if (strncasecmp(copy, "Content-Length:", 15) == 0)
        total_bytes = strtod(copy + 15, NULL);
    if (strncasecmp(copy, "Rngd-Shape:", 11) == 0)
        for (total_values = strtod(copy + 11, &value); *value == ',';)
            total_values *= strtod(value + 1, &value);
}

void progress_advance(const char *bytes, size_t length)
{
    size_t separators = 0;

    /* Text has no known length, but one separator follows each value. */
    for (size_t i = 0; total_bytes == 0 && i < length; i++)
        separators += bytes[i] == ',' || bytes[i] == ' ' || bytes[i] == '\n';
    values_seen += (double)separators;
    bytes_seen += (double)length;

    double now = seconds_now();
    if (now < next_draw)
        return;
    next_draw = now + REDRAW_DELAY;

    double part = total_bytes > 0 ? bytes_seen / total_bytes : values_seen / total_values;
    part = part < 1 ? part : 1;
    fprintf(stderr, "\r[%-*.*s] %3.0f%%  %.0f MB  %.0f MB/s\033[K", WIDTH, (int)(part * WIDTH),
            "##############################", 100 * part, bytes_seen / 1e6,
            bytes_seen / 1e6 / (now - began));
    drawn = true;
}

void progress_end(void)
{
    if (drawn)
        fputs("\r\033[K", stderr);
    drawn = false;
}
