/* Calls to the daemon. */
#ifndef RNGD_CLIENT_HTTP_H
#define RNGD_CLIENT_HTTP_H

#include <jansson.h>

#include "arguments.h"

#define RETRY_ADVICE ". To lose no values, repeat the command with --retry-key %s"

/* Takes the next bytes of a successful reply. */
typedef void http_sink(const char *bytes, size_t length);

/* Starts zeroed, apart from the method. The call frees the buffers. */
struct call {
    const char *method;
    struct buffer target, body;
    const char *retry_key; /* with one, a lost reply is fetched again */
    bool progress;
};

/* Each escapes what the user typed. */
void add_segment(struct buffer *target, const char *segment);
void add_field(struct buffer *form, const char *name, const char *value);
void add_fields(struct buffer *form, const struct arguments *arguments);

void http_open(const struct arguments *arguments);

/* On failure these return false or NULL, and http_failure() says why. */
bool http_call(struct call *call, http_sink *sink);
json_t *http_call_json(struct call *call);
json_t *http_get_json(const char *path);

const char *http_failure(void);

#endif
