/* Reading a sealed stream's log, a page at a time. */
#include "api/api.h"
#include "http/reply.h"

/* jansson holds a record once, and the reply may escape every byte of it. */
#define COPIES_OF_A_RECORD 3
#define MEMORY_PER_ENTRY 768

struct log_page {
    struct operation operation;
    struct request *request;
    json_t *entries;
    int64_t last;
};

static void release(void *context)
{
    json_decref(((struct log_page *)context)->entries);
}

static void add_entry(void *context, int64_t entry, const char *record, const char *digest)
{
    struct log_page *page = context;
    struct request *request = page->request;

    if (arena_charge(&request->arena, COPIES_OF_A_RECORD * strlen(record) + MEMORY_PER_ENTRY,
                     &request->problem) &&
        json_array_append_new(page->entries,
                              json_pack("{s:s, s:s}", "record", record, "digest", digest)) != 0)
        (void)refuse_no_memory(&request->problem);
    page->last = entry;
}

static struct next write_page(struct request *request)
{
    const struct log_page *page = request->context;
    const struct operation *operation = &page->operation;
    const bool has_more =
        json_array_size(page->entries) > 0 && page->last + 1 < operation->view.seal.draws;

    /* As a number, a `next` of 0 would pass for the end. */
    reply_json(request, json_pack("{s:O, s:s?}", "entries", page->entries, "next",
                                  has_more ? db_digits(page->last).text : NULL));
    if (operation->unchanged)
        request->status = MHD_HTTP_NOT_MODIFIED;
    api_add_etag(request, operation);
    return FINISHED;
}

static struct next show_page(struct request *request)
{
    return in_background(job_kind_for_bytes(request->arena.charged), write_page);
}

static bool read_range(struct fields *fields, struct operation *operation)
{
    const struct field *field;
    uint64_t limit, after = 0;

    if (!api_read_page(fields, &limit, &field) || (field && !field_unsigned(fields, field, &after)))
        return false;
    operation->limit = (int64_t)limit;
    if (field)
        operation->first_entry = after < INT64_MAX ? (int64_t)after + 1 : INT64_MAX;
    return true;
}

struct next api_stream_log(struct request *request)
{
    struct log_page *page = arena_zalloc(&request->arena, sizeof *page, &request->problem);

    if (!page || !api_start_operation(request, OPERATION_READ_LOG, &page->operation) ||
        !read_range(&request->fields, &page->operation))
        return FINISHED;
    request->context = page;
    request->release = release;
    page->request = request;
    page->entries = json_array();
    page->operation.entry_reader = add_entry;
    page->operation.list_context = page;
    return after_store(&page->operation, show_page);
}
