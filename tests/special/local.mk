# Tests of the special functions.
special_tests = tests/special/accuracy.test tests/special/arrays.test tests/special/properties.test
check_PROGRAMS += $(special_tests)
TESTS += $(special_tests)

special_support = tests/special/support.c tests/special/support.h
tests_special_accuracy_test_SOURCES = tests/special/accuracy.c $(special_support)
tests_special_arrays_test_SOURCES = tests/special/arrays.c $(special_support)
tests_special_properties_test_SOURCES = tests/special/properties.c $(special_support)
