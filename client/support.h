/* Ending with a message, and memory. The client is short-lived, so a failure ends it at once. */
#ifndef RNGD_CLIENT_SUPPORT_H
#define RNGD_CLIENT_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdnoreturn.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define EXIT_USAGE 2

/* Both print one line on standard error, with control characters replaced. */
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
noreturn void die(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Returns its argument, or dies for lack of memory if that is NULL. */
void *must(void *pointer) __attribute__((returns_nonnull));

/* Starts zeroed. Once anything has been added, it is terminated. */
struct buffer {
    char *at;
    size_t length, capacity;
};

void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add(struct buffer *buffer, const char *string);

/* Reads a whole file, or standard input for "-". */
struct buffer read_file(const char *path);

/* As the daemon matches names: in any case, with _ and - alike. */
bool same_name(const char *a, const char *b);

#endif
