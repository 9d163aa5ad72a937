# librngd. Its folders are listed lowest first: each includes only those before it.

# Compiled once.
common_sources = \
	lib/base/bad_bounds.c \
	lib/base/bad_bounds.h \
	lib/base/dtype.c \
	lib/base/dtype.h \
	lib/base/error.c \
	lib/base/error.h \
	lib/base/float_mode.c \
	lib/base/float_mode.h \
	lib/base/host_and_device.h \
	lib/base/interrupt.h \
	lib/base/wording.c \
	lib/base/wording.h \
	lib/generated/aes_table.h \
	lib/generated/mtgp32_table.c \
	lib/generated/mtgp32_table.h \
	lib/generated/sampler_coefficients.h \
	lib/generated/sobol_table.c \
	lib/generated/sobol_table.h \
	lib/generated/special_coefficients.h \
	lib/generated/special_coefficients_f32.h \
	lib/generated/special_tables.h \
	lib/generated/special_tables_f32.h \
	lib/generated/ziggurat_table.h \
	lib/core/block.c \
	lib/core/block.h \
	lib/core/cursor.c \
	lib/core/cursor.h \
	lib/core/diagonal.h \
	lib/core/distribution.h \
	lib/core/draw.c \
	lib/core/draw.h \
	lib/core/engine.h \
	lib/core/gen.c \
	lib/core/like.c \
	lib/core/like.h \
	lib/core/method.h \
	lib/core/param.h \
	lib/core/part.h \
	lib/core/part_draw.c \
	lib/core/part_draw.h \
	lib/core/sampler_table.c \
	lib/core/vector_block.c \
	lib/core/vector_block.h \
	lib/engines/aes_round.h \
	lib/engines/aes_unit.c \
	lib/engines/aes_unit.h \
	lib/engines/ars5_rounds.h \
	lib/engines/ars5_words.c \
	lib/engines/seed_sequence.h \
	lib/special/tables.c \
	lib/compat/like_deck.c \
	lib/compat/like_deck.h \
	lib/compat/like_integers.h \
	lib/compat/like_reals.c \
	lib/compat/like_reals.h \
	lib/compat/likes.h \
	lib/compat/numpy/numpy.c \
	lib/compat/numpy/numpy.h \
	lib/compat/numpy/numpy_normal.c \
	lib/compat/numpy/numpy_seed.c \
	lib/compat/numpy_legacy/numpy_legacy.c \
	lib/compat/python/python_random.c \
	lib/compat/r/r.c \
	lib/compat/r/r_quantile.h \
	lib/compat/r/r_sample.c \
	lib/compat/r/r_sample.h \
	lib/compat/torch/torch.c \
	lib/compat/torch/torch.h \
	lib/compat/torch/torch_normal.c \
	lib/compat/word_reader.h \
	lib/catalogue/backend.c \
	lib/catalogue/backend.h \
	lib/catalogue/like_list.c \
	lib/api/like_state.c \
	lib/api/like_state.h \
	lib/api/listing.c \
	lib/api/names.c \
	lib/api/parts.c \
	lib/api/sampler.c \
	lib/api/combinations.c \
	lib/api/combinations.h \
	lib/api/cost.c \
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
	lib/simd/avx2_look_up.h \
	lib/simd/avx512.h \
	lib/simd/avx512_look_up.h \
	lib/simd/cuda.h \
	lib/simd/lane_limits.h \
	lib/simd/look_up.h \
	lib/simd/neon.h \
	lib/simd/ptx.h \
	lib/simd/scalar.h \
	lib/simd/simd.h \
	lib/simd/vectors.h \
	lib/simd/worklist.h \
	lib/math/convert.h \
	lib/math/exp.h \
	lib/math/log.h \
	lib/math/narrow.c \
	lib/math/narrow.h \
	lib/math/narrowed.h \
	lib/math/scaled_exp.h \
	lib/math/within.c \
	lib/math/within.h \
	lib/math/normal_area.h \
	lib/math/normal_quantile.h \
	lib/math/polynomial.h \
	lib/math/precision.h \
	lib/math/round_to_type.h \
	lib/math/sincos.h \
	lib/math/stirling.h \
	lib/math/wide_product.h \
	lib/laws/bernoulli_law.h \
	lib/laws/beta_law.h \
	lib/laws/bits.h \
	lib/laws/box_muller_law.h \
	lib/laws/categorical_law.h \
	lib/laws/cauchy_law.h \
	lib/laws/chi_square_law.h \
	lib/laws/count_hat.h \
	lib/laws/count_inversion.h \
	lib/laws/count_law.h \
	lib/laws/count_table.h \
	lib/laws/dirichlet_law.h \
	lib/laws/exponential_law.h \
	lib/laws/gamma_hat.h \
	lib/laws/gamma_law.h \
	lib/laws/geometric_law.h \
	lib/laws/gumbel_law.h \
	lib/laws/hypergeometric_law.h \
	lib/laws/integers_law.h \
	lib/laws/keyed_shuffle_law.h \
	lib/laws/laplace_law.h \
	lib/laws/logistic_law.h \
	lib/laws/lognormal_law.h \
	lib/laws/multinomial_law.h \
	lib/laws/multivariate_normal_law.h \
	lib/laws/negative_binomial_law.h \
	lib/laws/normal_law.h \
	lib/laws/pareto_law.h \
	lib/laws/philox_rounds.h \
	lib/laws/side.h \
	lib/laws/standard_gamma_law.h \
	lib/laws/student_t_law.h \
	lib/laws/triangular_law.h \
	lib/laws/truncated_normal_law.h \
	lib/laws/uniform_law.h \
	lib/laws/vector_bits.h \
	lib/laws/weibull_law.h \
	lib/recipes/bernoulli_recipe.h \
	lib/recipes/beta_recipe.h \
	lib/recipes/binomial_recipe.h \
	lib/recipes/categorical_recipe.h \
	lib/recipes/cauchy_recipe.h \
	lib/recipes/chi_square_recipe.h \
	lib/recipes/dirichlet_recipe.h \
	lib/recipes/exponential_recipe.h \
	lib/recipes/gamma_recipe.h \
	lib/recipes/geometric_recipe.h \
	lib/recipes/gumbel_recipe.h \
	lib/recipes/hypergeometric_recipe.h \
	lib/recipes/inputs.h \
	lib/recipes/integers_recipe.h \
	lib/recipes/laplace_recipe.h \
	lib/recipes/location_and_scale.h \
	lib/recipes/logistic_recipe.h \
	lib/recipes/lognormal_recipe.h \
	lib/recipes/multinomial_recipe.h \
	lib/recipes/multivariate_normal_recipe.h \
	lib/recipes/negative_binomial_recipe.h \
	lib/recipes/normal_recipe.h \
	lib/recipes/pareto_recipe.h \
	lib/recipes/poisson_recipe.h \
	lib/recipes/student_t_recipe.h \
	lib/recipes/triangular_recipe.h \
	lib/recipes/truncated_normal_recipe.h \
	lib/recipes/uniform_recipe.h \
	lib/recipes/vector_inputs.h \
	lib/recipes/weibull_recipe.h \
	lib/engines/ars5.c \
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
	lib/methods/beta_schedule.c \
	lib/methods/block_io.h \
	lib/methods/bounded.h \
	lib/methods/chi_square_schedule.c \
	lib/methods/cholesky.c \
	lib/methods/cholesky.h \
	lib/methods/count_rejection.h \
	lib/methods/count_schedule.c \
	lib/methods/dirichlet_schedule.c \
	lib/methods/factors.c \
	lib/methods/factors.h \
	lib/methods/gamma_schedule.c \
	lib/methods/gammas.h \
	lib/methods/hypergeometric_schedule.c \
	lib/methods/integers_schedule.c \
	lib/methods/keyed_shuffle.c \
	lib/methods/law_kernel.h \
	lib/methods/logit_shares.h \
	lib/methods/lognormal_schedule.c \
	lib/methods/multinomial_schedule.c \
	lib/methods/multivariate_normal_schedule.c \
	lib/methods/negative_binomial_schedule.c \
	lib/methods/normal_quantiles.c \
	lib/methods/normal_quantiles.h \
	lib/methods/normal_scaling.h \
	lib/methods/normal_schedule.c \
	lib/methods/quantile_schedules.c \
	lib/methods/schedules.h \
	lib/methods/shuffle.c \
	lib/methods/shuffle.h \
	lib/methods/student_t_schedule.c \
	lib/methods/vector_kernel.h \
	lib/methods/weight_lists.c \
	lib/methods/weight_lists.h \
	lib/methods/weighted_shuffle.c \
	lib/methods/side_words.c \
	lib/methods/side_words.h \
	lib/methods/standard_gammas.c \
	lib/methods/standard_gammas.h \
	lib/methods/truncated_normal_schedule.c \
	lib/methods/uniform_rules.c \
	lib/methods/uniform_rules.h \
	lib/methods/uniform_schedule.c \
	lib/compat/like_math.c \
	lib/compat/like_math.h \
	lib/compat/paddle/paddle.h \
	lib/compat/paddle/paddle_binomial.c \
	lib/compat/paddle/paddle_truncated_normal.c \
	lib/compat/paddle/paddle_uniform.c \
	lib/compat/replays.h \
	lib/compat/rocrand/box_muller.c \
	lib/compat/rocrand/box_muller.h \
	lib/compat/rocrand/rocrand.h \
	lib/compat/rocrand/rocrand_normal.c \
	lib/compat/rocrand/rocrand_uniform.c \
	lib/catalogue/bernoulli.c \
	lib/catalogue/beta.c \
	lib/catalogue/binomial.c \
	lib/catalogue/categorical.c \
	lib/catalogue/cauchy.c \
	lib/catalogue/chi_square.c \
	lib/catalogue/dirichlet.c \
	lib/catalogue/exponential.c \
	lib/catalogue/gamma.c \
	lib/catalogue/geometric.c \
	lib/catalogue/gumbel.c \
	lib/catalogue/hypergeometric.c \
	lib/catalogue/integers.c \
	lib/catalogue/laplace.c \
	lib/catalogue/location_fields.h \
	lib/catalogue/logistic.c \
	lib/catalogue/lognormal.c \
	lib/catalogue/multinomial.c \
	lib/catalogue/multivariate_normal.c \
	lib/catalogue/negative_binomial.c \
	lib/catalogue/normal.c \
	lib/catalogue/normal_fields.h \
	lib/catalogue/pareto.c \
	lib/catalogue/permutation.c \
	lib/catalogue/poisson.c \
	lib/catalogue/registry.c \
	lib/catalogue/student_t.c \
	lib/catalogue/triangular.c \
	lib/catalogue/truncated_normal.c \
	lib/catalogue/uniform.c \
	lib/catalogue/weibull.c \
	lib/catalogue/words.c

# The special functions, likewise.
function_sources = \
	lib/special/all_functions.h \
	lib/special/bessel.h \
	lib/special/csinc.h \
	lib/special/dd.h \
	lib/special/erf.h \
	lib/special/erf_nodes.h \
	lib/special/erfinv.h \
	lib/special/exp_log.h \
	lib/special/float32/bessel_f32.h \
	lib/special/float32/csinc_f32.h \
	lib/special/float32/erf_f32.h \
	lib/special/float32/erfinv_f32.h \
	lib/special/float32/exp_log_f32.h \
	lib/special/float32/ff.h \
	lib/special/float32/gamma_functions_f32.h \
	lib/special/float32/logarithms_f32.h \
	lib/special/float32/paths_f32.h \
	lib/special/float32/pieces_f32.h \
	lib/special/float32/sinc_f32.h \
	lib/special/float32/zeta_f32.h \
	lib/special/function.h \
	lib/special/function_list.h \
	lib/special/gamma_functions.h \
	lib/special/kernel.c \
	lib/special/kernel.h \
	lib/special/kernel_f32.c \
	lib/special/lanes.h \
	lib/special/log_gamma.h \
	lib/special/logarithms.h \
	lib/special/passes.c \
	lib/special/passes.h \
	lib/special/paths.h \
	lib/special/pieces.h \
	lib/special/sinc.h \
	lib/special/sinpi.h \
	lib/special/wide.h \
	lib/special/zeta.h \
	lib/catalogue/functions.c

# The tests link this archive, which lets them reach hidden symbols.
noinst_LTLIBRARIES += lib/libcore.la lib/libscalar.la
lib_libcore_la_SOURCES = $(common_sources)
lib_libcore_la_LIBADD = lib/libscalar.la -lm
# They would add a tenth to a call for one value.
$(lib_libcore_la_OBJECTS): AM_CFLAGS += $(NO_STRING_INSTRUCTIONS)
lib_libscalar_la_SOURCES = $(kernel_sources) $(function_sources)

if X86_64
noinst_LTLIBRARIES += lib/libavx2.la lib/libavx512.la
lib_libcore_la_LIBADD += lib/libavx2.la lib/libavx512.la
lib_libavx2_la_SOURCES = $(kernel_sources) $(function_sources)
lib_libavx2_la_CFLAGS = $(AM_CFLAGS) -DSIMD_AVX2 -mavx2 -mfma
lib_libavx512_la_SOURCES = $(kernel_sources) $(function_sources)
lib_libavx512_la_CFLAGS = $(AM_CFLAGS) -DSIMD_AVX512 -mfma -mavx512f -mavx512dq -mavx512bw -mavx512vl
endif

if NEON
noinst_LTLIBRARIES += lib/libneon.la
lib_libcore_la_LIBADD += lib/libneon.la
lib_libneon_la_SOURCES = $(kernel_sources) $(function_sources)
lib_libneon_la_CFLAGS = $(AM_CFLAGS) -DSIMD_NEON
endif

# Compiled again for each AES unit: see engines/aes_unit.h.
aes_sources = lib/engines/ars5_words.c

if X86_64
noinst_LTLIBRARIES += lib/libaesni.la lib/libvaes256.la lib/libvaes512.la
lib_libcore_la_LIBADD += lib/libaesni.la lib/libvaes256.la lib/libvaes512.la
lib_libaesni_la_SOURCES = $(aes_sources)
lib_libaesni_la_CFLAGS = $(AM_CFLAGS) -DAES_NI -maes
lib_libvaes256_la_SOURCES = $(aes_sources)
lib_libvaes256_la_CFLAGS = $(AM_CFLAGS) -DAES_VAES256 -maes -mvaes -mavx2
lib_libvaes512_la_SOURCES = $(aes_sources)
lib_libvaes512_la_CFLAGS = $(AM_CFLAGS) -DAES_VAES512 -maes -mvaes -mavx512f
endif

if NEON
noinst_LTLIBRARIES += lib/libarmaes.la
lib_libcore_la_LIBADD += lib/libarmaes.la
lib_libarmaes_la_SOURCES = $(aes_sources)
lib_libarmaes_la_CFLAGS = $(AM_CFLAGS) -DAES_ARM
# After the user's flags, whose -march may leave AES out.
$(lib_libarmaes_la_OBJECTS): override CFLAGS += -march=armv8-a+crypto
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
	tools/engines/aes_table.py \
	tools/engines/dieharder.py \
	tools/engines/rocrand_half_pairs.cpp \
	tools/engines/tables.py \
	tools/likes/compare.py \
	tools/likes/originals.py \
	tools/likes/record.py \
	tools/samplers/coefficients.py \
	tools/samplers/ziggurat_table.py \
	tools/special/make_coefficients.py \
	tools/special/make_float32_coefficients.py \
	tools/special/make_float32_table.py \
	tools/special/points.py \
	tools/special/references.py \
	tools/special/sweep.py
