/* Creating, reading, moving, revealing, deleting and listing streams. */
#include <inttypes.h>

#include "api/access.h"
#include "api/api.h"
#include "base/timestamp.h"
#include "codec/in/field_value.h"
#include "draw/like_fields.h"
#include "http/reply.h"

#define PAGE_DEFAULT 100
#define PAGE_MAX 10000

/* A stream as JSON: its name, its state or its seal, and the punctuation. */
#define STREAM_JSON_MAX (STREAM_NAME_MAX + RNGD_STATE_MAX + 256)

struct stream_request {
    struct operation operation;
    char body[STREAM_JSON_MAX];
};

bool api_start_operation(struct request *request, enum operation_kind kind,
                         struct operation *operation)
{
    struct span name = request->names[0];

    operation->kind = kind;
    operation->name = name.at;
    operation->may_manage_seals = access_may_manage_seals(request);
    operation->if_match = request->headers.if_match;
    operation->if_none_match = request->headers.if_none_match;
    if (is_stream_name(name))
        return true;
    return refuse(&request->problem, PROBLEM_INVALID_FIELD, "name",
                  "a stream's name is 1 to 128 of A-Z a-z 0-9 . _ -, and starts with a letter or "
                  "digit; got \"%.*s\"",
                  quoted_length(name.length), name.at);
}

void api_add_etag(struct request *request, const struct operation *operation)
{
    char etag[TAG_MAX + 2];

    stpcpy(stpcpy(stpcpy(etag, "\""), operation->view.tag), "\"");
    reply_header(request, "ETag", etag);
}

void api_add_draw_headers(struct request *request, const struct operation *operation,
                          const char *state, const char *next)
{
    if (state[0])
        reply_header(request, "Rngd-State", state);
    if (next[0])
        reply_header(request, "Rngd-Next", next);
    if (operation->name)
        api_add_etag(request, operation);
    if (is_sealed(&operation->view.seal)) {
        reply_header(request, "Rngd-Entry", db_digits(operation->receipt.entry).text);
        reply_header(request, "Rngd-Digest", operation->receipt.digest);
    }
    if (operation->replayed)
        reply_header(request, "Idempotent-Replayed", "true");
}

static void add_seal(struct text *out, const struct public_seal *seal)
{
    text_printf(out,
                "\"sealed\":true,\"status\":\"%s\",\"commitment\":\"%s\",\"draws\":%" PRId64
                ",\"digest\":\"%s\"",
                seal->status, seal->commitment, seal->draws, seal->digest);
    if (seal->backed_up_at)
        text_printf(out, ",\"backed_up_at\":\"%s\"", timestamp_of(seal->backed_up_at).text);
    if (seal->revealed_at)
        text_printf(out, ",\"revealed_at\":\"%s\"", timestamp_of(seal->revealed_at).text);
    if (seal->revealed_by[0])
        text_printf(out, ",\"revealed_by\":\"%s\"", seal->revealed_by);
}

static void add_stream(struct text *out, const char *name, const struct stream_view *view)
{
    text_printf(out, "{\"name\":\"%s\",", name);
    state_add_json(out, view->state);
    if (is_sealed(&view->seal))
        add_seal(out, &view->seal);
    if (view->secret[0])
        text_printf(out, ",\"secret\":\"%s\"", view->secret);
    text_add(out, "}");
}

static struct next show_stream(struct request *request)
{
    struct stream_request *self = request->context;
    const struct operation *operation = &self->operation;
    struct text body = TEXT_OVER(self->body);
    unsigned status = operation->created ? MHD_HTTP_CREATED : MHD_HTTP_OK;

    add_stream(&body, operation->name, &operation->view);
    text_add(&body, "\n");
    reply_bytes(request, operation->unchanged ? MHD_HTTP_NOT_MODIFIED : status, "application/json",
                (struct span){body.at, body.length});
    if (operation->view.state[0])
        reply_header(request, "Rngd-State", operation->view.state);
    api_add_etag(request, operation);
    return FINISHED;
}

static struct operation *start(struct request *request, enum operation_kind kind)
{
    struct stream_request *self = arena_zalloc(&request->arena, sizeof *self, &request->problem);
    struct names known = {0};

    /* What GET gave can be sent back whole, so its name is allowed, and ignored. */
    if (kind == OPERATION_CREATE || kind == OPERATION_MOVE) {
        state_add_field_names(&known);
        names_add(&known, "name");
    }
    if (kind == OPERATION_CREATE)
        names_add(&known, "sealed");
    request->context = self;
    if (!self || !api_start_operation(request, kind, &self->operation) ||
        !like_refuse_on_stream(&request->fields) ||
        !fields_check(&request->fields, &known, NULL, NULL) ||
        !state_read(&request->fields, &self->operation.given))
        return NULL;
    return &self->operation;
}

struct next api_stream_read(struct request *request)
{
    struct operation *operation = start(request, OPERATION_READ);
    return operation ? after_store(operation, show_stream) : FINISHED;
}

/* Any field of a state says that the stream is not to be sealed. */
static bool read_sealing(const struct fields *fields, struct operation *operation)
{
    const struct field *field = fields_find(fields, "sealed");
    const char *of_state =
        state_first_difference(&operation->given, &(struct state){0}, STATE_NUMBERS);
    bool sealed = false;

    if (field && !field_boolean(fields, field, &sealed))
        return false;
    if (sealed && of_state)
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, of_state,
                      "a sealed stream's states come from a secret that nobody chooses, so it "
                      "takes no %s",
                      of_state);
    if (field || of_state)
        operation->sealing = sealed ? SEALING_WANTED : SEALING_REFUSED;
    return true;
}

struct next api_stream_create(struct request *request)
{
    struct operation *operation = start(request, OPERATION_CREATE);
    rngd_gen *gen = NULL;

    if (!operation || !read_sealing(&request->fields, operation))
        return FINISHED;
    if (operation->sealing == SEALING_WANTED)
        return after_store(operation, show_stream);

    const rngd_engine *engine = operation->given.engine;
    if (engine && rngd_engine_flags(engine) & RNGD_ENGINE_OUTSIDE) {
        problem_describe(&request->problem, PROBLEM_INVALID_FIELD, "engine",
                         "%s has no state for a stream to keep; draw it from /v1/sample",
                         rngd_engine_name(engine));
        return FINISHED;
    }
    /* Fields too few to make a stream, such as an engine alone, may yet confirm one that exists. */
    if (state_make_generator(&operation->given, &gen, &request->problem))
        rngd_gen_format(gen, operation->origin);
    rngd_gen_free(gen);
    return after_store(operation, show_stream);
}

struct next api_stream_move(struct request *request)
{
    struct operation *operation = start(request, OPERATION_MOVE);

    if (operation && operation->given.given[STATE_POSITION])
        return after_store(operation, show_stream);
    if (operation)
        problem_describe(&request->problem, PROBLEM_INVALID_FIELD, "position",
                         "position is required: the number of words before the next value");
    return FINISHED;
}

struct next api_stream_reveal(struct request *request)
{
    struct operation *operation = start(request, OPERATION_REVEAL);
    return operation ? after_store(operation, show_stream) : FINISHED;
}

struct next api_stream_delete(struct request *request)
{
    struct operation *operation = start(request, OPERATION_DELETE);
    return operation ? after_store(operation, reply_empty) : FINISHED;
}

struct listing {
    struct operation operation;
    char after[STREAM_NAME_MAX], last[STREAM_NAME_MAX];
    uint64_t limit, seen;
    struct text body;
};

static void add_listed(void *context, const char *name, const struct stream_view *view)
{
    struct listing *listing = context;

    if (++listing->seen > listing->limit)
        return;
    text_add(&listing->body, listing->seen > 1 ? "," : "");
    add_stream(&listing->body, name, view);
    COPY_STRING(listing->last, name);
}

static struct next show_listing(struct request *request)
{
    struct listing *listing = request->context;

    if (listing->seen > listing->limit)
        text_printf(&listing->body, "],\"next\":\"%s\"}\n", listing->last);
    else
        text_add(&listing->body, "],\"next\":null}\n");
    return reply_bytes(request, MHD_HTTP_OK, "application/json",
                       (struct span){listing->body.at, listing->body.length});
}

bool api_read_page(struct fields *fields, uint64_t *limit, const struct field **after)
{
    static const struct names known = {2, {"limit", "after"}};
    const struct field *size = fields_find(fields, "limit"), *last = fields_find(fields, "after");

    *limit = PAGE_DEFAULT;
    *after = last && last->value.length ? last : NULL;
    if (!fields_check(fields, &known, NULL, NULL) ||
        (size && size->value.length && !field_unsigned(fields, size, limit)))
        return false;
    *limit = smaller(PAGE_MAX, *limit);
    return *limit > 0 ||
           refuse(fields->problem, PROBLEM_INVALID_FIELD, "limit", "limit must be 1 or more");
}

static bool read_page(struct fields *fields, struct listing *listing)
{
    struct text copy = TEXT_OVER(listing->after);
    struct span name = span_of("");
    const struct field *after;

    if (!api_read_page(fields, &listing->limit, &after) ||
        (after && !field_word(fields, after, &name)))
        return false;
    text_add_span(&copy, name);
    return strspn(listing->after, STREAM_NAME_CHARACTERS) == name.length ||
           refuse(fields->problem, PROBLEM_INVALID_FIELD, "after",
                  "after must be a stream's name, such as the previous page's \"next\"");
}

struct next api_stream_list(struct request *request)
{
    struct listing *listing = arena_zalloc(&request->arena, sizeof *listing, &request->problem);
    if (!listing || !read_page(&request->fields, listing))
        return FINISHED;

    size_t room = (listing->limit + 1) * STREAM_JSON_MAX;
    char *body = arena_alloc(&request->arena, room, &request->problem);
    if (!body)
        return FINISHED;
    listing->body = text_over(body, room);
    text_add(&listing->body, "{\"streams\":[");

    /* One more than fits shows whether there is a next page. */
    listing->operation = (struct operation){.kind = OPERATION_LIST,
                                            .name = listing->after,
                                            .prefix = request->caller.prefix,
                                            .limit = (int64_t)listing->limit + 1,
                                            .list_reader = add_listed,
                                            .list_context = listing};
    request->context = listing;
    return after_store(&listing->operation, show_listing);
}
