/* A request as the routes see it, and how a route says what to do next. */
#ifndef RNGD_REQUEST_H
#define RNGD_REQUEST_H

#include "codec/in/fields.h"
#include "http/connection.h"

#define PATH_NAMES_MAX 2

/* Each is NULL if absent. */
struct headers {
    const char *accept, *authorization, *content_encoding, *content_length, *content_type;
    const char *expect, *host, *idempotency_key, *if_match, *if_none_match, *key_lifetime;
    const char *origin, *sec_fetch_site, *transfer_encoding;
    const char *added_by_proxy; /* the name of one such header */
};

struct request {
    struct service *service;
    struct connection *connection;
    const char *method;
    struct span path; /* as sent */
    struct headers headers;

    const struct route *route;
    struct span names[PATH_NAMES_MAX]; /* what stands at the route's {}, decoded and terminated */
    struct key_record caller;          /* without a key, an admin that has no ID */
    struct fields fields;

    bool committed; /* it has changed the store */
    struct arena arena;
    void *context;                  /* the route's, from step to step */
    void (*release)(void *context); /* called at the end, if set */

    /* A problem takes the place of any reply. reply.h sets the response and status. */
    struct problem problem;
    unsigned retry_after; /* seconds, for a 429 or 503; 0 means 1 */
    struct MHD_Response *response;
    unsigned status;
};

/*
 * No HTTP thread may wait, so a route is a chain of steps. Each runs alone, and returns either the
 * end or the next step with what must happen first.
 */
struct next {
    struct next (*step)(struct request *request); /* NULL at the end */
    struct operation *operation;                  /* for the store; if NULL, the step is a job */
    enum job_kind kind;
};

typedef struct next route_step(struct request *request);

enum route_need {
    NEEDS_STORE, /* and a client. The path's first name, if any, is a stream's */
    NEEDS_CLIENT,
    NEEDS_NOTHING, /* it is open to all, without a key */
};

struct route {
    const char *name;    /* its label in the metrics */
    const char *methods; /* as in an Allow header */
    const char *pattern; /* a segment in braces matches any; NULL matches every path */
    route_step *step;
    enum route_need needs;
    enum role role; /* the least that a key must have */
    bool takes_file;
    bool is_instant; /* it is answered on the spot, however busy the loop */
};

/* The request has its reply, or its problem. */
#define FINISHED ((struct next){0})

/* Runs the step off the HTTP threads. */
static inline struct next in_background(enum job_kind kind, route_step *step)
{
    return (struct next){.step = step, .kind = kind};
}

/* Commits the operation for this client, then runs the step unless that gave a problem. */
static inline struct next after_store(struct operation *operation, route_step *step)
{
    return (struct next){.step = step, .operation = operation};
}

#endif
