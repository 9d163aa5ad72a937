/* One line an event on standard error, with its priority where the journal is listening. */
#ifndef RNGD_LOG_H
#define RNGD_LOG_H

#include <stdbool.h>
#include <syslog.h>

/* Call before starting threads. */
void log_open(void);

/* priority is LOG_ERR, LOG_WARNING or LOG_INFO. Control characters never reach the log. */
void log_line(int priority, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Logs an error and yields false. */
#define log_failure(...) (log_line(LOG_ERR, __VA_ARGS__), false)

#endif
