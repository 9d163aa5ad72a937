/* A reply that is an array of values. */
#ifndef RNGD_VALUES_H
#define RNGD_VALUES_H

#include "codec/out/encoder.h"
#include "http/request.h"

/* Generated as it is sent, unless it is small. */
struct next reply_values(struct request *request, const struct values *values);

/* The most of the memory budget that reply_values() takes for that shape. */
size_t reply_values_memory(const rngd_shape *shape);

#endif
