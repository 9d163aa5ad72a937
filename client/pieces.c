#include "pieces.h"

#include "arguments.h"
#include "join.h"
#include "table/table.h"

#define PIECE_MAX ((size_t)1 << 20)

static struct list {
    curl_mimepart *part;
    struct npy_file array; /* of JSON, only the shape */
    const char **marks;    /* of JSON: the bracket or comma before each item, and then the end */
} lists[TABLE_WANTED_MAX];
static size_t list_count;

void pieces_add_array(struct call *call, const char *name, struct npy_file array)
{
    lists[list_count++] = (struct list){call_add_part(call, name, "", 0), array, NULL};
}

void pieces_add_json(struct call *call, const char *name, const char *json)
{
    struct buffer marks = {0};
    const char *at = json;

    for (bool is_in_quotes = false; *at; at += *at == '\\' && at[1] ? 2 : 1) {
        if (at == json || (*at == ',' && !is_in_quotes))
            buffer_add(&marks, &at, sizeof at);
        is_in_quotes ^= *at == '"';
    }
    const size_t count = marks.length / sizeof at;
    buffer_add(&marks, &at, sizeof at);
    pieces_add_array(call, name, (struct npy_file){.rank = 1, .axes = {count}, .count = count});
    lists[list_count - 1].marks = keep(marks.at);
}

static void load_piece(const struct list *list, size_t first, uint64_t count)
{
    const struct npy_file *array = &list->array;
    const bool is_whole = count == array->count;
    struct buffer piece = {0};
    char header[NPY_HEADER_MAX];

    if (list->marks) {
        const char *start = list->marks[first] + 1;
        buffer_add(&piece, "[", 1);
        buffer_add(&piece, start, (size_t)(list->marks[first + count] - start));
        buffer_add(&piece, "]", first + count < array->count); /* the last has its own */
    } else {
        buffer_add(&piece, header,
                   npy_file_write_header(header, array->type, is_whole ? array->axes : &count,
                                         is_whole ? array->rank : 1));
        for (size_t i = first; i < first + count; i++)
            buffer_add(&piece, npy_file_element(array, i), array->element_size);
    }
    if (curl_mime_data(list->part, piece.at, piece.length) != CURLE_OK)
        die(EXIT_FAILURE, "out of memory");
    free(piece.at);
}

static bool has_other_arrays(void)
{
    for (const struct field *at = fields; at < fields + field_count; at++)
        if (!same_name(at->name, "ids") && (*at->value == '@' || strchr(at->value, ',')))
            return true;
    return false;
}

/* A function's other arrays would have to be cut as well. A draw's mostly serve every id. */
static bool can_cut(void)
{
    if (!field("ids"))
        return !has_other_arrays();
    const char *slice = field("slice") ? field("slice") + strspn(field("slice"), "[ ") : ":";
    return lists->array.rank == 1 && *slice == ':' &&
           strchr(",]", slice[1 + strspn(slice + 1, " ")]);
}

bool pieces_fetch(struct call *call, struct delivery whole)
{
    const size_t total = lists->array.count;
    size_t first = 0, count, most = can_cut() && !has_other_arrays() ? PIECE_MAX : total;

    do {
        count = most < total - first ? most : total - first;
        for (size_t i = 0; i < list_count; i++)
            load_piece(&lists[i], first, count);
        if (values_fetch(call,
                         count == total ? whole : join_piece(whole, &lists->array, first, count))) {
            most -= first == 0 && most > 1; /* so that no array can fit every piece by chance */
            first += count;
        } else if (call->is_too_large && count > 1 && can_cut()) {
            most = count / 2 < PIECE_MAX ? count / 2 : PIECE_MAX;
        } else {
            if (count < total)
                http_failure = text_of(
                    "%s. This was the piece from item %zu of a list that is too large "
                    "for one request, beside which no option can have a value for each item",
                    http_failure, first + 1);
            return false;
        }
    } while (first < total);
    return true;
}
