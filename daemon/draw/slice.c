#include "draw/slice.h"

#include <inttypes.h>

#include "codec/in/field_text.h"
#include "codec/number/number_read.h"

#define ELLIPSIS "..."

/* A term for each axis, that of ids included, and an ellipsis. */
struct terms {
    char text[AXES_MAX + 2][64];
    size_t count, ellipses;
    const struct fields *fields;
};

static bool refuse_term(const struct terms *terms, struct span term, const char *fault)
{
    return refuse(terms->fields->problem, PROBLEM_INVALID_FIELD, "slice", "slice: \"%.*s\" %s",
                  quoted_length(term.length), term.at, fault);
}

/* One text may hold them all, and may have NumPy's brackets. */
static bool add_terms(void *context, struct span rest)
{
    struct terms *terms = context;
    struct span term;

    rest = span_trim(rest);
    if (span_starts_with(rest, "[") && rest.at[rest.length - 1] == ']')
        rest = span_between(rest.at + 1, rest.at + rest.length - 1);
    while (span_split(&rest, ',', &term)) {
        term = span_trim(term);
        if (term.length == 0 && !rest.at && terms->count > 0)
            break; /* Python allows a last comma */
        if (terms->count == COUNT_OF(terms->text))
            return refuse_term(terms, term, "is past the last axis");
        if (term.length == 0 || term.length >= sizeof *terms->text)
            return refuse_term(terms, term, "is not START:STOP or an index; \":\" is a whole axis");

        struct text copy = TEXT_OVER(terms->text[terms->count]);
        text_add_span(&copy, term);
        terms->count++;
        terms->ellipses += span_is(term, ELLIPSIS);
    }
    return true;
}

struct bound {
    uint64_t at;     /* kept to the axis */
    bool is_element; /* it is an index that the axis has */
};

/* A negative one counts from the end. */
static bool read_bound(struct span text, uint64_t length, struct bound *bound)
{
    const bool from_end = span_starts_with(text, "-");
    uint64_t size;

    if (read_unsigned(span_between(text.at + from_end, text.at + text.length), &size))
        return false;
    if (from_end && size > 0)
        *bound = (struct bound){size < length ? length - size : 0, size <= length};
    else
        *bound = (struct bound){size < length ? size : length, size < length};
    return true;
}

/* *is_index is set if the term drops its axis. */
static bool read_term(const struct terms *terms, struct span term, rngd_part *part, size_t axis,
                      bool *is_index)
{
    const uint64_t length = part->whole.axes[axis];
    struct bound bounds[2] = {{0}, {.at = length}};
    struct span rest = term, text;

    *is_index = !memchr(term.at, ':', term.length);
    for (size_t i = 0; i < 2 && span_split(&rest, ':', &text); i++) {
        text = span_trim(text);
        if (text.length > 0 && !read_bound(text, length, &bounds[i]))
            return refuse_term(terms, term, "is not START:STOP or an index, in whole numbers");
    }
    if (rest.at && span_trim(rest).length > 0 && !span_is(span_trim(rest), "1"))
        return refuse_term(terms, term,
                           "has a step, which a slice cannot have here; give START:STOP");
    if (*is_index && !bounds[0].is_element)
        return refuse(terms->fields->problem, PROBLEM_INVALID_FIELD, "slice",
                      "slice: index %.*s is outside axis %zu, which has %" PRIu64 " values",
                      quoted_length(term.length), term.at, axis, length);

    part->start[axis] = bounds[0].at;
    part->shape.axes[axis] = *is_index                     ? 1
                             : bounds[1].at > bounds[0].at ? bounds[1].at - bounds[0].at
                                                           : 0;
    return true;
}

static bool check_count(const struct terms *terms, size_t rank)
{
    struct problem *problem = terms->fields->problem;

    if (terms->ellipses > 1)
        return refuse_term(terms, span_of(ELLIPSIS), "may stand only once");
    return terms->count - terms->ellipses <= rank ||
           refuse(problem, PROBLEM_INVALID_FIELD, "slice",
                  "slice has %zu axes, but the result has %zu; give the whole's count or "
                  "shape",
                  terms->count - terms->ellipses, rank);
}

bool slice_read(const struct fields *fields, const struct field *field, rngd_part *part,
                rngd_shape *shape, bool is_dropped[RNGD_AXES_MAX])
{
    const size_t rank = part->whole.rank;
    struct terms terms = {.fields = fields};
    struct span whole;

    if (field->syntax == FIELD_JSON_ARRAY
            ? !field_each_text(fields, field, add_terms, &terms)
            : !field_text(fields, field, &whole) || !add_terms(&terms, whole))
        return false;
    if (!check_count(&terms, rank))
        return false;

    for (size_t i = 0, axis = 0; i < terms.count; i++, axis++) {
        if (strcmp(terms.text[i], ELLIPSIS) == 0)
            axis += rank - terms.count;
        else if (!read_term(&terms, span_of(terms.text[i]), part, axis, &is_dropped[axis]))
            return false;
    }

    shape->rank = 0;
    for (size_t axis = 0; axis < part->shape.rank; axis++)
        if (!is_dropped[axis])
            shape->axes[shape->rank++] = part->shape.axes[axis];
    if (shape->rank == 0)
        shape->axes[shape->rank++] = 1;
    return true;
}
