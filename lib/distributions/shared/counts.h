/*
 * The binomial distribution, and Poisson's as its limit: p goes to 0, and n p to lambda. A small
 * mean is inverted, and a larger one goes by Hoermann's transformed rejection.
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_COUNTS_H
#define RNGD_DISTRIBUTIONS_SHARED_COUNTS_H

#include "distributions/shared/count_hat.h"
#include "distributions/shared/count_inversion.h"
#include "distributions/shared/side.h"
#include "math/exp.h"

enum count_family {
    COUNT_BINOMIAL,
    COUNT_POISSON
};

/* The rarer outcome is counted, so p <= 1/2. Poisson's distribution has only its mean. */
struct count_setup {
    enum count_family family;
    vf64 mean;
    vi64 n;
    vi64 flipped; /* failures are being counted */
    vf64 real_n, p;
};

LAW struct count_setup binomial_setup_of(vi64 n, vf64 p)
{
    vi64 flipped = (vi64)(p > 0.5);
    vf64 real_n = f64_from_u64((vu64)n), rarer = f64_select(flipped, 1 - p, p);

    return (struct count_setup){COUNT_BINOMIAL, real_n * rarer, n, flipped, real_n, rarer};
}

LAW struct count_setup poisson_setup_of(vf64 lambda)
{
    return (struct count_setup){.family = COUNT_POISSON, .mean = lambda};
}

/* k, or n - k where flipped. It wraps, since a lane that will be overwritten may hold any k. */
SIMD_INLINE vi64 count_successes(const struct count_setup *setup, vu64 k)
{
    vu64 flipped = (vu64)setup->flipped;
    return (vi64)((k ^ flipped) - flipped + ((vu64)setup->n & flipped));
}

/* ---- Inversion */

SIMD_INLINE vi64 count_suits_inversion(const struct count_setup *setup)
{
    return (vi64)(setup->mean < INVERSION_LIMIT);
}

SIMD_INLINE struct masses count_first_mass(const struct count_setup *setup)
{
    vf64 n = setup->real_n, p = setup->p;

    if (setup->family == COUNT_POISSON)
        return (struct masses){
            .mass = sampler_exp(-setup->mean), .trials_left = f64_splat(1), .odds = setup->mean};
    return (struct masses){.mass = sampler_exp(n * sampler_log1p(-p)),
                           .trials_left = n,
                           .odds = p / (1 - p),
                           .trials_used = 1};
}

SIMD_INLINE vi64 count_by_inversion(const struct count_setup *setup, vu64 b, vi64 wanted)
{
    return count_successes(setup, invert_count(count_first_mass(setup), b, wanted));
}

/* ---- Rejection */

SIMD_INLINE struct hat count_hat(const struct count_setup *setup)
{
    return setup->family == COUNT_POISSON ? poisson_hat_of(setup->mean)
                                          : hat_of(setup->real_n, setup->p);
}

/* ln P(mode + offset), plus a constant. */
SIMD_INLINE vf64 count_log_mass(const struct count_setup *setup, const struct hat *hat, vf64 offset)
{
    return setup->family == COUNT_POISSON ? poisson_log_mass(hat, setup->mean, offset)
                                          : hat_log_mass(hat, offset);
}

SIMD_INLINE vf64 count_log_peak(const struct count_setup *setup, const struct hat *hat)
{
    return count_log_mass(setup, hat, f64_splat(0));
}

/* Of the mass over a point, in logarithms: not negative if the point is accepted. */
SIMD_INLINE vf64 count_margin(const struct count_setup *setup, const struct hat *hat, vf64 log_peak,
                              vf64 offset, vf64 height)
{
    return (count_log_mass(setup, hat, offset) - log_peak) - sampler_log(height);
}

/* A try's offset if it is accepted, and else the box's for the next. *failed has neither. */
SIMD_INLINE vf64 count_outcome(const struct hat *hat, vf64 offset, vf64 margin, vu64 next_bits,
                               vi64 *failed)
{
    vf64 boxed_offset;
    vi64 accepted = (vi64)(margin >= 0);

    *failed = ~(accepted | hat_try_box(hat, open_uniform_64(next_bits), &boxed_offset));
    return f64_select(accepted, offset, boxed_offset);
}

SIMD_INLINE vi64 count_at(const struct count_setup *setup, const struct hat *hat, vf64 offset)
{
    return count_successes(setup, (vu64)i64_from_natural(hat->mode) + (vu64)i64_from_small(offset));
}

SIMD_INLINE vi64 count_by_rejection(const struct count_setup *setup, vu64 b, struct side side,
                                    vi64 wanted)
{
    const struct hat hat = count_hat(setup);
    vf64 offset;
    vi64 open = wanted & ~hat_try_box(&hat, open_uniform_64(b), &offset);

    for (uint64_t t = 0; t < ATTEMPTS_MAX && mask64_any(open); t++) {
        struct side_bits fresh = side_block(side, t);
        vf64 height, u = hat_place_outside_box(&hat, open_uniform_64(b),
                                               open_uniform_64(fresh.first), &height);
        vf64 tried = hat_candidate(&hat, u, &height);
        vf64 margin = count_margin(setup, &hat, count_log_peak(setup, &hat), tried, height);
        vi64 failed;

        b = fresh.second;
        offset = f64_select(open, count_outcome(&hat, tried, margin, b, &failed), offset);
        open &= failed;
    }
    return count_at(setup, &hat, f64_select(open, f64_splat(0), offset));
}

LAW vi64 count_value(const struct count_setup *setup, vu64 b, struct side side)
{
    vi64 inverted = count_suits_inversion(setup), value = i64_splat(0);

    if (mask64_any(inverted))
        value = count_by_inversion(setup, b, inverted) & inverted;
    if (!mask64_all(inverted))
        value |= count_by_rejection(setup, b, side, ~inverted) & ~inverted;
    return value;
}

#endif
