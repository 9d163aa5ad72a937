/* What the files of rngd-client offer each other. It is short-lived, so a failure ends it at once.
 */
#ifndef RNGD_CLIENT_H
#define RNGD_CLIENT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "table/npy_file.h"
#include "table/same_name.h"
#include "table/table.h"

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define PRINTF_LIKE(place) __attribute__((format(printf, place, (place) + 1)))
#define EXIT_USAGE 2

/* support.c. Memory lasts until the exit, except for a buffer's. */
struct buffer {
    char *at; /* terminated, once anything has been added */
    size_t length, capacity;
};

extern const struct allocator lasting_memory;

void warn(const char *format, ...) PRINTF_LIKE(1);
#define die(status, ...) (warn(__VA_ARGS__), exit(status))
void *must(void *pointer) __attribute__((returns_nonnull));
void *keep(void *memory) __attribute__((returns_nonnull));
char *text_of(const char *format, ...) PRINTF_LIKE(1);
void buffer_add(struct buffer *buffer, const char *string);
void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add_npy_header(struct buffer *buffer, const char *type, const uint64_t *axes,
                           size_t rank);
const char *text_of_axes(const uint64_t *axes, size_t rank); /* 2,3 */
struct buffer read_file(const char *path);                   /* "-" is standard input */

/* arguments.c. An option that the client does not know is a field for the daemon. */
extern const char **words; /* NULL follows the last */
extern size_t word_count;

void arguments_parse(int argc, char **argv);
const char *option(const char *name); /* NULL if it was not given */
const char *field(const char *name);
/* If any field is @FILE or ids, takes them all as the parts of a form. The files may have --column.
 */
struct buffer arguments_as_parts(bool takes_columns);
const char *fields_as_form(void); /* those not taken. Each pair ends with & */
void arguments_warn_of_unused(void);
void arguments_print_options(void);

/* http.c */
struct call {
    const char *method, *target, *body, *headers[2];
    size_t body_length;
    bool is_unsafe_to_repeat;

    /* For a reply that is no refusal. */
    void (*on_head)(struct call *call);
    void (*on_body)(struct call *call, const char *bytes, size_t length);

    bool may_pass;       /* the last try's fault */
    bool is_too_large;   /* the same */
    bool may_have_acted; /* in any try */
    unsigned failures;   /* in a row */
    time_t failing_since;
};

extern const char *http_failure; /* why the last try failed */

void http_open(void);
const char *http_escape(const char *text);
const char *http_segment(const char *name);
bool http_try(struct call *call);
bool http_wait_to_retry(struct call *call); /* false to give up */
const char *http_header(const char *name);  /* empty if the reply lacks it */
json_t *http_json(struct call *call);       /* NULL on failure; it lasts until the next call */

/* ids.c adds the field of --ids as a part of a form, and keeps them. */
void form_add_ids(struct buffer *form, const char *value, const char *column);
const char *id_at(size_t index); /* NULL past the last */

/* files.c. A table gives an array for each wanted name, and a .npy file one. Returns how many. */
size_t arrays_read(struct npy_file arrays[], struct table_request request, const char *path,
                   struct buffer content);
const char *source_of(const char *path); /* for messages */
void buffer_add_array(struct buffer *body, const struct npy_file *array, size_t first,
                      size_t count);
void form_open_part(struct buffer *form, const char *name);
void form_add_file(struct buffer *form, const char *name, const char *path, const char *column);
void form_close(struct buffer *form);
void call_set_body(struct call *call, struct buffer form,
                   const char *otherwise); /* if it is empty */

/* values.c fetches a reply of values whole, and writes or plots it. The call's query is open. */
enum source {
    FROM_FUNCTION,
    FROM_STATE,
    FROM_STREAM
};

struct delivery {
    const char *format;
    void (*sink)(const char *bytes, size_t length); /* given whole values, if they are text */
    double part_done, part_left;                    /* of the work, before and after this reply */
};

typedef bool fetcher(struct call *call, struct delivery delivery);

fetcher values_fetch;
void values_deliver(struct call *call, enum source from, fetcher *fetch);
double values_in_shape(const char *axes);

/* pieces.c sends a function `count` arrays of one shape, whole or in pieces. */
struct input {
    const char *function, *const *names;
    struct npy_file arrays[TABLE_WANTED_MAX];
    size_t count;
    struct buffer other_files;
};

void pieces_deliver(struct call *call, const struct input *given);

/* join.c. Returns how to fetch each piece of the input, so that the whole is delivered. */
struct delivery join_open(struct delivery delivery, const struct input *input);

/* beside.c. Returns how to fetch a draw, so that each id is shown beside its values. */
struct delivery beside_open(const char *format);

/* output.c writes standard output, or a file that appears whole or not at all. */
const char *output_format(void);
bool format_is_binary(const char *format);
void output_open(void);
bool output_is_terminal(void);
bool output_is_draft(void);
void output_write(const char *bytes, size_t length);
void output_finish(void);

/* plot.c takes whole values in the text format. */
void plot_take(const char *bytes, size_t length);
void plot_print(void);

/* progress.c */
void progress_show(double part, size_t bytes);
void progress_wipe(void);

/* retry_key.c gives a call that moves a stream its key, and tells the user if they come to need it.
 */
void retry_key_add(struct call *call, double values);
void retry_key_retire(void);

/* export.c writes a sealed stream to the output, which is open. */
void export_stream(const char *name);

/* The commands, each in the file of its name. */
void command_draw(void);
void command_special(void);
void command_stream(void);
void command_help(void);

/* help.c reads the catalogue. */
const char *string_at(const json_t *object, const char *key); /* empty unless it is a string */
const json_t *catalogue_find(const json_t *catalogue, const char *list, const char *name);

#endif
