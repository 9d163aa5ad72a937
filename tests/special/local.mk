# Tests of the special functions.
special_tests = \
	tests/special/accuracy.test \
	tests/special/arrays.test \
	tests/special/float32.test \
	tests/special/one_value.test \
	tests/special/properties.test
check_PROGRAMS += $(special_tests)
TESTS += $(special_tests)

special_support = tests/special/support.c tests/special/support.h
tests_special_accuracy_test_SOURCES = tests/special/accuracy.c $(special_support)
tests_special_arrays_test_SOURCES = tests/special/arrays.c $(special_support)
tests_special_float32_test_SOURCES = tests/special/float32.c $(special_support)
tests_special_one_value_test_SOURCES = tests/special/one_value.c $(special_support)
tests_special_properties_test_SOURCES = tests/special/properties.c $(special_support)

# It takes minutes, so `make check` only builds it.
check_PROGRAMS += tools/special/exhaust_float32
tools_special_exhaust_float32_SOURCES = tools/special/exhaust_float32.c
tools_special_exhaust_float32_LDADD = lib/libcore.la

check-float32: tools/special/exhaust_float32$(EXEEXT)
	tools/special/exhaust_float32$(EXEEXT)
