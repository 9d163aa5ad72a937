/* What the catalogue shares with the OpenAPI description. NULL means that memory ran out. */
#ifndef RNGD_CATALOGUE_H
#define RNGD_CATALOGUE_H

#include <jansson.h>
#include <rngd.h>

/* Each takes over its JSON arguments, and returns the container, or NULL if either is NULL. */
json_t *with_element(json_t *array, json_t *element);
json_t *with_member(json_t *object, const char *name, json_t *value);

/* Arrays of names. */
json_t *catalogue_methods(const rngd_distribution *distribution);
json_t *catalogue_dtypes(unsigned mask);
json_t *catalogue_choices(const rngd_param *param);

/* A default or an example, which the descriptor gives as a user would type it. NULL gives null. */
json_t *catalogue_value(const rngd_param *param, const char *text);

#endif
