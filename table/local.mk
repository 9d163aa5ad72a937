# The readers of tables and .npy files, which both programs link.
noinst_LTLIBRARIES += table/libtable.la
table_libtable_la_LIBADD = $(CSV_LIBS)
table_libtable_la_SOURCES = \
	table/cells.c table/columns.c table/decode.c table/decode.h table/dialect.c \
	table/header.c table/ids.c table/layout.c table/npy_file.c table/npy_file.h \
	table/numerals.c table/numerals.h table/open.c table/same_name.h table/split.c \
	table/stages.c table/stages.h table/table.h

if WITH_TESTS
include tests/table/local.mk
endif
