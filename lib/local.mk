# librngd. Its folders are listed lowest first: each includes only those before it.

# Compiled once.
common_sources = \
	lib/base/dtype.c \
	lib/base/dtype.h \
	lib/base/error.c \
	lib/base/error.h \
	lib/base/float_mode.c \
	lib/base/float_mode.h \
	lib/base/wording.c \
	lib/base/wording.h \
	lib/generated/mtgp32_table.c \
	lib/generated/mtgp32_table.h \
	lib/generated/sampler_coefficients.h \
	lib/generated/sobol_table.c \
	lib/generated/sobol_table.h \
	lib/generated/special_coefficients.c \
	lib/generated/special_coefficients.h \
	lib/core/blocks.c \
	lib/core/distribution.h \
	lib/core/draw.c \
	lib/core/engine.h \
	lib/core/gen.c \
	lib/catalogue/backend.c \
	lib/catalogue/backend.h \
	lib/api/listing.c \
	lib/api/names.c \
	lib/api/sampler.c \
	lib/api/sampler_finish.c \
	lib/api/sampler_setup.h \
	lib/api/self_test.c \
	lib/api/shapes.c \
	lib/api/special_calls.c \
	lib/api/state_string.c \
	lib/api/threads.c \
	lib/api/typed.c \
	lib/api/version.c

# Compiled once for each back end: see simd/simd.h.
kernel_sources = \
	lib/simd/avx2.h \
	lib/simd/neon.h \
	lib/simd/scalar.h \
	lib/simd/simd.h \
	lib/simd/worklist.h \
	lib/math/convert.h \
	lib/math/exp.h \
	lib/math/log.h \
	lib/math/narrow.c \
	lib/math/narrow.h \
	lib/math/normal_area.h \
	lib/math/normal_quantile.c \
	lib/math/normal_quantile.h \
	lib/math/polynomial.h \
	lib/math/round_to_type.h \
	lib/math/sincos.h \
	lib/math/stirling.h \
	lib/math/wide_product.h \
	lib/laws/philox_rounds.h \
	lib/engines/gf2.c \
	lib/engines/gf2.h \
	lib/engines/mrg32k3a.c \
	lib/engines/mrg32k3a.h \
	lib/engines/mt19937.c \
	lib/engines/mt19937_64.c \
	lib/engines/mtgp32.c \
	lib/engines/pcg64.c \
	lib/engines/philox.c \
	lib/engines/scrambled_sobol.c \
	lib/engines/secure.c \
	lib/engines/sobol.c \
	lib/engines/sobol.h \
	lib/engines/twister.c \
	lib/engines/twister.h \
	lib/engines/xorwow.c \
	lib/special/bessel.c \
	lib/special/csinc.c \
	lib/special/dd.h \
	lib/special/erf.c \
	lib/special/erfinv.c \
	lib/special/exp_log.h \
	lib/special/function.h \
	lib/special/gamma_functions.c \
	lib/special/gamma_functions.h \
	lib/special/kernel.c \
	lib/special/kernel.h \
	lib/special/lanes.h \
	lib/special/logarithms.c \
	lib/special/pieces.h \
	lib/special/rows.h \
	lib/special/sinc.c \
	lib/special/sinpi.h \
	lib/special/wide.h \
	lib/special/zeta.c \
	lib/compat/paddle/paddle.h \
	lib/compat/paddle/paddle_binomial.c \
	lib/compat/paddle/paddle_truncated_normal.c \
	lib/compat/paddle/paddle_uniform.c \
	lib/compat/precision.h \
	lib/compat/replays.h \
	lib/compat/rocrand/box_muller.c \
	lib/compat/rocrand/box_muller.h \
	lib/compat/rocrand/rocrand.h \
	lib/compat/rocrand/rocrand_normal.c \
	lib/compat/rocrand/rocrand_uniform.c \
	lib/catalogue/functions.c \
	lib/catalogue/registry.c \
	lib/samplers/bernoulli.c \
	lib/samplers/beta.c \
	lib/samplers/binomial.c \
	lib/samplers/binomial_hat.h \
	lib/samplers/bounded.h \
	lib/samplers/categorical.c \
	lib/samplers/count_inversion.h \
	lib/samplers/count_law.h \
	lib/samplers/count_rejection.h \
	lib/samplers/counts.h \
	lib/samplers/diagonal.c \
	lib/samplers/exponential.c \
	lib/samplers/gamma.c \
	lib/samplers/gamma_hat.h \
	lib/samplers/integers.c \
	lib/samplers/lognormal.c \
	lib/samplers/normal.c \
	lib/samplers/normal.h \
	lib/samplers/params.h \
	lib/samplers/permutation.c \
	lib/samplers/poisson.c \
	lib/samplers/reals.h \
	lib/samplers/side.h \
	lib/samplers/standard_gamma.c \
	lib/samplers/standard_gamma.h \
	lib/samplers/truncated_law.h \
	lib/samplers/truncated_normal.c \
	lib/samplers/uniform.c \
	lib/samplers/uniform.h \
	lib/samplers/words.c

# The tests link this archive, which lets them reach hidden symbols.
noinst_LTLIBRARIES += lib/libcore.la lib/libscalar.la
lib_libcore_la_SOURCES = $(common_sources)
lib_libcore_la_LIBADD = lib/libscalar.la -lm
lib_libscalar_la_SOURCES = $(kernel_sources)

if AVX2
noinst_LTLIBRARIES += lib/libavx2.la
lib_libcore_la_LIBADD += lib/libavx2.la
lib_libavx2_la_SOURCES = $(kernel_sources)
lib_libavx2_la_CFLAGS = $(AM_CFLAGS) -DSIMD_AVX2 -mavx2 -mfma
endif

if NEON
noinst_LTLIBRARIES += lib/libneon.la
lib_libcore_la_LIBADD += lib/libneon.la
lib_libneon_la_SOURCES = $(kernel_sources)
lib_libneon_la_CFLAGS = $(AM_CFLAGS) -DSIMD_NEON
endif

lib_LTLIBRARIES = lib/librngd.la
lib_librngd_la_SOURCES =
lib_librngd_la_LIBADD = lib/libcore.la
lib_librngd_la_LDFLAGS = -version-info 1:0:1 -Wl,--version-script=$(srcdir)/lib/api/librngd.map
EXTRA_lib_librngd_la_DEPENDENCIES = lib/api/librngd.map

include_HEADERS = lib/include/rngd.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = lib/rngd.pc

EXTRA_DIST += \
	NOTICE \
	lib/api/librngd.map \
	tools/engines/dieharder.py \
	tools/engines/rocrand_half_pairs.cpp \
	tools/engines/tables.py \
	tools/samplers/coefficients.py \
	tools/special/make_coefficients.py \
	tools/special/points.py \
	tools/special/references.py \
	tools/special/sweep.py
