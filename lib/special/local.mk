# Special functions.
common_sources += lib/special/catalogue.c lib/special/coefficients.c lib/special/coefficients.h \
	lib/special/function.h

kernel_sources += lib/special/dd.h lib/special/exp_log.h lib/special/gamma.h \
	lib/special/kernel.h lib/special/lanes.h lib/special/pieces.h lib/special/rows.h \
	lib/special/sinpi.h lib/special/wide.h \
	lib/special/bessel.c lib/special/csinc.c lib/special/erf.c lib/special/erfinv.c \
	lib/special/gamma.c lib/special/kernel.c lib/special/logarithms.c lib/special/sinc.c \
	lib/special/table.c lib/special/zeta.c

EXTRA_DIST += tools/special/make_coefficients.py tools/special/points.py \
	tools/special/references.py tools/special/sweep.py
