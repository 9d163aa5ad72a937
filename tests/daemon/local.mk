# Tests of the daemon's parts.
daemon_tests = tests/daemon/disk_faults.test tests/daemon/encoder.test \
	tests/daemon/memory_faults.test tests/daemon/numbers.test tests/daemon/read_ahead.test \
	tests/daemon/store.test
check_PROGRAMS += $(daemon_tests)
TESTS += $(daemon_tests)

check_LTLIBRARIES += tests/daemon/libhelpers.la
tests_daemon_libhelpers_la_SOURCES = tests/daemon/errands.c tests/daemon/errands.h \
	tests/daemon/scratch.c tests/daemon/scratch.h
tests_daemon_libhelpers_la_CPPFLAGS = $(daemon_cppflags)
daemon_test_libs = tests/daemon/libhelpers.la daemon/libdaemon.la $(LDADD)

tests_daemon_disk_faults_test_SOURCES = tests/daemon/disk_faults.c \
	tests/daemon/faulty_disk.c tests/daemon/faulty_disk.h
tests_daemon_disk_faults_test_CPPFLAGS = $(daemon_cppflags)
tests_daemon_disk_faults_test_LDADD = $(daemon_test_libs)

tests_daemon_encoder_test_CPPFLAGS = $(daemon_cppflags)
tests_daemon_encoder_test_LDADD = $(daemon_test_libs)

tests_daemon_memory_faults_test_CPPFLAGS = $(daemon_cppflags)
tests_daemon_memory_faults_test_LDADD = $(daemon_test_libs)
tests_daemon_memory_faults_test_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

tests_daemon_numbers_test_CPPFLAGS = $(daemon_cppflags)
tests_daemon_numbers_test_LDADD = $(daemon_test_libs)

tests_daemon_read_ahead_test_CPPFLAGS = $(daemon_cppflags)
tests_daemon_read_ahead_test_LDADD = $(daemon_test_libs)
tests_daemon_read_ahead_test_LDFLAGS = -Wl,--wrap=cores_borrow,--wrap=cores_give_back

tests_daemon_store_test_CPPFLAGS = $(daemon_cppflags)
tests_daemon_store_test_LDADD = $(daemon_test_libs)
