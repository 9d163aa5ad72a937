/* Reserving words: the stream moves as for a draw of them, and the caller makes the values. */
#include <inttypes.h>
#include <stdio.h>

#include "api/api.h"
#include "api/retry_key.h"
#include "http/reply.h"

struct reservation {
    struct operation operation;
    rngd_sampler *words;
    char body[2 * (RNGD_STATE_MAX + 64)];
};

static void release(void *context)
{
    struct reservation *reservation = context;

    rngd_gen_free(reservation->operation.start);
    rngd_gen_free(reservation->operation.next);
    rngd_sampler_free(reservation->words);
}

static struct next show_reservation(struct request *request)
{
    struct reservation *reservation = request->context;
    const struct operation *operation = &reservation->operation;
    struct text body = TEXT_OVER(reservation->body);
    char state[RNGD_STATE_MAX], next[RNGD_STATE_MAX];

    /* A spare stays the stream's, so that it is not served twice. */
    rngd_gen_seek(operation->start, rngd_gen_position(operation->start));
    rngd_gen_format(operation->start, state);
    rngd_gen_format(operation->next, next);

    text_add(&body, "{\"state\":{");
    state_add_json(&body, state);
    text_add(&body, "},\"next\":{");
    state_add_json(&body, next);
    text_add(&body, "}}\n");
    reply_bytes(request, MHD_HTTP_OK, "application/json", (struct span){body.at, body.length});
    api_add_draw_headers(request, operation, state, next);
    return FINISHED;
}

/* Part of a Sobol point would be of no use to the caller, and would block the stream's draws. */
static bool check_whole_points(struct operation *operation)
{
    const uint32_t dimensions = rngd_gen_dimensions(operation->start);

    return dimensions == 0 || operation->count % dimensions == 0 ||
           refuse(operation->problem, PROBLEM_INVALID_FIELD, "words",
                  "words must be a multiple of the stream's %" PRIu32 " dimensions; got %" PRIu64,
                  dimensions, operation->count);
}

static bool read_words(struct fields *fields, uint64_t *words)
{
    static const struct names known = {1, {"words"}};
    const struct field *field = fields_find(fields, "words");

    if (!fields_check(fields, &known, NULL, NULL))
        return false;
    if (!field)
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, "words",
                      "words is required: how far to move the stream. On the default engine, most "
                      "float32 values take one word, and other values two");
    return field_unsigned(fields, field, words);
}

struct next api_stream_reserve(struct request *request)
{
    struct reservation *reservation =
        arena_zalloc(&request->arena, sizeof *reservation, &request->problem);

    if (!reservation)
        return FINISHED;
    request->context = reservation;
    request->release = release;

    struct operation *operation = &reservation->operation;
    if (!api_start_operation(request, OPERATION_RESERVE, operation) ||
        !read_words(&request->fields, &operation->count) || !retry_key_read(request, operation) ||
        !problem_check(&request->problem, rngd_sampler_new(&reservation->words, "words", NULL),
                       NULL) ||
        !problem_check(&request->problem, rngd_sampler_finish(reservation->words, NULL), NULL))
        return FINISHED;

    /* Stores keep this. A draw's is all hex, so the two never match. */
    snprintf(operation->fingerprint, sizeof operation->fingerprint, "reserve-%" PRIu64,
             operation->count);
    operation->sampler = reservation->words;
    operation->admit = check_whole_points;
    return after_store(operation, show_reservation);
}
