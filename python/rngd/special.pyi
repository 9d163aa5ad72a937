from numpy import ufunc

erf: ufunc
erfc: ufunc
erfcx: ufunc
erfinv: ufunc
erfcinv: ufunc
ndtr: ufunc
log_ndtr: ufunc
ndtri: ufunc
i0: ufunc
i1: ufunc
i0e: ufunc
i1e: ufunc
gamma: ufunc
lgamma: ufunc
digamma: ufunc
stirlerr: ufunc
sinc: ufunc
spherical_bessel_j0: ufunc
log1p: ufunc
entr: ufunc
xlog1py: ufunc
polygamma: ufunc
zeta: ufunc
csinc: ufunc
