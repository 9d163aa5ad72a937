/* The note and the salt that a draw from a sealed stream may carry. */
#ifndef RNGD_REMARKS_H
#define RNGD_REMARKS_H

#include "codec/in/fields.h"

/* The bytes of a note, or of a salt. */
#define REMARK_MAX 1024

struct remarks {
    struct span note, salt; /* `at` is NULL if it was not given */
};

/* *remarks must start zeroed. The texts last as long as the fields. */
bool remarks_read(const struct fields *fields, struct remarks *remarks);

#endif
