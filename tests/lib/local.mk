# Tests of generators, engines and samplers.
lib_tests = \
	tests/lib/binomial.test \
	tests/lib/descriptors.test \
	tests/lib/engines.test \
	tests/lib/fit.test \
	tests/lib/math.test \
	tests/lib/parameters.test \
	tests/lib/promises.test \
	tests/lib/quantiles.test \
	tests/lib/rounding.test

check_PROGRAMS += $(lib_tests)
TESTS += $(lib_tests)

lib_fixtures = tests/lib/fixtures.c tests/lib/fixtures.h
tests_lib_binomial_test_SOURCES = tests/lib/binomial.c $(lib_fixtures)
tests_lib_descriptors_test_SOURCES = tests/lib/descriptors.c $(lib_fixtures)
tests_lib_engines_test_SOURCES = tests/lib/engines.c $(lib_fixtures)
tests_lib_fit_test_SOURCES = tests/lib/fit.c $(lib_fixtures)
tests_lib_math_test_SOURCES = tests/lib/math.c $(lib_fixtures)
tests_lib_parameters_test_SOURCES = tests/lib/parameters.c $(lib_fixtures)
tests_lib_promises_test_SOURCES = tests/lib/promises.c $(lib_fixtures)
tests_lib_quantiles_test_SOURCES = tests/lib/quantiles.c $(lib_fixtures)
tests_lib_rounding_test_SOURCES = tests/lib/rounding.c $(lib_fixtures)
