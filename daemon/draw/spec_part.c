/* The fields `ids` and `slice`, which make a draw a part, converted for the library. */
#include "codec/in/field_text.h"
#include "draw/spec.h"

/* Ids that wait to be hashed together. Each is copied, since a reader's text does not last. */
struct batch {
    struct problem *problem;
    const rngd_text *label;
    uint64_t *subsequences;
    char *shown; /* where the next id is kept for show_ids, or NULL */
    size_t hashed, count, used;
    rngd_text ids[1024];
    char bytes[16 * RNGD_TEXT_MAX];
};

static bool hash_batch(struct batch *batch)
{
    rngd_error *error = NULL;
    rngd_status status = rngd_hash_text_ids(batch->subsequences + batch->hashed, batch->label,
                                            batch->ids, batch->count, batch->hashed, &error);

    batch->hashed += batch->count;
    batch->count = batch->used = 0;
    return problem_check(batch->problem, status, &error);
}

static bool add_id(void *context, struct span id)
{
    struct batch *batch = context;
    const size_t length = smaller(id.length, (size_t)RNGD_TEXT_MAX + 1); /* still too long */

    if ((batch->count == COUNT_OF(batch->ids) || length > sizeof batch->bytes - batch->used) &&
        !hash_batch(batch))
        return false;
    batch->ids[batch->count++] =
        (rngd_text){memcpy(batch->bytes + batch->used, id.at, length), length};
    batch->used += length;
    if (batch->shown)
        batch->shown = mempcpy(mempcpy(batch->shown, id.at, length), "", 1);
    return true;
}

static bool read_show_ids(const struct fields *fields, enum format format, bool *shows)
{
    const struct field *field = fields_find(fields, "show_ids");

    if (field && !field_boolean(fields, field, shows))
        return false;
    if (*shows && !fields_find(fields, "ids"))
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, "show_ids", "show_ids goes with ids");
    return !*shows || format == FORMAT_TEXT || format == FORMAT_CSV ||
           refuse(fields->problem, PROBLEM_INVALID_FIELD, "show_ids",
                  "show_ids needs format=text or format=csv; the other formats have a row for each "
                  "id, in order");
}

bool spec_read_ids(const struct fields *fields, struct draw_spec *spec)
{
    const struct field *ids = fields_find(fields, "ids");
    bool shows = false;

    if (!read_show_ids(fields, spec->format, &shows))
        return false;
    if (!ids)
        return true;

    const struct field *label = fields_find(fields, "label");
    struct batch batch; /* its arrays are not cleared, which would slow a request for one id */
    struct span text = {0};

    if (label && !field_text(fields, label, &text))
        return false;

    const rngd_text label_text = {text.at, text.length};
    batch.problem = fields->problem;
    batch.label = label ? &label_text : NULL;
    batch.hashed = batch.count = batch.used = 0;
    char *shown = batch.shown =
        shows ? arena_alloc(fields->arena, ids->value.length + 1, fields->problem) : NULL;
    if (shows && !shown)
        return false;
    batch.subsequences =
        arena_alloc(fields->arena, field_most_texts(ids) * sizeof(uint64_t), fields->problem);
    if (!batch.subsequences || !field_each_text(fields, ids, add_id, &batch) || !hash_batch(&batch))
        return false;
    spec->ids = (struct ids){
        batch.subsequences, batch.hashed, {shown, shows ? (size_t)(batch.shown - shown) : 0}};
    return true;
}

struct row_labels spec_shown_ids(const struct draw_spec *spec)
{
    struct span ids = spec->ids.shown;

    if (!ids.at)
        return (struct row_labels){0};
    for (uint64_t i = 0; i < spec->part.start[0]; i++)
        ids = span_between(ids.at + strlen(ids.at) + 1, ids.at + ids.length);
    return (struct row_labels){ids, spec->part.shape.axes[0]};
}

/* An empty one leaves a lone comma, which the library refuses. */
/* A comma ends each term after the first, so that no bracket can be closed by another element. */
static bool add_term(void *context, struct span term)
{
    struct text *joined = context;
    const bool is_first = joined->length == 0;

    text_add(joined, is_first || joined->at[joined->length - 1] == ',' ? "" : ",");
    text_add_span(joined, span_trim(term).length > 0 ? term : span_of(","));
    text_add(joined, is_first ? "" : ",");
    return true;
}

/* A JSON list has a term in each element. With none, it is the whole, as () is in NumPy. */
static bool join_terms(const struct fields *fields, const struct field *list, struct span *text)
{
    char *buffer = arena_alloc(fields->arena, list->value.length, fields->problem);
    if (!buffer)
        return false;

    struct text joined = text_over(buffer, list->value.length);
    if (!field_each_text(fields, list, add_term, &joined))
        return false;
    *text = joined.length > 0 ? (struct span){joined.at, joined.length} : span_of("...");
    return true;
}

bool spec_choose_part(const struct fields *fields, struct draw_spec *spec)
{
    const struct field *slice = fields_find(fields, "slice");
    rngd_error *error = NULL;
    struct span text;

    spec->is_part = slice || spec->ids.subsequences;
    if (!spec->is_part)
        return true;
    rngd_part_init(&spec->part, &spec->shape);
    spec->part.subsequences = spec->ids.subsequences;
    if (!slice)
        return true;
    if (!(slice->syntax == FIELD_JSON_ARRAY ? join_terms : field_text)(fields, slice, &text))
        return false;

    rngd_status status = rngd_part_slice(&spec->part, (rngd_text){text.at, text.length},
                                         &spec->shape, spec->is_dropped, &error);
    if (spec->shape.rank == 0)
        spec->shape = (rngd_shape){1, {1}}; /* a reply's values are always a list */
    return problem_check(fields->problem, status, &error);
}
