/* A progress bar on standard error, drawn only once a download has proved long. */
#include "client.h"

#define BAR "##############################"
#define FIRST_DELAY 0.5
#define REDRAW_DELAY 0.1

static bool is_drawn;

void progress_show(double part, size_t bytes)
{
    static double began, next_draw;
    struct timespec clock;
    int width = sizeof BAR - 1;

    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9,
           megabytes = (double)bytes / 1e6;
    if (began == 0) {
        began = now;
        next_draw = now + FIRST_DELAY;
    }
    if (now < next_draw)
        return;
    next_draw = now + REDRAW_DELAY;
    part = part < 1 ? part : 1;
    fprintf(stderr, "\r[%-*.*s] %3.0f%%  %.0f MB  %.0f MB/s\033[K", width, (int)(part * width), BAR,
            100 * part, megabytes, megabytes / (now - began));
    is_drawn = true;
}

void progress_wipe(void)
{
    if (is_drawn)
        fputs("\r\033[K", stderr);
    is_drawn = false;
}
