/* A draw or a reservation: planning it, moving the stream, and replaying it for a retry key. */
#ifndef RNGD_STREAM_DRAW_H
#define RNGD_STREAM_DRAW_H

#include "store/stream.h"

bool stream_draw(const struct transaction *transaction, struct stream *stream,
                 struct operation *operation);

#endif
