#include "draw/state.h"

#include <stdlib.h>

#include "base/entropy.h"
#include "codec/in/field_value.h"
#include "codec/number/number_write.h"
#include "draw/like_fields.h"

/* MRG32k3a refuses a few seeds in 2^32, so a random one gets another try. */
#define SEED_TRIES 4

const struct state_field state_fields[STATE_NUMBERS] = {
    [STATE_SEED] = {"seed", "Chooses the sequence. Most engines pick and report one if left out"},
    [STATE_SUBSEQUENCE] = {"subsequence", "An independent sequence under the same seed"},
    [STATE_DIMENSIONS] = {"dimensions", "Coordinates in a point, for Sobol engines"},
    [STATE_POSITION] = {"position", "Words already used"},
    [STATE_SPARE32] = {"spare32", "Position of a float32 Box-Muller pair with a value still owed"},
    [STATE_SPARE64] = {"spare64", "Position of a float64 Box-Muller pair with a value still owed"},
    [STATE_SPAWNED] = {"spawned", "Children that Python has spawned. It changes no value"},
};

void state_add_field_names(struct names *names)
{
    names_add(names, "engine");
    for (size_t i = 0; i < STATE_NUMBERS; i++)
        names_add(names, state_fields[i].name);
}

bool state_read(const struct fields *fields, struct state *state)
{
    const struct field *field = fields_find(fields, "engine");

    *state = (struct state){0};
    if (!like_read(fields, &state->like))
        return false;
    if (field) {
        struct names engines = {0};
        size_t index;
        while (rngd_engine_at(engines.count))
            names_add(&engines, rngd_engine_name(rngd_engine_at(engines.count)));
        if (!field_choice(fields, field, &engines, &index))
            return false;
        state->engine = rngd_engine_at(index);
    }
    for (size_t i = 0; i < STATE_NUMBERS; i++) {
        field = fields_find(fields, state_fields[i].name);
        state->given[i] = field != NULL;
        if (field &&
            !(state->like && i == STATE_SEED ? like_read_seed(fields, field, &state->like_seed)
                                             : field_unsigned(fields, field, &state->numbers[i])))
            return false;
    }
    return true;
}

struct state state_of(const rngd_gen *gen)
{
    struct state state = {
        .engine = rngd_gen_engine(gen),
        .given = {true, true, rngd_gen_dimensions(gen) > 0, true},
        .numbers = {rngd_gen_seed(gen), rngd_gen_subsequence(gen), rngd_gen_dimensions(gen),
                    rngd_gen_position(gen)},
    };

    state.given[STATE_SPARE32] = rngd_gen_spare(gen, RNGD_FLOAT32, &state.numbers[STATE_SPARE32]);
    state.given[STATE_SPARE64] = rngd_gen_spare(gen, RNGD_FLOAT64, &state.numbers[STATE_SPARE64]);
    state.given[STATE_SPAWNED] = true;
    state.numbers[STATE_SPAWNED] = rngd_gen_spawned(gen);
    return state;
}

const char *state_first_difference(const struct state *part, const struct state *whole,
                                   enum state_number end)
{
    if (part->engine && part->engine != whole->engine)
        return "engine";
    for (size_t i = 0; i < end; i++)
        if (part->given[i] && (!whole->given[i] || part->numbers[i] != whole->numbers[i]))
            return state_fields[i].name;
    return NULL;
}

static bool parse(const struct state *state, rngd_gen **gen, struct problem *problem)
{
    char string[2 * RNGD_STATE_MAX + NUMBER_ROOM];
    char *at = stpcpy(stpcpy(string, "engine="), rngd_engine_name(state->engine));
    rngd_error *error = NULL;

    for (size_t i = 0; i < STATE_NUMBERS; i++) {
        if (state->given[i] && !(i == STATE_SEED && state->like_seed)) {
            at = stpcpy(stpcpy(stpcpy(at, "&"), state_fields[i].name), "=");
            at = write_unsigned(at, state->numbers[i]);
        }
    }
    *at = '\0';
    if (state->like)
        stpcpy(stpcpy(at, "&like="), rngd_like_name(state->like));

    char *seeded = NULL;
    if (state->like_seed && asprintf(&seeded, "%s&seed=%s", string, state->like_seed) < 0)
        return refuse_no_memory(problem);

    rngd_status status = rngd_gen_parse(gen, seeded ? seeded : string, &error);
    free(seeded);
    return problem_check(problem, status, &error);
}

bool state_make_generator(const struct state *state, rngd_gen **gen, struct problem *problem)
{
    struct state whole = *state;

    if (!whole.engine)
        whole.engine = whole.like ? rngd_like_engine(whole.like) : rngd_engine_at(0);

    unsigned flags = rngd_engine_flags(whole.engine);
    if (flags & RNGD_ENGINE_OUTSIDE)
        return parse(&whole, gen, problem) &&
               problem_check(problem, rngd_gen_set_source(*gen, entropy_words, NULL), NULL);
    /* An engine at odds with `like` is the library's to refuse, whatever seed it would need. */
    if (whole.given[STATE_SEED] || !(flags & RNGD_ENGINE_SEEDED) ||
        (whole.like && whole.engine != rngd_like_engine(whole.like)))
        return parse(&whole, gen, problem);
    if (flags & RNGD_ENGINE_SHORT_SEED && whole.like)
        return refuse(problem, PROBLEM_INVALID_FIELD, "seed",
                      "like %s needs a seed, which must be %s", rngd_like_name(whole.like),
                      rngd_like_seeds(whole.like));
    if (flags & RNGD_ENGINE_SHORT_SEED)
        return refuse(problem, PROBLEM_INVALID_FIELD, "seed",
                      "%s keeps only 32 bits of a seed, so random ones would soon repeat; give a "
                      "seed",
                      rngd_engine_name(whole.engine));

    whole.given[STATE_SEED] = true;
    for (int tries = 1;; tries++) {
        if (!entropy_seed(&whole.numbers[STATE_SEED]))
            return refuse(problem, PROBLEM_INTERNAL, NULL, "OpenSSL could not supply a seed");
        if (parse(&whole, gen, problem)) {
            problem->code = PROBLEM_NONE;
            return true;
        }
        if (tries == SEED_TRIES || strcmp(problem->param, "seed") != 0)
            return false;
    }
}

void state_add_json(struct text *out, const char *state)
{
    struct span rest = span_of(state), value, name;

    while (span_split(&rest, '&', &value) && span_split(&value, '=', &name) && value.at) {
        /* JavaScript would round the 64-bit fields. */
        bool quoted = !span_is(name, "dimensions");
        if (name.at != state)
            text_add(out, ",");
        text_add(out, "\"");
        text_add_span(out, name);
        text_add(out, "\":");
        if (quoted)
            text_add(out, "\"");
        text_add_span(out, value);
        if (quoted)
            text_add(out, "\"");
    }
}
