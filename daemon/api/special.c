/* Special functions, evaluated a block at a time as the reply is sent. */
#include "api/api.h"
#include "base/metrics.h"
#include "codec/in/npy.h"
#include "codec/in/table_body.h"
#include "draw/spec.h"
#include "http/values.h"

#define BLOCK 512

struct argument {
    const char *name;
    struct numbers numbers; /* its shape serves for a .npy too */
    struct npy npy;         /* used if it has data */
};

struct evaluation {
    const rngd_function *function;
    struct argument arguments[RNGD_ARGUMENTS_MAX];
    size_t arity;
    struct span table; /* the body, if it is one */
    uint64_t done;
};

/* The next `count` elements: where they already lie, or else in the buffer. */
static const double *elements(const struct argument *argument, uint64_t first, size_t count,
                              double *buffer)
{
    bool is_scalar = argument->numbers.shape.rank == 0;

    if (!argument->npy.file.data && !is_scalar)
        return argument->numbers.reals + first;
    if (argument->npy.file.data)
        npy_read(&argument->npy, is_scalar ? 0 : first, is_scalar ? 1 : count, buffer);
    else
        buffer[0] = argument->numbers.reals[0];
    for (size_t i = 1; is_scalar && i < count; i++)
        buffer[i] = buffer[0];
    return buffer;
}

static bool evaluate(void *context, void *out, size_t count)
{
    struct evaluation *evaluation = context;
    size_t results = rngd_function_results(evaluation->function);
    double buffers[RNGD_ARGUMENTS_MAX][BLOCK], *next = out;
    const double *arguments[RNGD_ARGUMENTS_MAX];

    for (size_t left = count / results, length; left > 0; left -= length) {
        length = smaller(left, BLOCK);
        for (size_t i = 0; i < evaluation->arity; i++)
            arguments[i] =
                elements(&evaluation->arguments[i], evaluation->done, length, buffers[i]);
        rngd_function_apply(evaluation->function, next, arguments, length);
        evaluation->done += length;
        next += length * results;
    }
    metrics_add(METRIC_SPECIAL_VALUES, (int64_t)count);
    return true;
}

static bool find_function(struct request *request, struct evaluation *evaluation)
{
    struct names names = {0};
    size_t index;

    while (rngd_function_at(names.count))
        names_add(&names, rngd_function_name(rngd_function_at(names.count)));
    if (!names_choose(&names, request->names[0], "function", PROBLEM_NOT_FOUND, &index,
                      &request->problem))
        return false;
    evaluation->function = rngd_function_at(index);

    names.count = 0;
    while (names_add(&names, rngd_function_argument_at(evaluation->function, names.count)))
        evaluation->arguments[evaluation->arity++].name = names.at[names.count - 1];
    names_add(&names, "format");

    evaluation->table = request->fields.table;
    request->fields.table = (struct span){0};
    if (evaluation->table.at)
        table_body_add_field_names(&names);
    return fields_check(&request->fields, &names, NULL, NULL);
}

static bool read_npy(struct span file, struct argument *argument, struct problem *problem)
{
    if (!npy_parse(file, argument->name, &argument->npy, problem))
        return false;
    if (shape_count(&argument->npy.shape) != 1)
        argument->numbers.shape = argument->npy.shape;
    return true;
}

/* A multipart form may give a file as a field. */
static bool read_field(const struct fields *fields, const struct field *field,
                       struct argument *argument)
{
    const char *archive = decode_name_archive(field->value.at, field->value.length);

    if (archive)
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, argument->name, "%s %s",
                      argument->name, archive);
    if (npy_has_magic(field->value))
        return read_npy(field->value, argument, fields->problem);
    return field_reals(fields, field, NULL, &argument->numbers);
}

/* A .npy file or a table supplies what the fields leave out. */
static bool read_arguments(const struct fields *fields, struct evaluation *evaluation)
{
    size_t supplied = evaluation->table.at ? RNGD_ARGUMENTS_MAX : fields->npy.at != NULL;
    struct numbers *columns[RNGD_ARGUMENTS_MAX];
    struct names wanted = {0};

    for (size_t i = 0; i < evaluation->arity; i++) {
        struct argument *argument = &evaluation->arguments[i];
        const struct field *field = fields_find(fields, argument->name);

        if (field) {
            if (!read_field(fields, field, argument))
                return false;
            continue;
        }
        if (wanted.count == supplied)
            return refuse(fields->problem, PROBLEM_INVALID_FIELD, argument->name,
                          "%s is required: a number, or an array of them%s", argument->name,
                          fields->npy.at ? ". A .npy body supplies only one argument" : "");
        if (fields->npy.at && !read_npy(fields->npy, argument, fields->problem))
            return false;
        columns[wanted.count] = &argument->numbers;
        names_add(&wanted, argument->name);
    }
    if (supplied > 0 && wanted.count == 0)
        return refuse(fields->problem, PROBLEM_DUPLICATE_FIELD,
                      evaluation->arguments[evaluation->arity - 1].name,
                      "the query gives every argument, so none is left for the body to supply");
    return !evaluation->table.at || table_body_read(fields, evaluation->table, &wanted, columns);
}

static bool find_shape(struct request *request, const struct evaluation *evaluation,
                       struct shape *shape)
{
    const struct argument *first = NULL;
    char these[SHAPE_TEXT_MAX], those[SHAPE_TEXT_MAX];

    for (size_t i = 0; i < evaluation->arity; i++) {
        const struct argument *argument = &evaluation->arguments[i];
        if (argument->numbers.shape.rank == 0)
            continue;
        first = first ? first : argument;
        if (!shape_equal(&first->numbers.shape, &argument->numbers.shape))
            return refuse(&request->problem, PROBLEM_INVALID_FIELD, argument->name,
                          "%s has shape [%s], but %s has [%s]; they must be alike, or one a number",
                          argument->name, shape_format(&argument->numbers.shape, these),
                          first->name, shape_format(&first->numbers.shape, those));
    }

    *shape = first ? first->numbers.shape : (struct shape){1, {1}};
    if (rngd_function_results(evaluation->function) > 1)
        shape->axes[shape->rank++] = rngd_function_results(evaluation->function);
    return check_value_count(shape, request->service->options->max_count,
                             first ? first->name : NULL, &request->problem);
}

struct next api_special(struct request *request)
{
    struct evaluation *evaluation =
        arena_zalloc(&request->arena, sizeof *evaluation, &request->problem);
    struct values values = {.dtype = RNGD_FLOAT64, .source = evaluate, .context = evaluation};
    char buffer[JSON_MEMBERS_MAX], axes[SHAPE_TEXT_MAX];
    struct text members = TEXT_OVER(buffer);

    if (!evaluation || !find_function(request, evaluation) ||
        !format_choose(&request->fields, request->headers.accept, &values.format) ||
        !read_arguments(&request->fields, evaluation) ||
        !find_shape(request, evaluation, &values.shape))
        return FINISHED;

    text_printf(&members, "\"function\":\"%s\",\"shape\":[%s],",
                rngd_function_name(evaluation->function), shape_format(&values.shape, axes));
    values.json_members = (struct span){members.at, members.length};
    return reply_values(request, &values);
}
