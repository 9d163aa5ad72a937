daemon_sources += \
	daemon/http/connection.c \
	daemon/http/connection.h \
	daemon/http/cors.c \
	daemon/http/cors.h \
	daemon/http/deferred_close.c \
	daemon/http/deferred_close.h \
	daemon/http/exchange.c \
	daemon/http/exchange.h \
	daemon/http/headers.c \
	daemon/http/headers.h \
	daemon/http/listeners.c \
	daemon/http/listeners.h \
	daemon/http/loop.c \
	daemon/http/loop.h \
	daemon/http/reply.c \
	daemon/http/reply.h \
	daemon/http/request.h \
	daemon/http/router.c \
	daemon/http/router.h \
	daemon/http/server.c \
	daemon/http/server.h \
	daemon/http/service.h \
	daemon/http/values.c \
	daemon/http/values.h
