/* Each worker thread beats at least twice a second, so the watchdog can notice a stuck one. */
#ifndef RNGD_HEARTBEAT_H
#define RNGD_HEARTBEAT_H

#include <stdint.h>

#define HEARTBEAT_INTERVAL_MS 500

/* Names the calling thread, in at most 15 characters, and watches it until heartbeat_stop(). */
void heartbeat_start(const char *name);
void heartbeat_stop(void);

/* Says that the calling thread is not stuck. It need not be a watched one. */
void heartbeat(void);

/* The name of a thread that has not beaten for that many microseconds, or NULL. */
const char *heartbeat_find_stuck(int64_t patience);

#endif
