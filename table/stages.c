/* Refusals, doubts and memory, for every stage. */
#include "stages.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 5, 0))) static void compose(char *out, size_t room,
                                                          const char *source, size_t line,
                                                          const char *format, va_list arguments)
{
    int length = line ? snprintf(out, room, "%.160s, line %zu: ", source, line)
                      : snprintf(out, room, "%.160s ", source);

    vsnprintf(out + length, room - (size_t)length, format, arguments);
}

void table_describe(struct table *table, size_t line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    compose(table->refusal, sizeof table->refusal, table->request.source, line, format, arguments);
    va_end(arguments);
}

void table_doubt(struct table *table, size_t line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!table->doubt[0])
        compose(table->doubt, sizeof table->doubt, table->request.source, line, format, arguments);
    va_end(arguments);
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
