/* The parameters of a law that has only these two. */
#ifndef RNGD_RECIPES_LOCATION_AND_SCALE_H
#define RNGD_RECIPES_LOCATION_AND_SCALE_H

#include "recipes/inputs.h"

enum {
    LOCATION,
    SCALE
};

#endif
