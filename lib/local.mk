# Generators, engines and samplers.
common_sources += \
	lib/blocks.c \
	lib/catalogue.c \
	lib/distribution.h \
	lib/draw.c \
	lib/dtype.c \
	lib/dtype.h \
	lib/engine.h \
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
	lib/engines/philox.c \
	lib/engines/philox_rounds.h \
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
	lib/math/stirling.h \
	lib/samplers/binomial.c \
	lib/samplers/binomial_hat.h \
	lib/samplers/normal.c \
	lib/samplers/side.h \
	lib/samplers/truncated_normal.c \
	lib/samplers/uniform.c \
	lib/samplers/words.c \
	lib/simd/worklist.h \
	lib/tables.c

EXTRA_DIST += tools/samplers/coefficients.py
