/* The user's files: a key, and the lists that go to the daemon as parts of a form. */
#pragma once

#include "http.h"
#include "table/table.h"

const char *read_key(void); /* empty if there is none */
void add_file(struct call *call, struct table_request request, const char *path);
void add_input(struct call *call, struct table_request request, const char *path);
