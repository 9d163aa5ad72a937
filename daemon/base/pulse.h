/* Each worker thread beats at least twice a second, so the watchdog can notice a stuck one. */
#ifndef RNGD_PULSE_H
#define RNGD_PULSE_H

#include <stdint.h>

#define PULSE_INTERVAL_MS 500

struct pulse {
    const char *name;
    _Atomic int64_t last;
    struct pulse *next;
};

/* Names the calling thread, in at most 15 characters, and watches it until pulse_stop(). */
void pulse_start(struct pulse *pulse, const char *name);
void pulse_beat(struct pulse *pulse);
void pulse_stop(struct pulse *pulse);

/* The name of a thread that has not beaten for that many microseconds, or NULL. */
const char *pulse_find_stuck(int64_t patience);

#endif
