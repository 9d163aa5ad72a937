/* Draws: from the state in the request, or from a stream. They differ only in who plans them. */
#include <openssl/evp.h>

#include "api/api.h"
#include "base/metrics.h"
#include "codec/number/number_read.h"
#include "draw/generator_cache.h"
#include "draw/read_ahead.h"
#include "draw/spec.h"
#include "http/reply.h"
#include "http/values.h"

#define RETRY_KEY_BYTES_MAX 255

/* A Twister steps this far in about a millisecond. */
#define NEAR_POSITION (1 << 20)

struct sample {
    struct request *request;
    struct draw_spec spec;
    struct operation plan; /* a stateless draw uses only its count, start and next */
    char start[RNGD_STATE_MAX];
    rngd_draw *draw;
    struct read_ahead ahead;
    uint64_t cache_slot;
};

static void release(void *context)
{
    struct sample *sample = context;

    read_ahead_stop(&sample->ahead);
    rngd_draw_free(sample->draw);
    rngd_gen_free(sample->plan.start);
    rngd_gen_free(sample->plan.next);
    rngd_sampler_free(sample->spec.sampler);
}

static struct sample *new_sample(struct request *request)
{
    struct sample *sample = arena_zalloc(&request->arena, sizeof *sample, &request->problem);

    if (sample) {
        sample->request = request;
        request->context = sample;
        request->release = release;
    }
    return sample;
}

/* `known` holds the names of the route's other fields. */
static bool read_spec(struct sample *sample, struct span distribution, const struct names *known)
{
    struct request *request = sample->request;

    return spec_read(&request->fields, distribution, known, request->headers.accept,
                     request->service->options->max_count, &sample->spec);
}

static bool generate(void *context, void *out, size_t count)
{
    struct sample *sample = context;

    if (!read_ahead_take(&sample->ahead, out, count))
        return false;
    metrics_add(METRIC_SAMPLE_VALUES, (int64_t)count);
    if (sample->ahead.left == 0)
        generator_cache_keep(sample->cache_slot, sample->plan.start);
    return true;
}

static void add_state_member(struct text *out, const char *opening, const char *state)
{
    if (!state[0])
        return;
    text_add(out, opening);
    state_add_json(out, state);
    text_add(out, "},");
}

static struct next send_values(struct request *request)
{
    struct sample *sample = request->context;
    const struct draw_spec *spec = &sample->spec;
    char next[RNGD_STATE_MAX] = "", buffer[JSON_MEMBERS_MAX], axes[RNGD_SHAPE_TEXT_MAX];
    struct text members = TEXT_OVER(buffer);
    rngd_dtype dtype = rngd_sampler_dtype(spec->sampler, sample->plan.start);

    if (sample->plan.next && sample->start[0])
        rngd_gen_format(sample->plan.next, next);
    if (spec->format == FORMAT_JSON) {
        spec_add_json(spec, &members);
        text_add(&members, "\"dtype\":\"");
        text_add(&members, rngd_dtype_name(dtype));
        text_add(&members, "\",\"shape\":[");
        text_add(&members, rngd_shape_format(&spec->shape, axes));
        text_add(&members, "],");
        add_state_member(&members, "\"state\":{", sample->start);
        add_state_member(&members, "\"next\":{", next);
    }

    reply_values(request, &(struct values){
                              .format = spec->format,
                              .dtype = dtype,
                              .shape = spec->shape,
                              .quoted = rngd_sampler_is_wide(spec->sampler, sample->plan.start),
                              .json_members = {members.at, members.length},
                              .source = generate,
                              .context = sample,
                          });
    if (sample->start[0])
        reply_header(request, "Rngd-State", sample->start);
    if (next[0])
        reply_header(request, "Rngd-Next", next);
    if (sample->plan.name)
        api_add_etag(request, &sample->plan);
    if (sample->plan.replayed)
        reply_header(request, "Idempotent-Replayed", "true");
    return FINISHED;
}

static struct next prepare_slowly(struct request *request)
{
    struct sample *sample = request->context;

    metrics_add(METRIC_SLOW_SETUPS, 1);
    if (!problem_check(&request->problem, rngd_draw_prepare(sample->draw), NULL))
        return FINISHED;
    generator_cache_keep(sample->cache_slot, sample->plan.start);
    return send_values(request);
}

/* Takes all that the planned draw will need from the budget, while it can still be refused. */
static bool admit(struct operation *plan)
{
    struct sample *sample = CONTAINER_OF(plan, struct sample, plan);
    struct request *request = sample->request;
    rngd_error *error = NULL;

    rngd_status status =
        rngd_draw_new(&sample->draw, plan->start, sample->spec.sampler, plan->count, &error);
    return problem_check(&request->problem, status, &error) &&
           arena_charge(&request->arena, rngd_draw_memory(sample->draw), &request->problem) &&
           arena_reserve(&request->arena, reply_values_memory(&sample->spec.shape),
                         &request->problem);
}

static enum job_kind kind_of_set_up(const struct sample *sample)
{
    const rngd_gen *gen = sample->plan.start;
    enum job_kind kind = job_kind_for_bytes(rngd_draw_memory(sample->draw));
    bool jumps = rngd_engine_flags(rngd_gen_engine(gen)) & RNGD_ENGINE_SLOW_JUMP &&
                 (rngd_gen_position(gen) > NEAR_POSITION || rngd_gen_subsequence(gen) > 0);

    return kind == JOB_SHORT && jumps ? JOB_JUMP : kind;
}

static struct next draw_as_planned(struct request *request)
{
    struct sample *sample = request->context;
    rngd_gen *gen = sample->plan.start;

    if (!(rngd_engine_flags(rngd_gen_engine(gen)) & RNGD_ENGINE_OUTSIDE))
        rngd_gen_format(gen, sample->start);
    sample->ahead =
        (struct read_ahead){.arena = &request->arena,
                            .on_this_loop = &request->connection->set->count,
                            .most_threads = (unsigned)request->service->options->threads - 1,
                            .draw = sample->draw,
                            .left = sample->plan.count,
                            .size = rngd_dtype_size(rngd_sampler_dtype(sample->spec.sampler, gen))};
    sample->cache_slot =
        generator_cache_slot(gen, request->client, sample->plan.name ? sample->plan.name : "");
    generator_cache_recall(sample->cache_slot, gen);
    return rngd_draw_is_slow(sample->draw) ? in_background(kind_of_set_up(sample), prepare_slowly)
                                           : send_values(request);
}

struct next api_sample(struct request *request)
{
    const struct fields *fields = &request->fields;
    const struct field *skip_field = fields_find(fields, "skip");
    struct sample *sample = new_sample(request);
    struct names known;
    struct state state;
    uint64_t skip = 0;
    rngd_gen *gen = NULL;
    rngd_error *error = NULL;

    known.count = 0;
    state_add_field_names(&known);
    names_add(&known, "skip");
    if (!sample || !read_spec(sample, request->names[0], &known) || !state_read(fields, &state) ||
        (skip_field && !field_unsigned(fields, skip_field, &skip)) ||
        !state_make_generator(&state, &gen, &request->problem))
        return FINISHED;

    struct operation *plan = &sample->plan;
    plan->count = rngd_shape_count(&sample->spec.shape);
    rngd_status status =
        rngd_plan(gen, sample->spec.sampler, skip, plan->count, &plan->start, &plan->next, &error);
    rngd_gen_free(gen);
    if (problem_check(&request->problem, status, &error) && admit(plan))
        return draw_as_planned(request);
    spec_blame(&sample->spec, &request->problem);
    return FINISHED;
}

static bool refuse_state_fields(const struct fields *fields)
{
    struct names names;

    names.count = 0;
    state_add_field_names(&names);
    names_add(&names, "skip");
    for (size_t i = 0; i < names.count; i++)
        if (fields_find(fields, names.at[i]))
            return refuse(
                fields->problem, PROBLEM_UNKNOWN_FIELD, names.at[i],
                "a stream keeps its own state, so a draw from it takes no %s; PUT creates "
                "a stream, PATCH moves it, and /v1/sample draws from any state",
                names.at[i]);
    return true;
}

static bool read_key_lifetime(struct request *request, int64_t *seconds)
{
    const char *header = request->headers.key_lifetime;
    uint64_t asked = RETRY_KEY_SECONDS;

    if (header && (read_unsigned(span_trim(span_of(header)), &asked) || asked == 0 ||
                   asked > RETRY_KEY_SECONDS))
        return refuse(&request->problem, PROBLEM_MALFORMED_REQUEST, "Rngd-Key-Lifetime",
                      "Rngd-Key-Lifetime is a number of seconds from 1 to %d; got \"%.*s\"",
                      RETRY_KEY_SECONDS, quoted_length(strlen(header)), header);
    *seconds = (int64_t)asked;
    return true;
}

/* The store keeps a hash, so a key may hold any bytes. */
static bool read_retry_key(struct request *request, struct sample *sample)
{
    unsigned char digest[EVP_MAX_MD_SIZE];

    if (!request->headers.idempotency_key)
        return true;
    if (!read_key_lifetime(request, &sample->plan.retry_key_seconds))
        return false;

    struct span key = span_trim(span_of(request->headers.idempotency_key));
    if (key.length == 0 || key.length > RETRY_KEY_BYTES_MAX)
        return refuse(&request->problem, PROBLEM_MALFORMED_REQUEST, "Idempotency-Key",
                      "an Idempotency-Key has 1 to 255 bytes, not %zu", key.length);
    if (!EVP_Digest(key.at, key.length, digest, NULL, EVP_sha256(), NULL) ||
        !spec_fingerprint(&sample->spec, sample->plan.fingerprint))
        return refuse_no_memory(&request->problem);
    text_hex(sample->plan.retry_key, digest, DIGEST_MAX / 2);
    return true;
}

struct next api_stream_sample(struct request *request)
{
    static const struct names no_others;
    struct sample *sample = new_sample(request);

    if (!sample || !api_start_operation(request, OPERATION_DRAW, &sample->plan) ||
        !refuse_state_fields(&request->fields) || !read_spec(sample, request->names[1], &no_others))
        return FINISHED;

    sample->plan.sampler = sample->spec.sampler;
    sample->plan.count = rngd_shape_count(&sample->spec.shape);
    sample->plan.admit = admit;
    return read_retry_key(request, sample) ? after_store(&sample->plan, draw_as_planned) : FINISHED;
}
