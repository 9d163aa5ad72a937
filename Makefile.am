# One non-recursive build. Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/lib
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden -fno-math-errno \
	-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla $(WERROR)

# A fused a * b + c changes the bits. Automake puts the user's CFLAGS last, so this goes after them.
override CFLAGS += -ffp-contract=off

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = .clang-format .clang-tidy .flake8 .shellcheckrc LICENSE README.md bootstrap docs quickstart \
	CONTRIBUTING.md .ci
EXTRA_PROGRAMS =
TESTS =
bin_PROGRAMS =
check_LTLIBRARIES =
check_PROGRAMS =
noinst_LTLIBRARIES =

include lib/build.mk
include bench/local.mk
if PROGRAMS
include daemon/local.mk
include daemon/web/local.mk
include client/local.mk
include systemd/local.mk
include packaging/local.mk
endif
include tests/local.mk
