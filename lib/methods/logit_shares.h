/* The categorical law's shares from logits. It is on vectors, as each value may have its own. */
#ifndef RNGD_LOGIT_SHARES_H
#define RNGD_LOGIT_SHARES_H

#include <math.h>
#include <string.h>

#include "math/exp.h"

/* Weights are summed in this many interleaved parts, whatever the number of lanes. */
enum {
    LOGIT_PARTS = 16
};

/* The next LOGIT_PARTS logits. Past the last they are -infinity, in `spare`. */
SIMD_INLINE const double *logits_at(const double *logits, size_t first, size_t count, double *spare)
{
    if (first + LOGIT_PARTS <= count)
        return logits + first;
    for (size_t j = 0; j < LOGIT_PARTS; j++)
        spare[j] = first + j < count ? logits[first + j] : -INFINITY;
    return spare;
}

SIMD_INLINE double greatest_logit(const double *logits, size_t count)
{
    double spare[LOGIT_PARTS], greatest = -INFINITY;
    vf64 most = f64_splat(-INFINITY);

    for (size_t first = 0; first < count; first += LOGIT_PARTS) {
        const double *part = logits_at(logits, first, count, spare);
        for (size_t j = 0; j < LOGIT_PARTS; j += LANES64)
            most = f64_max(f64_load(part + j), most);
    }
    EACH_LANE (lane, LANES64)
        greatest = most[lane] > greatest ? most[lane] : greatest;
    return greatest;
}

/* Stores the bits of each e^(logit - greatest), and gives their sum. Each part is Kahan's sum. */
SIMD_INLINE double weigh_logits(uint64_t *weights, const double *logits, size_t count,
                                double greatest)
{
    double totals[LOGIT_PARTS] = {0}, excesses[LOGIT_PARTS] = {0}, spare[LOGIT_PARTS];

    for (size_t first = 0; first < count; first += LOGIT_PARTS) {
        const double *part = logits_at(logits, first, count, spare);
        uint64_t tail[LOGIT_PARTS], *out = part == spare ? tail : weights + first;

        for (size_t j = 0; j < LOGIT_PARTS && first + j < count; j += LANES64) {
            vf64 weight = sampler_exp_anywhere(f64_load(part + j) - greatest);
            vf64 total = f64_load(totals + j), term = weight - f64_load(excesses + j),
                 sum = total + term;
            vi64 is_there = (vi64)(u64_lane_numbers() + (first + j) < count);

            f64_store(excesses + j, (sum - total) - term);
            f64_store(totals + j, f64_select(is_there, sum, total));
            u64_store(out + j, (vu64)weight);
        }
        for (size_t j = 0; out == tail && first + j < count; j++)
            weights[first + j] = tail[j];
    }

    double total = 0;
    for (size_t j = 0; j < LOGIT_PARTS; j++)
        total += totals[j];
    return total;
}

/* As share_out(), but each share is only rounded down. */
SIMD_INLINE size_t share_out_logits(uint64_t *shares, const double *logits, size_t count)
{
    const double greatest = greatest_logit(logits, count);
    const double scale = 0x1p64 / weigh_logits(shares, logits, count, greatest);
    size_t heaviest = 0;
    uint64_t given = 0;

    while (logits[heaviest] != greatest)
        heaviest++;
    shares[heaviest] = 0;
    for (size_t k = 0; k < count; k++) {
        double weight;
        memcpy(&weight, shares + k, sizeof weight);
        shares[k] = (uint64_t)(weight * scale);
        given += shares[k];
    }
    shares[heaviest] = 0 - given;
    return heaviest;
}

#endif
