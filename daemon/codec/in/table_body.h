/* A body that is a table, with the fields that say how to read it. */
#ifndef RNGD_TABLE_BODY_H
#define RNGD_TABLE_BODY_H

#include "codec/in/field_value.h"

void table_body_add_field_names(struct names *names);

/* Gives a column for each wanted name. It overwrites the body. */
bool table_body_read(const struct fields *fields, struct span body, const struct names *wanted,
                     struct numbers *const columns[]);

#endif
