# Tests of the table reader.
table_tests = tests/table/generated.test tests/table/saved.test
check_PROGRAMS += $(table_tests)
TESTS += $(table_tests)

table_support = tests/table/outcome.c tests/table/outcome.h
tests_table_generated_test_SOURCES = tests/table/generated.c $(table_support)
tests_table_generated_test_LDADD = table/libtable.la $(LDADD)
tests_table_saved_test_SOURCES = tests/table/saved.c $(table_support)
tests_table_saved_test_LDADD = table/libtable.la $(LDADD)
