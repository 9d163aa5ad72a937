/* Refusals and memory, for every stage. */
#include "stages.h"

#include <stdarg.h>

void table_describe(struct table *table, size_t line, const char *format, ...)
{
    char *out = table->refusal;
    int length = line ? snprintf(out, 200, "%.160s, line %zu: ", table->request.source, line)
                      : snprintf(out, 200, "%.160s ", table->request.source);
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(out + length, sizeof table->refusal - (size_t)length, format, arguments);
    va_end(arguments);
}

bool table_refuse_header(struct table *table, const struct table_row *row, const char *cell)
{
    return table_refuse(table, row->line,
                        "\"%.60s\" may be data, or part of a header; add %s if this row is data, "
                        "and %s if it is a header",
                        cell, EITHER_HEADER(table));
}

bool table_refuse_memory(struct table *table)
{
    table->fault = TABLE_NO_MEMORY;
    return table_refuse(table, 0, "does not fit in memory");
}

void *table_allocate(struct table *table, size_t size)
{
    void *memory = table->request.allocator.allocate(table->request.allocator.context, size);

    if (!memory)
        table_refuse_memory(table);
    return memory;
}
