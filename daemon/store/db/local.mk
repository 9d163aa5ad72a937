daemon_sources += \
	daemon/store/db/db.c \
	daemon/store/db/db.h \
	daemon/store/db/files.c \
	daemon/store/db/files.h \
	daemon/store/db/sql.c \
	daemon/store/db/sql.h \
	daemon/store/db/sqlite.c
if POSTGRES
daemon_sources += daemon/store/db/postgres.c
endif
