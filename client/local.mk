bin_PROGRAMS += rngd-client
rngd_client_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) $(CURL_CFLAGS) $(JANSSON_CFLAGS)
rngd_client_LDADD = table/libtable.la $(CURL_LIBS) $(JANSSON_LIBS) -lm
rngd_client_SOURCES = \
	client/arguments.c client/arguments.h client/files.c client/files.h client/help.c \
	client/help.h client/http.c client/http.h client/main.c client/output.c client/output.h \
	client/pieces.c client/pieces.h client/plot.c client/plot.h client/request.c \
	client/request.h client/stream.c client/stream.h client/support.c client/support.h \
	client/values.c client/values.h
