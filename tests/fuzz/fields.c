/* Any body either parses or names a problem, and so does each field as each type. */
#include "codec/field_value.h"
#include "codec/format.h"
#include "codec/state.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *body = copy_of(data, size);
    struct arena arena = {0};
    struct problem problem = {0};
    struct fields fields;
    struct state state;
    enum format format;
    const double open_side = 1;

    fields_init(&fields, &arena, &problem);
    require(format_choose(&fields, body, &format));
    bool parsed = fields_parse_body(&fields, body, size);
    require(parsed == !problem.code);
    for (size_t i = 0; parsed && i < fields.count; i++) {
        struct numbers numbers;
        struct shape shape;
        struct span word;

        if (field_reals(&fields, &fields.at[i], &open_side, &numbers))
            require(numbers.count == shape_count(&numbers.shape));
        require(field_integers(&fields, &fields.at[i], &numbers) || problem.code);
        require(field_shape(&fields, &fields.at[i], &shape) || problem.code);
        require(field_word(&fields, &fields.at[i], &word) || problem.code);
    }
    require(!parsed || state_read(&fields, &state) || problem.code);
    arena_release(&arena);
    free(body);
    return 0;
}
