/* The client's commands. Each dies on failure. */
#ifndef RNGD_CLIENT_COMMANDS_H
#define RNGD_CLIENT_COMMANDS_H

#include "http.h"

void command_draw(const struct arguments *arguments);
void command_special(const struct arguments *arguments);
void command_stream(const struct arguments *arguments);
void command_help(const struct arguments *arguments);

/* Makes a call whose reply is values, and writes or plots them. Its query is still open. */
void deliver_values(const struct arguments *arguments, struct call *call);

/* The entry of that name in one of the catalogue's lists, or NULL. */
json_t *catalogue_find(const json_t *list, const char *name);

/* A member as a string; empty if it is anything else. */
const char *string_at(const json_t *object, const char *key);

#endif
