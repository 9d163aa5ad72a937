bin_PROGRAMS += rngd-client
rngd_client_CPPFLAGS = $(AM_CPPFLAGS) $(CURL_CFLAGS) $(JANSSON_CFLAGS)
rngd_client_LDADD = $(CURL_LIBS) $(JANSSON_LIBS) -lm
rngd_client_SOURCES = \
	client/arguments.c client/arguments.h client/columns.c client/columns.h client/commands.h \
	client/draw.c client/help.c client/http.c client/http.h client/main.c client/numerals.c \
	client/numerals.h client/output.c client/output.h client/plot.c client/plot.h \
	client/progress.c client/progress.h client/special.c client/stream.c client/support.c \
	client/support.h client/table.c client/table.h
