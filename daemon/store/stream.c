#include "store/stream.h"

#include <inttypes.h>

#include "base/entropy.h"
#include "store/db/tables.h"

bool tag_source_init(struct tag_source *source)
{
    uint64_t random;

    if (!entropy_seed(&random))
        return false;
    text_hex(source->prefix, (const unsigned char *)&random, sizeof random);
    source->counter = 0;
    return true;
}

void tag_source_next(struct tag_source *source, char tag[TAG_MAX])
{
    struct text text = text_over(tag, TAG_MAX);
    text_printf(&text, "%s%" PRIx64, source->prefix, source->counter++);
}

static void move_to(const struct transaction *transaction, struct stream *stream, const char *state)
{
    COPY_STRING(stream->state, state);
    tag_source_next(transaction->tags, stream->tag);
    stream->dirty = true;
}

static bool parse_stored(const char *state, rngd_gen **gen, struct operation *operation)
{
    rngd_status status = rngd_gen_parse(gen, state, NULL);

    if (status == RNGD_OK || status == RNGD_ENOMEM)
        return problem_check(operation->problem, status, NULL);
    return refuse(operation->problem, PROBLEM_INTERNAL, NULL,
                  "stream \"%s\" holds a state that this release cannot read: %s", operation->name,
                  state);
}

static bool read_stored(const char *string, struct state *state, struct operation *operation)
{
    rngd_gen *gen;

    if (!parse_stored(string, &gen, operation))
        return false;
    *state = state_of(gen);
    rngd_gen_free(gen);
    return true;
}

/* Whether a header's list names the stream as it is. Only If-None-Match heeds a weak tag. */
static bool is_listed(const struct stream *stream, const char *header, bool weak_counts)
{
    struct span rest = span_of(header), tag;

    while (stream->exists && span_split(&rest, ',', &tag)) {
        tag = span_trim(tag);
        if (weak_counts && span_starts_with(tag, "W/"))
            tag = (struct span){tag.at + 2, tag.length - 2};
        /* A shell often eats the quotes. */
        if (tag.length >= 2 && tag.at[0] == '"' && tag.at[tag.length - 1] == '"')
            tag = (struct span){tag.at + 1, tag.length - 2};
        if (span_is(tag, stream->tag) || span_is(tag, "*"))
            return true;
    }
    return false;
}

static bool is_unwanted(const struct stream *stream, const struct operation *operation)
{
    return operation->if_none_match && is_listed(stream, operation->if_none_match, true);
}

static bool check_precondition(const struct stream *stream, struct operation *operation)
{
    if (operation->if_match && !is_listed(stream, operation->if_match, false))
        return refuse(operation->problem, PROBLEM_PRECONDITION_FAILED, NULL,
                      "stream \"%s\" no longer has the ETag in If-Match; read it again",
                      operation->name);
    return !is_unwanted(stream, operation) ||
           refuse(operation->problem, PROBLEM_PRECONDITION_FAILED, NULL,
                  "stream \"%s\" exists, and matches If-None-Match", operation->name);
}

static bool confirm_origin(const struct stream *stream, struct operation *operation)
{
    struct state origin;

    if (!read_stored(stream->origin, &origin, operation))
        return false;

    const char *field = state_first_difference(&operation->given, &origin, STATE_NUMBERS);
    if (field)
        return refuse(operation->problem, PROBLEM_STREAM_EXISTS, field,
                      "stream \"%s\" was created with another %s (%s); delete it or use another "
                      "name, or PATCH it to move it",
                      operation->name, field, stream->origin);
    operation->problem->code = PROBLEM_NONE;
    return true;
}

static bool create(const struct transaction *transaction, struct stream *stream,
                   struct operation *operation)
{
    struct account *account = stream->account;

    if (!check_precondition(stream, operation))
        return false;
    if (stream->exists)
        return confirm_origin(stream, operation);
    if (!operation->state[0])
        return false;
    if ((uint64_t)(account->streams + account->new_streams) >= transaction->limits.streams)
        return refuse(operation->problem, PROBLEM_TOO_MANY_STREAMS, NULL,
                      "a client may keep %" PRIu64 " streams (--max-streams); delete one first",
                      transaction->limits.streams);

    account->new_streams++;
    stream->exists = operation->created = true;
    COPY_STRING(stream->origin, operation->state);
    move_to(transaction, stream, operation->state);
    COPY_STRING(stream->era, stream->tag);
    return true;
}

void forget_era(struct db *db, struct account *account, const char *era)
{
    db_query(db, SQL_FORGET_RETRIES, DB_PARAMETERS(account->client, era), db_count_rows,
             &account->forgotten_retries);
    db_run(db, SQL_NOTE_FORGOTTEN, DB_PARAMETERS(account->client, era));
}

static void forget_retries(const struct transaction *transaction, struct stream *stream)
{
    forget_era(transaction->db, stream->account, stream->era);
    COPY_STRING(stream->era, stream->tag);
    for (size_t i = 0; i < stream->count; i++)
        stream->operations[i]->retry = (struct retry){0};
}

static bool move(const struct transaction *transaction, struct stream *stream,
                 struct operation *operation)
{
    struct state state;
    rngd_gen *gen;

    if (!check_precondition(stream, operation) || !read_stored(stream->state, &state, operation))
        return false;

    const char *field = state_first_difference(&operation->given, &state, STATE_POSITION);
    if (field)
        return refuse(operation->problem, PROBLEM_OTHER_SEQUENCE, field,
                      "stream \"%s\" has another %s (%s); PATCH only moves it along its sequence",
                      operation->name, field, stream->state);

    for (size_t i = STATE_POSITION; i < STATE_NUMBERS; i++) {
        state.given[i] = operation->given.given[i];
        state.numbers[i] = operation->given.numbers[i];
    }
    if (!state_make_generator(&state, &gen, operation->problem))
        return false;
    rngd_gen_format(gen, operation->state);
    rngd_gen_free(gen);
    move_to(transaction, stream, operation->state);
    forget_retries(transaction, stream);
    return true;
}

static bool delete_stream(const struct transaction *transaction, struct stream *stream,
                          struct operation *operation)
{
    if (!check_precondition(stream, operation))
        return false;
    stream->exists = stream->damaged = false;
    stream->dirty = true;
    stream->account->new_streams--;
    forget_retries(transaction, stream);
    return true;
}

static bool plan_from(const char *state, struct operation *operation)
{
    rngd_error *error = NULL;
    rngd_gen *gen;

    if (!parse_stored(state, &gen, operation))
        return false;

    rngd_status status = rngd_plan(gen, operation->sampler, 0, operation->count, &operation->start,
                                   &operation->next, &error);
    rngd_gen_free(gen);
    if (!problem_check(operation->problem, status, &error)) {
        if (status == RNGD_EEND)
            operation->problem->code = PROBLEM_STREAM_EXHAUSTED;
        if (status == RNGD_EEND && operation->is_reservation)
            problem_describe(operation->problem, PROBLEM_STREAM_EXHAUSTED, "words",
                             "stream \"%s\" has fewer than %" PRIu64
                             " words left; reserve fewer, or use another stream",
                             operation->name, operation->count);
        return false;
    }
    if (!operation->next)
        return refuse(
            operation->problem, PROBLEM_INVALID_FIELD, "method",
            "this method takes a varying number of words, so a stream cannot know where to "
            "go on; draw it from /v1/sample");
    return !operation->admit || operation->admit(operation);
}

static bool replay(struct stream *stream, struct operation *operation)
{
    if (strcmp(operation->retry.fingerprint, operation->fingerprint) != 0)
        return refuse(operation->problem, PROBLEM_RETRY_KEY_REUSED, NULL,
                      "this Idempotency-Key was used on stream \"%s\" with other fields; repeat "
                      "those, or use a new key",
                      operation->name);

    /* The first commit may have gone unacknowledged. Writing again makes this one wait for it. */
    stream->dirty = operation->replayed = true;
    return plan_from(operation->retry.start, operation);
}

static void remember_retry(const struct transaction *transaction, struct stream *stream,
                           struct operation *operation)
{
    /* `now` was rounded down, and a key must never expire early. */
    struct retry retry = {.stored = true,
                          .expires = transaction->now + operation->retry_key_seconds + 1};

    COPY_STRING(retry.fingerprint, operation->fingerprint);
    COPY_STRING(retry.start, stream->state);
    table_save(transaction->db, &retries_table,
               DB_PARAMETERS(operation->client, stream->era, operation->retry_key,
                             retry.fingerprint, retry.start, db_digits(retry.expires).text));
    stream->account->new_retries += !operation->retry.stored;

    /* A retry may be in the same batch as its first try. */
    for (size_t i = 0; i < stream->count; i++)
        if (strcmp(stream->operations[i]->retry_key, operation->retry_key) == 0)
            stream->operations[i]->retry = retry;
}

static bool draw(const struct transaction *transaction, struct stream *stream,
                 struct operation *operation)
{
    const struct account *account = stream->account;
    char next[RNGD_STATE_MAX];

    if (operation->retry.damaged)
        return refuse(operation->problem, PROBLEM_STORE_DAMAGED, NULL,
                      "what the store holds for this Idempotency-Key fails its checksum, so that "
                      "draw cannot be repeated; use a new key");
    /* Before If-Match, which the first try has itself made stale. */
    if (operation->retry.stored && operation->retry.expires > transaction->now)
        return replay(stream, operation);
    if (!check_precondition(stream, operation) || !plan_from(stream->state, operation))
        return false;

    if (operation->retry_key[0]) {
        if (!operation->retry.stored &&
            (uint64_t)(account->retries + account->new_retries) >= transaction->limits.retry_keys)
            return refuse(operation->problem, PROBLEM_TOO_MANY_RETRY_KEYS, NULL,
                          "a client may hold %" PRIu64 " retry keys (--max-retry-keys), each for "
                          "24 hours; wait, or PATCH a stream to forget its keys. The header "
                          "Rngd-Key-Lifetime asks for fewer seconds",
                          transaction->limits.retry_keys);
        remember_retry(transaction, stream, operation);
    }
    rngd_gen_format(operation->next, next);
    if (strcmp(next, stream->state) != 0)
        move_to(transaction, stream, next);
    return true;
}

bool refuse_damaged_stream(const char *name, struct problem *problem)
{
    return refuse(problem, PROBLEM_STORE_DAMAGED, NULL,
                  "stream \"%s\" fails its checksum, and might repeat values; restore a backup, or "
                  "DELETE it and create it again at a position that you know to be unused",
                  name);
}

static bool apply(const struct transaction *transaction, struct stream *stream,
                  struct operation *operation)
{
    if (stream->damaged && operation->kind != OPERATION_DELETE)
        return refuse_damaged_stream(operation->name, operation->problem);
    if (operation->kind == OPERATION_CREATE)
        return create(transaction, stream, operation);
    if (!stream->exists)
        return refuse(operation->problem, PROBLEM_NO_SUCH_STREAM, NULL,
                      "there is no stream \"%s\"; create it with PUT /v1/streams/%s",
                      operation->name, operation->name);
    if (operation->kind == OPERATION_MOVE)
        return move(transaction, stream, operation);
    if (operation->kind == OPERATION_DELETE)
        return delete_stream(transaction, stream, operation);
    if (operation->kind == OPERATION_DRAW)
        return draw(transaction, stream, operation);
    operation->unchanged = is_unwanted(stream, operation);
    return true;
}

void stream_apply(const struct transaction *transaction, struct stream *stream)
{
    const struct operation *first = stream->operations[0];

    for (size_t i = 0; i < stream->count; i++) {
        struct operation *operation = stream->operations[i];
        if (apply(transaction, stream, operation)) {
            COPY_STRING(operation->state, stream->state);
            COPY_STRING(operation->tag, stream->tag);
        }
    }
    if (stream->dirty && stream->exists)
        table_save(transaction->db, &streams_table,
                   DB_PARAMETERS(first->client, first->name, stream->origin, stream->state,
                                 stream->tag, stream->era));
    else if (stream->dirty)
        db_run(transaction->db, SQL_DELETE_STREAM, DB_PARAMETERS(first->client, first->name));
}
