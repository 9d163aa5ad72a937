/* What a draw asks for, whichever state it is then drawn from. */
#ifndef RNGD_ORDER_H
#define RNGD_ORDER_H

#include "codec/field_value.h"
#include "codec/format.h"
#include "http/request.h"

#define PARAMS_MAX 8

struct order {
    const rngd_distribution *distribution;
    rngd_sampler *sampler; /* finished; the caller frees it, even after a problem */
    rngd_dtype dtype;      /* as asked for, or else the distribution's first */
    struct shape shape;
    const char *size_field; /* "shape" if that was given, else "count" */
    enum format format;
    struct numbers params[PARAMS_MAX]; /* those given, in the descriptor's order */
};

/* The distribution's parameters; NULL past the last. */
static inline const rngd_param *order_param(const struct order *order, size_t index)
{
    return index < PARAMS_MAX ? rngd_distribution_param_at(order->distribution, index) : NULL;
}

/* The order starts zeroed. `known` holds the names of the route's other fields. */
bool order_read(struct request *request, struct span distribution, const struct names *known,
                struct order *order);

/* The library knows only "count". This blames "shape" instead if that was given. Returns false. */
bool order_blame(const struct order *order, struct problem *problem);

/* Adds "distribution", "method" and "params" as JSON members, each followed by a comma. */
void order_add_json(const struct order *order, struct text *out);

/* Equal for two orders that give the same values, however they were spelt and in any format. */
bool order_fingerprint(const struct order *order, char digest[DIGEST_MAX]);

/* Refuses a result with more values than --max-count. */
bool check_value_count(struct request *request, const struct shape *shape, const char *param);

#endif
