/*
 * The schedules, for the descriptors. Each takes a law's own steps through a block as short loops
 * one after another, because a processor overlaps their turns far better than one long one's, and
 * gathers the rare cases into full vectors.
 */
#ifndef RNGD_METHODS_SCHEDULES_H
#define RNGD_METHODS_SCHEDULES_H

#include "core/distribution.h"
#include "simd/simd.h"

extern const struct schedule PER_BACKEND(beta_schedule);
extern const struct schedule PER_BACKEND(binomial_schedule);
extern const struct schedule PER_BACKEND(chi_square_schedule);
extern const struct schedule PER_BACKEND(dirichlet_schedule);
extern const struct schedule PER_BACKEND(gamma_schedule);
extern const struct schedule PER_BACKEND(gumbel_schedule);
extern const struct schedule PER_BACKEND(hypergeometric_schedule);
extern const struct schedule PER_BACKEND(integers_schedule);
extern const struct schedule PER_BACKEND(logistic_schedule);
extern const struct schedule PER_BACKEND(lognormal_schedule);
extern const struct schedule PER_BACKEND(multinomial_schedule);
extern const struct schedule PER_BACKEND(multivariate_normal_schedule);
extern const struct schedule PER_BACKEND(negative_binomial_schedule);
extern const struct schedule PER_BACKEND(normal_schedule);
extern const struct schedule PER_BACKEND(pareto_schedule);
extern const struct schedule PER_BACKEND(poisson_schedule);
extern const struct schedule PER_BACKEND(student_t_schedule);
extern const struct schedule PER_BACKEND(truncated_normal_schedule);
extern const struct schedule PER_BACKEND(uniform_schedule);
extern const struct schedule PER_BACKEND(weibull_schedule);

#endif
