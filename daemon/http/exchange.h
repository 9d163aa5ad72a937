/* One request's passage through libmicrohttpd. These are its callbacks. */
#ifndef RNGD_EXCHANGE_H
#define RNGD_EXCHANGE_H

#include <microhttpd.h>

/* At the request line. */
void *exchange_begin(void *unused, const char *target, struct MHD_Connection *mhd);

/* After the headers, for each piece of the body, after the body, and after each resumption. */
enum MHD_Result exchange_continue(void *unused, struct MHD_Connection *mhd, const char *url,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_length, void **slot);

/* After the reply's last byte, or when the connection is lost. */
void exchange_end(void *unused, struct MHD_Connection *mhd, void **slot,
                  enum MHD_RequestTerminationCode how);

#endif
