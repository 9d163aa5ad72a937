/* An HTTP thread: an event loop around libmicrohttpd, which no other thread touches. */
#ifndef RNGD_LOOP_H
#define RNGD_LOOP_H

#include <sys/socket.h>

#include "http/service.h"

struct loop;

#define NO_DEADLINE INT64_MAX

/* Belongs to its loop's thread. */
struct connection {
    struct task arrival;
    struct loop *loop;
    struct service *service;
    struct site *site;
    struct connection *next, **link;
    int fd;
    struct sockaddr_storage peer;
    uid_t uid; /* of a Unix socket's peer */
    bool tls, corked;
    bool busy;        /* a request is in flight */
    bool cut_short;   /* it was refused while still sending */
    int unread;       /* bytes sent that the peer had not taken, when last looked at */
    int64_t deadline; /* when it is closed */
};

/* Gives the peer another --timeout, from now. */
void connection_extend(struct connection *connection);

/* While corked, a socket sends only full segments, which makes a long reply far cheaper. */
void connection_cork(struct connection *connection, bool corked);

/* Whether its reply should be its last, since the daemon is stopping or its certificate is old. */
bool connection_should_close(const struct connection *connection);

/* For the accepting thread. */
struct loop *loop_start(struct service *service);
bool loop_use_certificate(struct loop *loop, const char *chain, const char *key);
bool loop_adopt(struct loop *loop, int fd, bool tls); /* on success it owns the socket */
size_t loop_connections(const struct loop *loop);
void loop_drain(struct loop *loop, int64_t deadline);
void loop_join(struct loop *loop); /* after loop_drain(); frees it */

/* Runs a task on the loop's thread. Any thread may call this. */
void loop_post(struct loop *loop, struct task *task);

#endif
