daemon_sources += \
	daemon/store/db/db.c \
	daemon/store/db/db.h \
	daemon/store/db/files.c \
	daemon/store/db/files.h \
	daemon/store/db/migrations.c \
	daemon/store/db/migrations.h \
	daemon/store/db/open.c \
	daemon/store/db/open.h \
	daemon/store/db/sql.c \
	daemon/store/db/sql.h \
	daemon/store/db/sqlite.c \
	daemon/store/db/sqlite.h \
	daemon/store/db/sqlite_open.c \
	daemon/store/db/tables.c \
	daemon/store/db/tables.h \
	daemon/store/db/witness.c \
	daemon/store/db/witness.h
if POSTGRES
daemon_sources += daemon/store/db/postgres.c \
	daemon/store/db/postgres.h \
	daemon/store/db/postgres_open.c
endif
