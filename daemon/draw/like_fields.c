#include "draw/like_fields.h"

#include <inttypes.h>

#include "codec/in/field_value.h"
#include "codec/number/number_read.h"

/* Room for the longest list that the library takes, with blanks and quotes. */
#define SEED_TEXT_MAX 32768

/* Pieces of a row would be other shuffles. */
#define SHUFFLE_ADVICE "ask for fewer rows, or make a longer one with librngd"

bool like_read(const struct fields *fields, const rngd_like **like)
{
    const struct field *field = fields_find(fields, "like");
    struct names names;
    size_t index;

    *like = NULL;
    if (!field)
        return true;
    for (names.count = 0; rngd_like_at(names.count);)
        names_add(&names, rngd_like_name(rngd_like_at(names.count)));
    if (!field_choice(fields, field, &names, &index))
        return false;
    *like = rngd_like_at(index);
    return true;
}

/* What the library reads for itself: digits of any length, signs and the marks of a list. */
static bool is_plain_seed(struct span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!is_digit(text.at[i]) && !(text.at[i] && strchr("-[], ", text.at[i])))
            return false;
    return text.length > 0;
}

/* As elsewhere, 1e6 and 42.0 are whole numbers. */
static const char *add_number(void *context, size_t index, struct span number)
{
    struct text *seed = context;
    int64_t value;

    text_add(seed, index > 0 ? "," : "");
    if (is_plain_seed(number)) {
        text_add_span(seed, number);
        return NULL;
    }

    const char *reason = read_signed(number, &value);
    if (!reason)
        text_printf(seed, "%" PRId64, value);
    return reason;
}

bool like_read_seed(const struct fields *fields, const struct field *seed, const char **text)
{
    if (seed->value.length > SEED_TEXT_MAX)
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, "seed",
                      "seed is too long; the limit is 1,024 words of 32 bits");

    /* No number grows more than 1e15 does. */
    const size_t room = 4 * seed->value.length + sizeof "[]";
    char *buffer = arena_alloc(fields->arena, room, fields->problem);
    if (!buffer)
        return false;

    /* R puts every scalar in brackets, `like` included, and then [42] means 42. */
    const bool is_list =
        seed->syntax == FIELD_JSON_ARRAY && fields_find(fields, "like")->syntax != FIELD_JSON_ARRAY;
    struct text written = text_over(buffer, room);

    text_add(&written, is_list ? "[" : "");
    if (!field_each_element(fields, seed, add_number, &written))
        return false;
    text_add(&written, is_list ? "]" : "");
    *text = buffer;
    return true;
}

bool like_refuse_on_stream(const struct fields *fields)
{
    return !fields_find(fields, "like") ||
           refuse(fields->problem, PROBLEM_INVALID_FIELD, "like",
                  "a stream must know where a draw ends before making it, but with like a draw "
                  "takes a varying number of words; draw from /v1/sample, and send next back");
}

bool like_check_count(uint64_t count, bool is_shuffle, const char *param, struct problem *problem)
{
    return count <= LIKE_VALUES_MAX ||
           refuse(problem, PROBLEM_TOO_MANY_VALUES, param,
                  "with like, a request may have %d values, not %" PRIu64 "; %s", LIKE_VALUES_MAX,
                  count, is_shuffle ? SHUFFLE_ADVICE : "ask for them in pieces, sending next back");
}

bool like_check_work(const rngd_draw *draw, struct problem *problem)
{
    return rngd_draw_work(draw) <= LIKE_VALUES_MAX ||
           refuse(problem, PROBLEM_TOO_MANY_VALUES, "n",
                  "with like, each row shuffles all n numbers, and a request may shuffle %d in "
                  "all; " SHUFFLE_ADVICE,
                  LIKE_VALUES_MAX);
}
