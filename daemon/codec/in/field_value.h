/* A field's text as the type that a route wants. A list of one element counts as a scalar. */
#ifndef RNGD_FIELD_VALUE_H
#define RNGD_FIELD_VALUE_H

#include "base/shape.h"
#include "codec/in/fields.h"

bool field_word(const struct fields *fields, const struct field *field, struct span *word);
bool field_choice(const struct fields *fields, const struct field *field,
                  const struct names *choices, size_t *index);
bool field_boolean(const struct fields *fields, const struct field *field, bool *value);
bool field_unsigned(const struct fields *fields, const struct field *field, uint64_t *value);

/* Takes the element at a flat index. Returns NULL, or a reason as number_read.h does. */
typedef const char *element_reader(void *context, size_t index, struct span element);

/* Of a flat list. Commas part the elements even within a JSON string. */
bool field_each_element(const struct fields *fields, const struct field *field,
                        element_reader *read, void *context);

/* Numbers in the request's arena, from text or a .npy file. The rank is 0 if there is exactly one.
 */
struct numbers {
    rngd_shape shape;
    size_t count;
    union {
        double *reals;
        int64_t *integers;
        uint64_t *naturals;
    };
};

/* null_value, if not NULL, is what null stands for. */
bool field_reals(const struct fields *fields, const struct field *field, const double *null_value,
                 struct numbers *numbers);
bool field_integers(const struct fields *fields, const struct field *field, bool is_unsigned,
                    struct numbers *numbers);

/* A list of 1 to AXES_MAX lengths. */
bool field_shape(const struct fields *fields, const struct field *field, rngd_shape *shape);

#endif
