/* Joins the replies to a list's pieces into the reply that the whole would have had. */
#ifndef RNGD_CLIENT_JOIN_H
#define RNGD_CLIENT_JOIN_H

#include "table/npy_file.h"
#include "values.h"

/* Returns how to deliver the next piece. Only the list's shape matters. */
struct delivery join_piece(struct delivery whole, const struct npy_file *list, size_t first,
                           size_t count);

#endif
