/* The special functions by name, in the catalogue's order. Each list calls X(NAME). */
#ifndef RNGD_SPECIAL_FUNCTION_LIST_H
#define RNGD_SPECIAL_FUNCTION_LIST_H

// clang-format off
/* One argument and a real result. */
#define SF_EACH_UNARY(X)                                                      \
    X(erf) X(erfc) X(erfcx) X(erfinv) X(erfcinv) X(ndtr) X(log_ndtr) X(ndtri) \
    X(i0) X(i1) X(i0e) X(i1e) X(gamma) X(lgamma) X(digamma) X(stirlerr)       \
    X(sinc) X(spherical_bessel_j0) X(log1p) X(entr)

/* Two arguments and a real result. */
#define SF_EACH_BINARY(X) X(xlog1py) X(polygamma) X(zeta)

/* Two arguments and a complex result. */
#define SF_EACH_COMPLEX(X) X(csinc)

#define SF_EACH_REAL(X) SF_EACH_UNARY(X) SF_EACH_BINARY(X)
#define SF_EACH(X) SF_EACH_REAL(X) SF_EACH_COMPLEX(X)
// clang-format on

#endif
