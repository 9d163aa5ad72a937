#include "codec/in/field_value.h"

#include <errno.h>
#include <inttypes.h>

#include "codec/in/npy.h"
#include "codec/number/number_read.h"

#define UNSET UINT64_MAX

/* One pass over a field's elements, which also measures its shape. */
struct walk {
    const struct field *field;
    struct arena *arena;
    struct problem *problem;
    char *unescaped; /* the last element that had escapes; the field's own text is never changed */
    element_reader *read;
    void *context;
    const char *at, *end;
    uint64_t place[AXES_MAX];
    rngd_shape shape;
    size_t count;
};

/* Refuses with a sentence about the element that the first `depth` indices lead to. */
static bool refuse_at(const struct walk *walk, size_t depth, const char *fault)
{
    char buffer[256];
    struct text place = TEXT_OVER(buffer);

    for (size_t i = 0; i < depth; i++)
        text_printf(&place, "[%" PRIu64 "]", walk->place[i]);
    return refuse(walk->problem, PROBLEM_INVALID_FIELD, walk->field->name, "%s%s%s",
                  walk->field->name, buffer, fault);
}

static bool refuse_element(const struct walk *walk, size_t depth, struct span element,
                           const char *reason)
{
    char buffer[256];
    struct text fault = TEXT_OVER(buffer);

    if (element.length == 0)
        return refuse_at(walk, depth, " is empty; give it a value");
    if (span_is(element, "null"))
        return refuse_at(walk, depth, " cannot be null; give it a value");
    if (memchr(element.at, '\0', element.length))
        return refuse_at(walk, depth, " holds a NUL character");
    text_printf(&fault, ": \"%.*s\" %s", quoted_length(element.length), element.at, reason);
    if (memchr(element.at, ',', element.length))
        text_add(&fault, "; write it with a decimal point and no thousands separator");
    return refuse_at(walk, depth, buffer);
}

static inline bool visit(struct walk *walk, size_t depth, struct span element)
{
    const char *reason = element.length ? walk->read(walk->context, walk->count++, element) : "";
    return !reason || refuse_element(walk, depth, element, reason);
}

static bool walk_comma_list(struct walk *walk, struct span rest)
{
    struct span element;

    walk->shape.rank = memchr(rest.at, ',', rest.length) != NULL;
    for (walk->place[0] = 0; span_split(&rest, ',', &element); walk->place[0]++) {
        /* Nobody pads a list's elements with zeros, so this is 1,000 or 0,05. */
        if (walk->count > 0 && element.length > 1 && element.at[0] == '0' &&
            is_digit(element.at[1]) && !walk->field->capacity)
            return refuse_element(walk, 0, walk->field->value, "would be read as a list");
        if (!visit(walk, walk->shape.rank, span_trim(element)))
            return false;
    }
    walk->shape.axes[0] = walk->count;
    return true;
}

/* Visits the string whose opening quote is next. */
static bool visit_json_string(struct walk *walk, size_t depth)
{
    struct span string;

    if (!take_json_string(&walk->at, walk->end, &string))
        return refuse_at(walk, depth, " lacks its closing quote");
    if (memchr(string.at, '\\', string.length)) {
        if (!walk->unescaped)
            walk->unescaped = arena_alloc(walk->arena, ESCAPED_STRING_MAX, walk->problem);
        if (!walk->unescaped)
            return false;
        if (!unescape_json(&string, walk->unescaped))
            return errno == ENOMEM
                       ? refuse_no_memory(walk->problem)
                       : refuse_at(walk, depth,
                                   " must be a short string in UTF-8 with valid escapes");
    }
    return visit(walk, depth, span_trim(string));
}

static inline struct span take_json_token(struct walk *walk)
{
    const char *start = walk->at;
    const char *end = memchr(start, ',', (size_t)(walk->end - start));
    end = end ? end : walk->end;
    /* Only closing brackets and blanks may stand between an element and the next comma. */
    while (end > start && (end[-1] == ']' || is_blank(end[-1])))
        end--;
    walk->at = end;
    return span_between(start, end);
}

static inline bool take_char(struct walk *walk, char c)
{
    walk->at = skip_blanks(walk->at, walk->end);
    bool found = walk->at < walk->end && *walk->at == c;
    walk->at += found;
    return found;
}

static bool check_length(struct walk *walk, size_t depth, uint64_t length)
{
    uint64_t *axis = &walk->shape.axes[depth];
    char fault[128];

    if (*axis == UNSET)
        *axis = length;
    if (*axis == length)
        return true;

    struct text text = TEXT_OVER(fault);
    text_printf(&text,
                " has %" PRIu64 " elements, but the rows before it have %" PRIu64
                "; an array cannot be ragged",
                length, *axis);
    return refuse_at(walk, depth, fault);
}

/* Walks the array whose opening bracket has just been taken. */
static bool walk_json_array(struct walk *walk, size_t depth)
{
    static const char mixed[] = " is nested differently from what precedes it; an array cannot "
                                "be ragged";
    size_t *rank = &walk->shape.rank;
    uint64_t *index = &walk->place[depth];

    if (take_char(walk, ']')) {
        *rank = *rank ? *rank : depth + 1;
        return check_length(walk, depth, 0);
    }
    for (*index = 0;; ++*index) {
        if (take_char(walk, '[')) {
            if (depth + 1 == AXES_MAX)
                return refuse_at(walk, 0, " is nested too deeply; an array has at most 8 axes");
            if (*rank == depth + 1)
                return refuse_at(walk, depth + 1, mixed);
            if (!walk_json_array(walk, depth + 1))
                return false;
        } else if (walk->at < walk->end) {
            if (*rank && *rank != depth + 1)
                return refuse_at(walk, depth + 1, mixed);
            *rank = depth + 1;
            if (*walk->at == '"' ? !visit_json_string(walk, depth + 1)
                                 : !visit(walk, depth + 1, take_json_token(walk)))
                return false;
        }
        if (take_char(walk, ']'))
            return check_length(walk, depth, *index + 1);
        if (!take_char(walk, ','))
            return refuse_at(walk, depth + 1, " must be followed by a comma or a closing ]");
    }
}

static bool walk_field(struct walk *walk)
{
    struct span value = walk->field->value;

    if (walk->field->syntax == FIELD_COMMA_LIST)
        return walk_comma_list(walk, value);
    if (walk->field->syntax != FIELD_JSON_ARRAY)
        return visit(walk, 0, span_trim(value));

    for (size_t i = 0; i < AXES_MAX; i++)
        walk->shape.axes[i] = UNSET;
    walk->at = value.at + 1;
    walk->end = value.at + value.length;
    if (!walk_json_array(walk, 0))
        return false;
    return walk->at == walk->end || refuse_at(walk, 0, " goes on after its closing ]");
}

static struct walk walk_over(const struct fields *fields, const struct field *field,
                             element_reader *read, void *context)
{
    return (struct walk){.field = field,
                         .arena = fields->arena,
                         .problem = fields->problem,
                         .read = read,
                         .context = context};
}

static const char *keep_element(void *context, size_t index, struct span element)
{
    (void)index;
    *(struct span *)context = element;
    return memchr(element.at, '\0', element.length) ? "" : NULL;
}

bool field_word(const struct fields *fields, const struct field *field, struct span *word)
{
    struct walk walk = walk_over(fields, field, keep_element, word);

    if (field->capacity)
        return refuse(fields->problem, PROBLEM_DUPLICATE_FIELD, field->name,
                      "%s is given twice; give it once", field->name);
    if (!walk_field(&walk))
        return false;
    if (walk.count == 1)
        return true;
    if (field->syntax == FIELD_JSON_ARRAY)
        return refuse_at(&walk, 0, " takes one value, not a list");
    return refuse_element(&walk, 0, field->value, "is a list, but one value is needed");
}

bool field_choice(const struct fields *fields, const struct field *field,
                  const struct names *choices, size_t *index)
{
    struct span word;

    return field_word(fields, field, &word) &&
           names_choose(choices, word, field->name, PROBLEM_INVALID_FIELD, index, fields->problem);
}

bool field_boolean(const struct fields *fields, const struct field *field, bool *value)
{
    static const struct names spellings = {6, {"false", "true", "no", "yes", "0", "1"}};
    struct walk walk = walk_over(fields, field, NULL, NULL);
    struct span word;
    size_t index;

    if (!field_word(fields, field, &word))
        return false;
    if (!names_find(&spellings, word, &index))
        return refuse_element(&walk, 0, word, "must be true or false");
    *value = index % 2;
    return true;
}

bool field_unsigned(const struct fields *fields, const struct field *field, uint64_t *value)
{
    struct walk walk = walk_over(fields, field, NULL, NULL);
    struct span word;

    if (!field_word(fields, field, &word))
        return false;

    const char *reason = read_unsigned(word, value);
    return !reason || refuse_element(&walk, 0, word, reason);
}

struct number_list {
    struct numbers *numbers;
    const double *null_value;
    bool is_integer, is_unsigned;
};

static const char *read_real_element(void *context, size_t index, struct span element)
{
    const struct number_list *list = context;
    const char *reason = read_real(element, &list->numbers->reals[index]);

    if (!reason || !list->null_value || !span_is(element, "null"))
        return reason;
    list->numbers->reals[index] = *list->null_value;
    return NULL;
}

static const char *read_integer_element(void *context, size_t index, struct span element)
{
    const struct number_list *list = context;

    if (list->is_unsigned)
        return read_unsigned(element, &list->numbers->naturals[index]);
    return read_signed(element, &list->numbers->integers[index]);
}

/* Commas part the elements, and each has a character of its own. */
static size_t most_elements(struct span value)
{
    size_t commas = 0, i = 0;

    /* Compilers vectorise a fixed run that sums into a byte. */
    for (; i + 128 <= value.length; i += 128) {
        unsigned char in_run = 0;
        for (size_t j = 0; j < 128; j++)
            in_run = (unsigned char)(in_run + (value.at[i + j] == ','));
        commas += in_run;
    }
    for (; i < value.length; i++)
        commas += value.at[i] == ',';
    return 1 + smaller(commas, value.length / 2);
}

static bool read_npy(const struct fields *fields, const struct field *field,
                     struct number_list list)
{
    struct numbers *numbers = list.numbers;
    struct npy npy;

    if (!npy_parse(field->value, field->name, &npy, fields->problem))
        return false;
    numbers->count = npy.file.count;
    numbers->shape = numbers->count == 1 ? (rngd_shape){0} : npy.shape;
    numbers->reals = arena_alloc(fields->arena, numbers->count * sizeof(double), fields->problem);
    if (numbers->reals && !list.is_integer)
        npy_read(&npy, 0, numbers->count, numbers->reals);
    for (size_t i = 0; numbers->reals && list.is_integer && i < numbers->count; i++) {
        const char *reason = npy_read_integer(&npy, i, list.is_unsigned, &numbers->integers[i]);
        if (reason)
            return refuse(fields->problem, PROBLEM_INVALID_FIELD, field->name, "%s[%zu] %s",
                          field->name, i, reason);
    }
    return numbers->reals != NULL;
}

static bool read_numbers(const struct fields *fields, const struct field *field,
                         element_reader *read, struct number_list list)
{
    if (npy_has_magic(field->value))
        return read_npy(fields, field, list);

    struct walk walk = walk_over(fields, field, read, &list);
    size_t size = most_elements(field->value) * sizeof(double);

    list.numbers->reals = arena_alloc(fields->arena, size, fields->problem);
    if (!list.numbers->reals || !walk_field(&walk))
        return false;
    list.numbers->count = walk.count;
    list.numbers->shape = walk.count == 1 ? (rngd_shape){0} : walk.shape;
    return true;
}

bool field_reals(const struct fields *fields, const struct field *field, const double *null_value,
                 struct numbers *numbers)
{
    return read_numbers(fields, field, read_real_element,
                        (struct number_list){.numbers = numbers, .null_value = null_value});
}

bool field_integers(const struct fields *fields, const struct field *field, bool is_unsigned,
                    struct numbers *numbers)
{
    return read_numbers(
        fields, field, read_integer_element,
        (struct number_list){.numbers = numbers, .is_integer = true, .is_unsigned = is_unsigned});
}

static const char *read_axis(void *context, size_t index, struct span element)
{
    rngd_shape *shape = context;

    if (index == AXES_MAX)
        return "would be a ninth axis; there are at most 8";
    shape->rank = index + 1;
    return read_unsigned(element, &shape->axes[index]);
}

/* A JSON string such as "2,3" is a list too: that is how Rngd-Shape and a seed come back. */
static bool walk_list(struct walk *walk)
{
    const struct field *field = walk->field;

    return field->syntax == FIELD_JSON_STRING ? walk_comma_list(walk, field->value)
                                              : walk_field(walk);
}

bool field_each_element(const struct fields *fields, const struct field *field,
                        element_reader *read, void *context)
{
    struct walk walk = walk_over(fields, field, read, context);

    return walk_list(&walk) &&
           (walk.shape.rank <= 1 || refuse_at(&walk, 0, " must be a flat list"));
}

bool field_shape(const struct fields *fields, const struct field *field, rngd_shape *shape)
{
    struct walk walk = walk_over(fields, field, read_axis, shape);

    if (!walk_list(&walk))
        return false;
    if (walk.count == 0 || walk.shape.rank > 1)
        return refuse_at(&walk, 0, " must be a flat list of 1 to 8 lengths, such as [2, 3]");
    return true;
}
