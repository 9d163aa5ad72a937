/*
 * What a sealed stream's log says of a draw: who asked, when, and for what. It is JSON in ASCII, so
 * that no database, editor or terminal has a reason to change a byte of it.
 */
#ifndef RNGD_RECORD_H
#define RNGD_RECORD_H

#include "draw/spec.h"

#define RECORD_MEBIBYTES_MAX 8

/* The bytes of a note, or of a salt. */
#define REMARK_MAX 1024

/* All but the entry's number and time, which the store supplies. */
struct record {
    const struct fields *fields;
    const struct draw_spec *spec; /* finished, by the time that the record is written */
    const char *key_id;           /* empty without a key */
    struct span note, salt;       /* `at` is NULL if it was not given */
};

/* Reads the note and the salt from record->fields. */
bool record_read_remarks(struct record *record);

/* The text is terminated, and in the fields' arena. */
bool record_write(const struct record *record, int64_t entry, int64_t time, struct span *text);

#endif
