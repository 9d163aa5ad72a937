/* Any bytes give a value for each row, or a refusal. The first byte chooses the options, and the
 * length the purpose. */
#include "table/table.h"

#include "fuzz/fuzz.h"

static void *blocks[8];
static size_t block_count;

static void *allocate(void *context, size_t size)
{
    (void)context;
    require(block_count < sizeof blocks / sizeof *blocks);
    return blocks[block_count++] = malloc(size);
}

static struct table_request request_for(unsigned choice, enum table_purpose purpose)
{
    static const char *const columns[] = {NULL, "2", "x", "1,q"};
    static const char *const decimals[] = {NULL, NULL, "point", "comma"};
    static const char *const headers[] = {NULL, NULL, "yes", "no"};

    return (struct table_request){.purpose = purpose,
                                  .source = "",
                                  .wanted = {"x", "q"},
                                  .wanted_count = purpose == TABLE_INPUT ? 1 + choice / 64 % 2 : 1,
                                  .column = columns[choice % 4],
                                  .decimal = decimals[choice / 4 % 4],
                                  .header = headers[choice / 16 % 4],
                                  .allocator = {allocate, NULL}};
}

static const char *count_text(void *count, const char *text)
{
    require(*text != '\0');
    ++*(size_t *)count;
    return NULL;
}

static bool read_all(struct table *table)
{
    size_t count = 0;

    require(table->row_count > 0);
    if (table->request.purpose != TABLE_INPUT) {
        bool is_visited = table_visit(table, count_text, &count);
        require(!is_visited || count == table->row_count * table->span);
        return is_visited;
    }

    double *values = malloc(table->row_count * sizeof *values);
    bool is_read = true;

    require(values != NULL);
    for (size_t i = 0; i < table->request.wanted_count && is_read; i++)
        is_read = table_read(table, i, values);
    free(values);
    return is_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;

    struct table table = {.request = request_for(data[0], (enum table_purpose)(size % 3))};
    char *bytes = copy_of(data + 1, size - 1);
    char *text = bytes;
    size_t length = size - 1;

    if (!decode_text(&text, &length, table.request.allocator)) {
        bool is_read = table_open(&table, text, length) && read_all(&table);
        require(is_read == !table.refusal[0]);
    }
    while (block_count > 0)
        free(blocks[--block_count]);
    free(bytes);
    return 0;
}
