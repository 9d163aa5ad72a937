/*
 * Every distribution, in the catalogue's order. This makes the registry, and so the self-test, and
 * the GPU's kernels. The second column says which of those it gets (cuda/sample_kernels.cu):
 *
 *   SHORT_DRAW     NAME_draw() is short, so a thread makes a group of values at once
 *   SHORT_DRAW_64  the same, where a value always takes 64 bits
 *   LONG_DRAW      a thread makes one value at a time
 *   OWN_KERNELS    NAME_kernels lists them
 *   NO_KERNELS     it does not run on a GPU
 */
#ifndef RNGD_DISTRIBUTIONS_LIST_H
#define RNGD_DISTRIBUTIONS_LIST_H

#include "distributions/bernoulli.h"
#include "distributions/beta.h"
#include "distributions/binomial.h"
#include "distributions/categorical.h"
#include "distributions/cauchy.h"
#include "distributions/chi_square.h"
#include "distributions/dirichlet.h"
#include "distributions/exponential.h"
#include "distributions/gamma.h"
#include "distributions/geometric.h"
#include "distributions/gumbel.h"
#include "distributions/hypergeometric.h"
#include "distributions/integers.h"
#include "distributions/laplace.h"
#include "distributions/logistic.h"
#include "distributions/lognormal.h"
#include "distributions/lomax.h"
#include "distributions/multinomial.h"
#include "distributions/multivariate_normal.h"
#include "distributions/negative_binomial.h"
#include "distributions/normal.h"
#include "distributions/pareto.h"
#include "distributions/poisson.h"
#include "distributions/student_t.h"
#include "distributions/triangular.h"
#include "distributions/truncated_normal.h"
#include "distributions/uniform.h"
#include "distributions/weibull.h"

// clang-format off
#define EACH_DISTRIBUTION(ROW) \
    ROW(uniform, OWN_KERNELS) \
    ROW(normal, OWN_KERNELS) \
    ROW(truncated_normal, OWN_KERNELS) \
    ROW(binomial, OWN_KERNELS) \
    ROW(words, OWN_KERNELS) \
    ROW(integers, SHORT_DRAW_64) \
    ROW(bernoulli, SHORT_DRAW_64) \
    ROW(poisson, OWN_KERNELS) \
    ROW(exponential, SHORT_DRAW) \
    ROW(lognormal, OWN_KERNELS) \
    ROW(gamma, OWN_KERNELS) \
    ROW(beta, LONG_DRAW) \
    ROW(categorical, SHORT_DRAW_64) \
    ROW(permutation, NO_KERNELS) \
    ROW(cauchy, SHORT_DRAW) \
    ROW(laplace, SHORT_DRAW) \
    ROW(logistic, SHORT_DRAW) \
    ROW(gumbel, SHORT_DRAW) \
    ROW(weibull, SHORT_DRAW) \
    ROW(pareto, SHORT_DRAW) \
    ROW(triangular, SHORT_DRAW) \
    ROW(student_t, SHORT_DRAW_64) \
    ROW(chi_square, LONG_DRAW) \
    ROW(geometric, SHORT_DRAW_64) \
    ROW(negative_binomial, LONG_DRAW) \
    ROW(hypergeometric, LONG_DRAW) \
    ROW(multivariate_normal, OWN_KERNELS) \
    ROW(dirichlet, OWN_KERNELS) \
    ROW(multinomial, OWN_KERNELS) \
    ROW(lomax, SHORT_DRAW)
// clang-format on

#endif
