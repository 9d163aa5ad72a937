# Tests of generators, engines and samplers.
lib_tests = \
	tests/lib/ars5.test \
	tests/lib/binomial.test \
	tests/lib/blocks.test \
	tests/lib/broadcast.test \
	tests/lib/choices.test \
	tests/lib/compat.test \
	tests/lib/covariances.test \
	tests/lib/descriptors.test \
	tests/lib/extremes.test \
	tests/lib/fit.test \
	tests/lib/float_modes.test \
	tests/lib/generators.test \
	tests/lib/golden.test \
	tests/lib/hats.test \
	tests/lib/inversions.test \
	tests/lib/jumps.test \
	tests/lib/keyed.test \
	tests/lib/likes.test \
	tests/lib/math.test \
	tests/lib/messages.test \
	tests/lib/names.test \
	tests/lib/no_spread.test \
	tests/lib/parameters.test \
	tests/lib/parts.test \
	tests/lib/promises.test \
	tests/lib/quantiles.test \
	tests/lib/regimes.test \
	tests/lib/rounding.test \
	tests/lib/schedules.test \
	tests/lib/self_test.test \
	tests/lib/shapes.test \
	tests/lib/sobol.test \
	tests/lib/stack.test \
	tests/lib/student_t.test \
	tests/lib/threads.test \
	tests/lib/urns.test \
	tests/lib/vectors.test \
	tests/lib/weighted.test

check_PROGRAMS += $(lib_tests)
TESTS += $(lib_tests)

tests_libsupport_la_SOURCES += tests/lib/any_part.c tests/lib/any_part.h \
	tests/lib/chi_square.c tests/lib/chi_square.h \
	tests/lib/fixtures.c tests/lib/fixtures.h tests/lib/golden_rows.c tests/lib/golden_rows.h

lib_laws = tests/lib/laws.c tests/lib/laws.h
tests_lib_regimes_test_SOURCES = tests/lib/regimes.c $(lib_laws)
tests_lib_student_t_test_SOURCES = tests/lib/student_t.c $(lib_laws)
tests_lib_vectors_test_SOURCES = tests/lib/vectors.c $(lib_laws)

# This has a back end of its own, whose vectors are wider than the ABI passes in registers. That is
# slow to compile, so `widest_test=` leaves it out.
widest_test = tests/lib/widest.test
check_PROGRAMS += $(widest_test)
TESTS += $(widest_test)
tests_lib_widest_test_SOURCES = tests/lib/widest.c tests/lib/widest_lanes.h \
	$(kernel_sources) $(function_sources)
tests_lib_widest_test_CFLAGS = $(AM_CFLAGS) -DSIMD_HEADER='"lib/widest_lanes.h"' -Wno-psabi

if X86_64
# The same on SIMDe, which only CI builds. Its objects stand in for the library's AVX-512 ones.
EXTRA_PROGRAMS += tests/lib/simde.test
CLEANFILES += tests/lib/simde.test
tests_lib_simde_test_SOURCES = tests/lib/widest.c tests/lib/simde_avx512.h \
	$(kernel_sources) $(function_sources)
tests_lib_simde_test_CFLAGS = $(AM_CFLAGS) -DSIMD_AVX512 -mavx2 -mfma -include lib/simde_avx512.h \
	-Wno-psabi
# Optimising it takes far longer than running it.
$(tests_lib_simde_test_OBJECTS): override CFLAGS += -O0
endif

# It takes minutes, so `make check` only builds it.
check_PROGRAMS += tests/lib/long
tests_lib_long_SOURCES = tests/lib/long.c $(lib_laws)

check-long: tests/lib/long$(EXEEXT)
	tests/lib/long$(EXEEXT)
