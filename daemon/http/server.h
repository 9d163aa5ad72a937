/* The HTTP server: the calling thread accepts, and deals connections to the event loops. */
#ifndef RNGD_SERVER_H
#define RNGD_SERVER_H

#include "http/service.h"

struct server;

/* `wake` is a file that cuts server_accept() short. Logs the reason and gives NULL on failure. */
struct server *server_start(struct service *service, int wake);

/* Waits up to that long for connections. Returns whether `wake` is readable. */
bool server_accept(struct server *server, int wait_ms);

/* Reads the TLS certificate again. If it cannot be used, the old one stays. */
void server_reload(struct server *server);

/* Stops accepting, lets requests in flight finish, and frees the server. Accepts NULL. */
void server_stop(struct server *server);

#endif
