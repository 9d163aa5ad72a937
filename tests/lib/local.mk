# Tests of generators, engines and samplers.
lib_tests = \
	tests/lib/binomial.test \
	tests/lib/choices.test \
	tests/lib/compat.test \
	tests/lib/descriptors.test \
	tests/lib/extremes.test \
	tests/lib/fit.test \
	tests/lib/generators.test \
	tests/lib/golden.test \
	tests/lib/hats.test \
	tests/lib/jumps.test \
	tests/lib/math.test \
	tests/lib/parameters.test \
	tests/lib/promises.test \
	tests/lib/quantiles.test \
	tests/lib/regimes.test \
	tests/lib/rounding.test \
	tests/lib/sobol.test \
	tests/lib/threads.test

check_PROGRAMS += $(lib_tests)
TESTS += $(lib_tests)

lib_fixtures = tests/lib/fixtures.c tests/lib/fixtures.h
lib_golden_rows = tests/lib/golden_rows.c tests/lib/golden_rows.h
lib_laws = tests/lib/laws.c tests/lib/laws.h
tests_lib_binomial_test_SOURCES = tests/lib/binomial.c $(lib_fixtures)
tests_lib_choices_test_SOURCES = tests/lib/choices.c $(lib_fixtures)
tests_lib_compat_test_SOURCES = tests/lib/compat.c $(lib_fixtures)
tests_lib_descriptors_test_SOURCES = tests/lib/descriptors.c $(lib_fixtures)
tests_lib_extremes_test_SOURCES = tests/lib/extremes.c $(lib_fixtures)
tests_lib_fit_test_SOURCES = tests/lib/fit.c $(lib_fixtures)
tests_lib_generators_test_SOURCES = tests/lib/generators.c $(lib_fixtures)
tests_lib_golden_test_SOURCES = tests/lib/golden.c $(lib_fixtures) $(lib_golden_rows)
tests_lib_hats_test_SOURCES = tests/lib/hats.c $(lib_fixtures)
tests_lib_jumps_test_SOURCES = tests/lib/jumps.c $(lib_fixtures)
tests_lib_math_test_SOURCES = tests/lib/math.c $(lib_fixtures)
tests_lib_parameters_test_SOURCES = tests/lib/parameters.c $(lib_fixtures)
tests_lib_promises_test_SOURCES = tests/lib/promises.c $(lib_fixtures) $(lib_golden_rows)
tests_lib_quantiles_test_SOURCES = tests/lib/quantiles.c $(lib_fixtures)
tests_lib_regimes_test_SOURCES = tests/lib/regimes.c $(lib_fixtures) $(lib_laws)
tests_lib_rounding_test_SOURCES = tests/lib/rounding.c $(lib_fixtures)
tests_lib_sobol_test_SOURCES = tests/lib/sobol.c $(lib_fixtures)
tests_lib_threads_test_SOURCES = tests/lib/threads.c $(lib_fixtures)

# It takes minutes, so `make check` only builds it.
check_PROGRAMS += tests/lib/long
tests_lib_long_SOURCES = tests/lib/long.c $(lib_fixtures) $(lib_laws)

check-long: tests/lib/long$(EXEEXT)
	tests/lib/long$(EXEEXT)

EXTRA_DIST += tests/lib/engines.sh
if PROGRAMS
TESTS += tests/lib/engines.sh
endif
