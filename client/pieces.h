/* Ids or a function's input: sent whole, or in pieces whose replies are joined into one. */
#pragma once

#include "table/npy_file.h"
#include "values.h"

/* These add a list to the call's form. All the lists of a call have one shape. */
void pieces_add_array(struct call *call, const char *name, struct npy_file array);
void pieces_add_json(struct call *call, const char *name, const char *json);

bool pieces_fetch(struct call *call, struct delivery whole);
