#include "draw/like_fields.h"

#include <inttypes.h>

#include "codec/in/field_text.h"
#include "codec/in/field_value.h"
#include "codec/number/number_read.h"

/* Room for the longest list that the library takes, with blanks and quotes. */
#define SEED_TEXT_MAX 32768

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

struct seed_text {
    struct text text;
    const char *separator;
    struct problem *problem;
};

/* As elsewhere, 1e6 and 42.0 are whole numbers. Other text must not pass for more fields. */
static bool add_number(void *context, struct span number)
{
    struct seed_text *seed = context;
    int64_t value;

    text_add(&seed->text, seed->separator);
    seed->separator = ",";
    if (!read_signed(number, &value)) {
        text_printf(&seed->text, "%" PRId64, value);
        return true;
    }
    text_add_span(&seed->text, number);
    return !memchr(number.at, '&', number.length) ||
           refuse(seed->problem, PROBLEM_INVALID_FIELD, "seed", "seed must be a whole number");
}

bool like_read_seed(const struct fields *fields, const struct field *seed, const char **text)
{
    if (seed->value.length > SEED_TEXT_MAX)
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, "seed",
                      "seed is too long; the limit is 1,024 words of 32 bits");

    const size_t room =
        seed->value.length + field_most_texts(seed) * sizeof "-9223372036854775808," + sizeof "[]";
    const bool is_list = seed->syntax == FIELD_JSON_ARRAY;
    char *buffer = arena_alloc(fields->arena, room, fields->problem);
    if (!buffer)
        return false;

    struct seed_text written = {text_over(buffer, room), "", fields->problem};
    text_add(&written.text, is_list ? "[" : "");
    if (!(seed->syntax == FIELD_JSON_TOKEN ? add_number(&written, seed->value)
                                           : field_each_text(fields, seed, add_number, &written)))
        return false;
    text_add(&written.text, is_list ? "]" : "");
    *text = buffer;
    return true;
}

bool like_check_fields(const struct fields *fields, const rngd_like *like)
{
    static const char no_subsequences[] =
        "has one sequence for a seed, and no subsequences to name";
    static const struct {
        const char *field, *reason;
    } unfit[] = {
        {"method", "picks the method"},
        {"slice",
         "takes a varying number of words, so no value can be found without those before it"},
        {"ids", no_subsequences},
        {"label", no_subsequences},
    };

    for (size_t i = 0; i < COUNT_OF(unfit); i++)
        if (fields_find(fields, unfit[i].field))
            return refuse(fields->problem, PROBLEM_INVALID_FIELD, unfit[i].field,
                          "like %s %s; leave %s out", rngd_like_name(like), unfit[i].reason,
                          unfit[i].field);
    return true;
}

bool like_refuse_on_stream(const struct fields *fields)
{
    return !fields_find(fields, "like") ||
           refuse(fields->problem, PROBLEM_INVALID_FIELD, "like",
                  "a stream must know where a draw ends before making it, but with like a draw "
                  "takes a varying number of words; draw from /v1/sample, and send next back");
}

bool like_check_count(uint64_t count, const char *param, struct problem *problem)
{
    return count <= LIKE_VALUES_MAX ||
           refuse(problem, PROBLEM_TOO_MANY_VALUES, param,
                  "with like, a request may have %d values, not %" PRIu64
                  "; ask for them in pieces, sending next back",
                  LIKE_VALUES_MAX, count);
}

bool like_check_work(const rngd_draw *draw, struct problem *problem)
{
    return rngd_draw_work(draw) <= LIKE_VALUES_MAX ||
           refuse(problem, PROBLEM_TOO_MANY_VALUES, "n",
                  "with like, each row shuffles all n numbers, and a request may shuffle %d in all",
                  LIKE_VALUES_MAX);
}
