/* Error objects. */
#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct rngd_error {
    char param[64];
    char message[448];
};

void error_describe(rngd_error **error, const char *param, const char *format, ...)
{
    if (!error)
        return;
    *error = malloc(sizeof **error);
    if (!*error)
        return;

    va_list arguments;
    va_start(arguments, format);
    vsnprintf((*error)->message, sizeof(*error)->message, format, arguments);
    va_end(arguments);
    snprintf((*error)->param, sizeof(*error)->param, "%s", param ? param : "");
}

const char *rngd_error_message(const rngd_error *error)
{
    return error ? error->message : rngd_status_text(RNGD_ENOMEM);
}

const char *rngd_error_param(const rngd_error *error)
{
    return error && error->param[0] ? error->param : NULL;
}

void rngd_error_free(rngd_error *error)
{
    free(error);
}

const char *rngd_status_text(rngd_status status)
{
    switch (status) {
    case RNGD_OK:
        return "success";
    case RNGD_ENOMEM:
        return "out of memory";
    case RNGD_EUNKNOWN:
        return "unknown name";
    case RNGD_EINVAL:
        return "invalid parameter or state";
    case RNGD_EEND:
        return "past the end of the sequence";
    case RNGD_ELIMIT:
        return "too many values";
    case RNGD_ESOURCE:
        return "the outside source of words failed";
    case RNGD_EBROKEN:
        return "this build does not give the published bits";
    }
    return "unknown status";
}
