# rngd-server. All but main() is an archive, which the tests link too.
daemon_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/daemon \
	-DDEFAULT_CONFIG='"$(sysconfdir)/rngd-server.conf"' \
	$(MHD_CFLAGS) $(JANSSON_CFLAGS) $(CRYPTO_CFLAGS) $(SQLITE_CFLAGS) $(SYSTEMD_CFLAGS) $(LIBPQ_CFLAGS)

noinst_LTLIBRARIES += daemon/libdaemon.la
daemon_libdaemon_la_CPPFLAGS = $(daemon_cppflags)
daemon_libdaemon_la_LIBADD = \
	$(MHD_LIBS) $(JANSSON_LIBS) $(CRYPTO_LIBS) $(SQLITE_LIBS) $(SYSTEMD_LIBS) $(LIBPQ_LIBS) -lm
daemon_libdaemon_la_SOURCES = \
	daemon/admin.c \
	daemon/api/api.h \
	daemon/api/catalogue.c \
	daemon/api/catalogue.h \
	daemon/api/openapi.c \
	daemon/api/openapi_fields.c \
	daemon/api/openapi_fields.h \
	daemon/api/order.c \
	daemon/api/order.h \
	daemon/api/order_text.c \
	daemon/api/read_ahead.c \
	daemon/api/read_ahead.h \
	daemon/api/sample.c \
	daemon/api/special.c \
	daemon/api/status.c \
	daemon/api/streams.c \
	daemon/api/warm.c \
	daemon/api/warm.h \
	daemon/base/arena.c \
	daemon/base/arena.h \
	daemon/base/basics.h \
	daemon/base/clock.h \
	daemon/base/entropy.c \
	daemon/base/entropy.h \
	daemon/base/log.c \
	daemon/base/log.h \
	daemon/base/metrics.c \
	daemon/base/metrics.h \
	daemon/base/pool.c \
	daemon/base/pool.h \
	daemon/base/problem.c \
	daemon/base/problem.h \
	daemon/base/pulse.c \
	daemon/base/pulse.h \
	daemon/base/queue.c \
	daemon/base/queue.h \
	daemon/base/text.c \
	daemon/base/text.h \
	daemon/codec/body.c \
	daemon/codec/encoder.c \
	daemon/codec/encoder.h \
	daemon/codec/field_value.c \
	daemon/codec/field_value.h \
	daemon/codec/fields.c \
	daemon/codec/fields.h \
	daemon/codec/form.c \
	daemon/codec/format.c \
	daemon/codec/format.h \
	daemon/codec/json.c \
	daemon/codec/names.c \
	daemon/codec/names.h \
	daemon/codec/npy.c \
	daemon/codec/npy.h \
	daemon/codec/number_read.c \
	daemon/codec/number_read.h \
	daemon/codec/number_write.c \
	daemon/codec/number_write.h \
	daemon/codec/powers_of_ten.c \
	daemon/codec/powers_of_ten.h \
	daemon/codec/shape.c \
	daemon/codec/shape.h \
	daemon/codec/shortest.c \
	daemon/codec/shortest.h \
	daemon/codec/shortest_batch.c \
	daemon/codec/state.c \
	daemon/codec/state.h \
	daemon/commands.h \
	daemon/config_file.c \
	daemon/http/access.c \
	daemon/http/access.h \
	daemon/http/cors.c \
	daemon/http/cors.h \
	daemon/http/exchange.c \
	daemon/http/exchange.h \
	daemon/http/headers.c \
	daemon/http/headers.h \
	daemon/http/linger.c \
	daemon/http/linger.h \
	daemon/http/listeners.c \
	daemon/http/listeners.h \
	daemon/http/loop.c \
	daemon/http/loop.h \
	daemon/http/rate.c \
	daemon/http/rate.h \
	daemon/http/reply.c \
	daemon/http/reply.h \
	daemon/http/request.h \
	daemon/http/routes.c \
	daemon/http/routes.h \
	daemon/http/server.c \
	daemon/http/server.h \
	daemon/http/values.c \
	daemon/http/values.h \
	daemon/option_table.c \
	daemon/option_table.h \
	daemon/options.c \
	daemon/options.h \
	daemon/serve.c \
	daemon/service.h \
	daemon/store/backup.c \
	daemon/store/backup.h \
	daemon/store/batch.c \
	daemon/store/batch.h \
	daemon/store/db.c \
	daemon/store/db.h \
	daemon/store/files.c \
	daemon/store/files.h \
	daemon/store/keyring.c \
	daemon/store/keyring.h \
	daemon/store/operation.h \
	daemon/store/sql.c \
	daemon/store/sql.h \
	daemon/store/sqlite.c \
	daemon/store/store.c \
	daemon/store/store.h \
	daemon/store/stream.c \
	daemon/store/stream.h
if POSTGRES
daemon_libdaemon_la_SOURCES += daemon/store/postgres.c
endif

bin_PROGRAMS += rngd-server
rngd_server_SOURCES = daemon/main.c
rngd_server_CPPFLAGS = $(daemon_cppflags)
rngd_server_LDADD = daemon/libdaemon.la lib/librngd.la

EXTRA_DIST += tools/codec/powers_of_ten.py
