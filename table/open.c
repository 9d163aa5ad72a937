/* Checks the options, and runs the stages. */
#include "stages.h"

static bool refuse_option(struct table *table, const char *option, const char *rule)
{
    table->fault = TABLE_BAD_OPTION;
    table->option = option;
    snprintf(table->refusal, sizeof table->refusal, "%s%s %s", table->request.are_flags ? "--" : "",
             option, rule);
    return false;
}

/* Gives each series its part of the column option. */
static bool read_choices(struct table *table, const char *column)
{
    char *rest = table_allocate(table, strlen(column) + 1);

    if (!rest)
        return false;
    dialect_normalise(table, memcpy(rest, column, strlen(column) + 1)); /* as the header will be */
    for (size_t i = 0, count = table->request.wanted_count; i < count; i++)
        if (!(table->series[i].choice = i + 1 < count ? strsep(&rest, ",") : rest))
            return refuse_option(table, "column", "must name a column for each argument, as A,B");
    return true;
}

/* One value serves every file, and a list has a place for each, which may be empty. */
static bool read_header(struct table *table)
{
    struct table_request *request = &table->request;
    char given[60], *rest = given, *own = given;
    const bool is_short = snprintf(given, sizeof given, "%s",
                                   request->header ? request->header : "") < (int)sizeof given;

    for (size_t i = 0, is_list = strchr(given, ',') != NULL; i == 0 || i < request->file_count;
         i++) {
        char *value = rest ? strsep(&rest, ",") : "";
        own = is_list && i == request->place ? value : own;
        for (size_t is_yes = 0; is_yes < 2; is_yes++) {
            char *advice = table->header_advice[is_yes];
            snprintf(advice + strlen(advice), sizeof *table->header_advice - strlen(advice), "%s%s",
                     i > 0 ? "," : ADVICE(table, "header", ""),
                     i != request->place ? value
                     : is_yes            ? "yes"
                                         : "no");
        }
    }
    table->has_header = same_name(own, "yes");
    table->lacks_header = same_name(own, "no");
    request->header = *own ? request->header : NULL;
    return (is_short && !rest && (!*own || table->has_header || table->lacks_header)) ||
           refuse_option(table, "header", "is yes or no, or one of them for each file, as yes,no");
}

static bool read_options(struct table *table)
{
    struct table_request *request = &table->request;

    request->column = request->column && *request->column ? request->column : NULL;
    if (request->decimal && !is_listed(request->decimal, " point comma "))
        return refuse_option(table, "decimal", "is point or comma");
    if (request->decimal)
        table->mark = is_listed(request->decimal, " comma ") ? ',' : '.';
    if ((table->reads_ids = request->purpose == TABLE_IDS))
        request->wanted[0] = "ids", request->wanted_count = 1;
    return read_header(table) && (!request->column || read_choices(table, request->column));
}

bool table_open(struct table *table, char *bytes, size_t length)
{
    if (!read_options(table))
        return false;
    if (strlen(bytes) != length)
        return table_refuse(table, 0, "is not text, CSV or .npy; save a spreadsheet as CSV");
    dialect_normalise(table, bytes);
    return dialect_find_delimiter(table, bytes) && split_rows(table, bytes) && layout_find(table) &&
           columns_choose(table);
}
