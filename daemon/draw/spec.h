/* What a draw asks for, whichever state it is then drawn from. */
#ifndef RNGD_SPEC_H
#define RNGD_SPEC_H

#include "codec/in/field_value.h"
#include "codec/out/encoder.h"
#include "draw/state.h"

#define PARAMS_MAX 8

/* 128 bits in hex, and a terminator. */
#define DIGEST_MAX 33

/* The ids' subsequences, in the request's arena. They are NULL if there is no such field. */
struct ids {
    const uint64_t *subsequences;
    size_t count;
    struct span shown; /* for show_ids, their texts, each followed by a NUL; else NULL */
};

struct draw_spec {
    const rngd_distribution *distribution;
    rngd_sampler *sampler; /* the caller frees it, even after a problem */
    const rngd_like *like; /* NULL if not given */
    rngd_dtype dtype;      /* as asked for, or else the distribution's first */
    rngd_shape asked;      /* by count or shape. Its rank is 0 if neither was given */
    rngd_shape shape;      /* once finished, the reply's */
    struct ids ids;
    bool is_part; /* it has ids or a slice, so `shape` is not all that is drawn from one state */
    rngd_part part;
    bool is_dropped[RNGD_AXES_MAX]; /* the part's axes that the reply lacks */
    const char *size_field;         /* "shape" if that was given, else "count" */
    enum format format;
    bool was_interrupted; /* spec_finish() failed only for that reason, and may be called again */
    struct numbers params[PARAMS_MAX]; /* those given, in the descriptor's order */
};

/* The distribution's parameters; NULL past the last. */
static inline const rngd_param *spec_param(const struct draw_spec *spec, size_t index)
{
    return index < PARAMS_MAX ? rngd_distribution_param_at(spec->distribution, index) : NULL;
}

static inline bool spec_gives_vectors(const struct draw_spec *spec)
{
    return rngd_distribution_flags(spec->distribution) & RNGD_DISTRIBUTION_VECTORS;
}

/* The spec starts zeroed. `known` holds the names of the route's other fields. */
bool spec_read(struct fields *fields, struct span distribution, const struct names *known,
               const char *accept, struct draw_spec *spec);

/* Then this checks it as a whole, which may be slow: see rngd_sampler_memory(). */
bool spec_finish(const struct fields *fields, uint64_t max_count, struct draw_spec *spec);

/* Steps of those two. The second narrows `shape` to that of any slice. */
bool spec_read_ids(const struct fields *fields, struct draw_spec *spec);
bool spec_choose_part(const struct fields *fields, struct draw_spec *spec);

/* Under show_ids, those of a finished spec that its slice keeps. */
struct row_labels spec_shown_ids(const struct draw_spec *spec);

/* The library knows only "count". This blames "shape" instead if that was given. Returns false. */
bool spec_blame(const struct draw_spec *spec, struct problem *problem);

/* Adds "distribution", "method" and "params" as JSON members, each followed by a comma. */
void spec_add_json(const struct draw_spec *spec, struct text *out);

/* Equal for two specs that give the same values, however they were spelt and in any format. */
bool spec_fingerprint(const struct draw_spec *spec, char digest[DIGEST_MAX]);

/* Refuses a result with more values than --max-count. */
bool check_value_count(const rngd_shape *shape, uint64_t limit, const char *param,
                       struct problem *problem);

#endif
