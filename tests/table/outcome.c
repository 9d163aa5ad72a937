#include "outcome.h"

#include <stdlib.h>
#include <string.h>

static void *blocks[8];
static int block_count, refused_block = -1;

static void *allocate(void *context, size_t size)
{
    (void)context;
    require(block_count < (int)COUNT_OF(blocks), "too many allocations");
    return block_count == refused_block ? NULL : (blocks[block_count++] = malloc(size));
}

void outcome_refuse_allocation(int index)
{
    refused_block = index;
}

static const char *print_text(void *out, const char *text)
{
    fprintf(out, "%s%s", ftell(out) ? "~" : "", text);
    return strcmp(text, "bad") == 0 ? "is bad" : NULL;
}

static bool print_values(struct table *table, FILE *out)
{
    double values[64];

    if (table->request.purpose != TABLE_INPUT)
        return table_visit(table, print_text, out);
    require(table->row_count <= COUNT_OF(values), "too many rows");
    for (size_t i = 0; i < table->request.wanted_count; i++) {
        if (!table_read(table, i, values))
            return false;
        for (size_t row = 0; row < table->row_count; row++)
            fprintf(out, "%s%.15g", row ? " " : i ? "|" : "", values[row]);
    }
    return true;
}

const struct outcome *outcome_of(const char *bytes, size_t length, struct table_request request)
{
    static struct outcome outcome;
    char *copy = calloc(length + 1, 1);

    ck_assert_ptr_nonnull(copy);
    request.source = "t";
    request.are_flags = true;
    request.allocator = (struct allocator){allocate, NULL};
    request.wanted[0] = request.wanted[0] ? request.wanted[0] : "x";
    request.wanted_count = request.wanted[1] ? 2 : 1;
    outcome = (struct outcome){.table.request = request};

    FILE *out = fmemopen(outcome.values, sizeof outcome.values, "w");
    char *text = memcpy(copy, bytes, length);
    const char *fault = decode_text(&text, &length, request.allocator);
    bool is_read =
        !fault && table_open(&outcome.table, text, length) && print_values(&outcome.table, out);
    fclose(out);
    if (fault)
        snprintf(outcome.table.refusal, sizeof outcome.table.refusal, "t %s", fault);
    if (!is_read)
        outcome.values[0] = '\0';
    while (block_count > 0)
        free(blocks[--block_count]);
    refused_block = -1;
    free(copy);
    return &outcome;
}
