/* Opening a store. One of an earlier version is migrated. Failures are logged, and give NULL. */
#ifndef RNGD_OPEN_H
#define RNGD_OPEN_H

#include "store/db/db.h"

/* Exactly one of folder and url is NULL. */
struct db *db_open(const char *folder, const char *url, enum db_use use);
struct db *db_open_folder(const char *folder, enum db_use use);
struct db *db_open_postgres(const char *url, enum db_use use);

/*
 * A backup is a SQLite file of the same schema. Creating needs an empty file to be there. Reading
 * never changes it: an old one is migrated in a copy.
 */
struct db *db_open_backup(const char *path, bool create);

#endif
