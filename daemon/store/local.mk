daemon_sources += \
	daemon/store/backup.c \
	daemon/store/backup.h \
	daemon/store/batch.c \
	daemon/store/batch.h \
	daemon/store/keyring.c \
	daemon/store/keyring.h \
	daemon/store/operation.h \
	daemon/store/store.c \
	daemon/store/store.h \
	daemon/store/stream.c \
	daemon/store/stream.h
