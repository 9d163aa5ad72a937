/*
 * A reply of values. A proxy may hide that one was cut short, so only a count against Rngd-Shape
 * proves it whole. Another try sends the same bytes, and those already taken are passed over.
 */
#pragma once

#include "http.h"

struct delivery {
    void (*take_preamble)(const char *bytes, size_t length); /* all that precedes the values */
    void (*take_values)(const char *bytes, size_t length);   /* whole ones, if they are text */
    bool shows_progress;
    double part_done, share; /* of the work: before this reply, and in it */
};

extern size_t bytes_delivered; /* of all replies */

bool values_fetch(struct call *call, struct delivery wanted);
double values_in_shape(const char *axes);
