daemon_sources += \
	daemon/base/arena.c \
	daemon/base/arena.h \
	daemon/base/basics.h \
	daemon/base/clock.h \
	daemon/base/entropy.c \
	daemon/base/entropy.h \
	daemon/base/heartbeat.c \
	daemon/base/heartbeat.h \
	daemon/base/log.c \
	daemon/base/log.h \
	daemon/base/metrics.c \
	daemon/base/metrics.h \
	daemon/base/names.c \
	daemon/base/names.h \
	daemon/base/options.h \
	daemon/base/pool.c \
	daemon/base/pool.h \
	daemon/base/problem.c \
	daemon/base/problem.h \
	daemon/base/queue.c \
	daemon/base/queue.h \
	daemon/base/shape.c \
	daemon/base/shape.h \
	daemon/base/text.c \
	daemon/base/text.h
