bin_PROGRAMS += rngd-client
rngd_client_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) $(CURL_CFLAGS) $(JANSSON_CFLAGS)
rngd_client_LDADD = table/libtable.la $(CURL_LIBS) $(JANSSON_LIBS) $(CSV_LIBS) -lm
rngd_client_SOURCES = \
	client/arguments.c client/beside.c client/client.h client/draw.c client/export.c \
	client/files.c client/help.c client/http.c client/ids.c client/join.c \
	client/main.c client/output.c client/pieces.c client/plot.c client/progress.c \
	client/retry_key.c client/special.c client/stream.c client/support.c client/values.c
