# Generators, engines and samplers.
common_sources += \
	lib/blocks.c \
	lib/catalogue.c \
	lib/distribution.h \
	lib/draw.c \
	lib/dtype.c \
	lib/dtype.h \
	lib/engine.h \
	lib/engines/mtgp32_table.c \
	lib/engines/mtgp32_table.h \
	lib/engines/sobol_table.c \
	lib/engines/sobol_table.h \
	lib/float_mode.c \
	lib/float_mode.h \
	lib/gen.c \
	lib/sampler.c \
	lib/sampler_finish.c \
	lib/self_test.c \
	lib/state_string.c \
	lib/typed.c \
	lib/version.c \
	lib/wording.c \
	lib/wording.h

kernel_sources += \
	lib/compat/box_muller.c \
	lib/compat/box_muller.h \
	lib/compat/methods.h \
	lib/compat/paddle.h \
	lib/compat/paddle_binomial.c \
	lib/compat/paddle_truncated_normal.c \
	lib/compat/paddle_uniform.c \
	lib/compat/precision.h \
	lib/compat/rocrand.h \
	lib/compat/rocrand_normal.c \
	lib/compat/rocrand_uniform.c \
	lib/engines/gf2.c \
	lib/engines/gf2.h \
	lib/engines/mrg32k3a.c \
	lib/engines/mrg32k3a.h \
	lib/engines/mt19937.c \
	lib/engines/mt19937_64.c \
	lib/engines/mtgp32.c \
	lib/engines/pcg64.c \
	lib/engines/philox.c \
	lib/engines/philox_rounds.h \
	lib/engines/scrambled_sobol.c \
	lib/engines/secure.c \
	lib/engines/sobol.c \
	lib/engines/sobol.h \
	lib/engines/twister.c \
	lib/engines/twister.h \
	lib/engines/xorwow.c \
	lib/math/coefficients.h \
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
	lib/samplers/binomial.c \
	lib/samplers/binomial_hat.h \
	lib/samplers/normal.c \
	lib/samplers/params.h \
	lib/samplers/side.h \
	lib/samplers/truncated_normal.c \
	lib/samplers/uniform.c \
	lib/samplers/uniform.h \
	lib/samplers/words.c \
	lib/simd/worklist.h \
	lib/tables.c

EXTRA_DIST += \
	NOTICE \
	tools/engines/dieharder.py \
	tools/engines/rocrand_half_pairs.cpp \
	tools/engines/tables.py \
	tools/samplers/coefficients.py
