#include "store/db/tables.h"

#include <openssl/evp.h>

#include "base/clock.h"
#include "base/log.h"

#define KEY_COLUMNS_MAX 3
#define KEY_TEXT_MAX 256
#define ROW_TEXT_MAX 4096
#define COMPLAINT_INTERVAL (10 * SECOND)

const struct table clients_table = {
    .noun = "client",
    .columns = {"client_name", "streams", "retries"},
    .key_columns = 1,
    .page = SQL_PAGE_CLIENTS,
    .save = SQL_SAVE_CLIENT,
};

const struct table streams_table = {
    .noun = "stream",
    .columns = {"client_name", "name", "origin", "state", "tag", "era"},
    .key_columns = 2,
    .has_checksums = true,
    .page = SQL_PAGE_STREAMS,
    .save = SQL_SAVE_STREAM,
};

const struct table retries_table = {
    .noun = "retry key",
    .columns = {"client_name", "era", "key", "fingerprint", "start", "expires"},
    .key_columns = 3,
    .has_checksums = true,
    .page = SQL_PAGE_RETRIES,
    .save = SQL_SAVE_RETRY,
};

const struct table keys_table = {
    .noun = "API key",
    .columns = {"id", "client_name", "hash", "created", "is_revoked", "role", "prefix", "expires"},
    .key_columns = 1,
    .has_checksums = true,
    .page = SQL_PAGE_KEYS,
    .save = SQL_SAVE_KEY,
};

int64_t checksum_of(struct span text)
{
    unsigned char digest[EVP_MAX_MD_SIZE];

    if (!EVP_Digest(text.at, text.length, digest, NULL, EVP_sha256(), NULL))
        return -1;
    return (int64_t)digest[0] << 24 | digest[1] << 16 | digest[2] << 8 | digest[3];
}

static struct span join(const char *const values[], size_t count, char buffer[ROW_TEXT_MAX])
{
    struct text text = text_over(buffer, ROW_TEXT_MAX);

    for (size_t i = 0; i < count; i++) {
        text_add(&text, i ? " " : "");
        text_add(&text, values[i]);
    }
    return (struct span){text.at, text.length};
}

static int64_t sum_up(struct db *db, const char *const values[], size_t count)
{
    char buffer[ROW_TEXT_MAX];
    int64_t checksum = checksum_of(join(values, count, buffer));

    if (checksum < 0)
        db_fail(db, "OpenSSL could not make a checksum");
    return checksum;
}

static size_t width_of(const struct table *table)
{
    size_t width = 0;

    while (table->columns[width])
        width++;
    return width;
}

static void take_values(const struct table *table, const struct db_row *row,
                        const char *values[DB_COLUMNS_MAX])
{
    for (size_t i = 0; i < DB_COLUMNS_MAX; i++)
        values[i] = table->columns[i] ? db_text(row, table->columns[i]) : "";
}

void table_save(struct db *db, const struct table *table, const char *const values[])
{
    const char *parameters[DB_COLUMNS_MAX];
    size_t width = width_of(table);
    struct db_digits key = db_digits(sum_up(db, values, table->key_columns));
    struct db_digits whole = db_digits(sum_up(db, values, width));

    memcpy(parameters, values, width * sizeof *values);
    parameters[width] = key.text;
    parameters[width + 1] = whole.text;
    db_run(db, table->save, parameters);
}

void table_save_row(struct db *db, const struct table *table, const struct db_row *row,
                    const char *column, const char *value)
{
    const char *values[DB_COLUMNS_MAX];

    take_values(table, row, values);
    for (size_t i = 0; column && table->columns[i]; i++)
        if (strcmp(table->columns[i], column) == 0)
            values[i] = value;
    table_save(db, table, values);
}

bool table_row_is_sound(struct db *db, const struct table *table, const struct db_row *row)
{
    static _Thread_local int64_t next_complaint;
    const char *values[DB_COLUMNS_MAX];
    char key[ROW_TEXT_MAX];

    take_values(table, row, values);
    if (!table->has_checksums ||
        sum_up(db, values, width_of(table)) == db_integer(row, "row_checksum"))
        return true;
    if (clock_now() >= next_complaint) {
        log_line(LOG_ERR, "%s is damaged: the %s \"%.300s\" fails its checksum", db->name,
                 table->noun, join(values, table->key_columns, key).at);
        next_complaint = clock_now() + COMPLAINT_INTERVAL;
    }
    return false;
}

struct scan {
    const struct table *table;
    db_row_reader *read;
    void *context;
    size_t rows_in_page;
    struct row_key {
        char columns[KEY_COLUMNS_MAX][KEY_TEXT_MAX];
    } last;
};

static void scan_row(void *context, const struct db_row *row)
{
    struct scan *scan = context;

    scan->read(scan->context, row);
    if (++scan->rows_in_page == SQL_PAGE_ROWS)
        for (size_t i = 0; i < scan->table->key_columns; i++)
            COPY_STRING(scan->last.columns[i], db_text(row, scan->table->columns[i]));
}

void table_scan(struct db *db, const struct table *table, db_row_reader *read, void *context)
{
    struct scan scan = {.table = table, .read = read, .context = context};

    do {
        struct row_key after = scan.last;
        scan.rows_in_page = 0;
        db_query(db, table->page,
                 DB_PARAMETERS(after.columns[0], after.columns[1], after.columns[2]), scan_row,
                 &scan);
    } while (db_flush(db) && scan.rows_in_page == SQL_PAGE_ROWS);
}

struct verification {
    struct db *db;
    const struct table *table;
    size_t damaged;
};

static void verify_row(void *context, const struct db_row *row)
{
    struct verification *self = context;
    const char *values[DB_COLUMNS_MAX];

    if (table_row_is_sound(self->db, self->table, row))
        return;
    self->damaged++;
    take_values(self->table, row, values);
    if (sum_up(self->db, values, self->table->key_columns) != db_integer(row, "key_checksum"))
        db_fail(self->db, "the name of a %s has changed", self->table->noun);
}

void tables_verify(struct db *db)
{
    const struct table *const tables[] = {&streams_table, &retries_table, &keys_table};
    struct verification verification = {.db = db};

    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        verification.table = tables[i];
        table_scan(db, tables[i], verify_row, &verification);
    }
    if (verification.damaged > 0 && !db->failed)
        log_line(LOG_ERR, "%zu damaged row(s) of %s will be refused", verification.damaged,
                 db->name);
}
