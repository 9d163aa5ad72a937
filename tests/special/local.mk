# Tests of the special functions.
special_tests = \
	tests/special/accuracy.test \
	tests/special/arrays.test \
	tests/special/one_value.test \
	tests/special/properties.test
check_PROGRAMS += $(special_tests)
TESTS += $(special_tests) tests/special/device_functions.sh
EXTRA_DIST += tests/special/device_functions.cu tests/special/device_functions.sh

special_support = tests/special/support.c tests/special/support.h
tests_special_accuracy_test_SOURCES = tests/special/accuracy.c $(special_support)
tests_special_arrays_test_SOURCES = tests/special/arrays.c $(special_support)
tests_special_one_value_test_SOURCES = tests/special/one_value.c $(special_support)
tests_special_properties_test_SOURCES = tests/special/properties.c $(special_support)

# The functions as headers, which a GPU compiles too.
EXTRA_DIST += \
	lib/generated/special_tables.h \
	lib/special/all_functions.h \
	lib/special/bessel.h \
	lib/special/csinc.h \
	lib/special/erf.h \
	lib/special/erfinv.h \
	lib/special/function_list.h \
	lib/special/log_gamma.h \
	lib/special/logarithms.h \
	lib/special/passes.h \
	lib/special/paths.h \
	lib/special/sinc.h \
	lib/special/zeta.h
