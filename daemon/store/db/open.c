#include "config.h"

#include "store/db/open.h"

#include "base/log.h"

struct db *db_open(const char *folder, const char *url, enum db_use use)
{
    if (folder)
        return db_open_folder(folder, use);
#ifdef HAVE_LIBPQ
    return db_open_postgres(url, use);
#else
    (void)url;
    log_line(LOG_ERR, "--store needs PostgreSQL support: install libpq's headers and build again");
    return NULL;
#endif
}
