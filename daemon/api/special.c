/* Special functions, evaluated a block at a time as the reply is sent. */
#include "api/api.h"
#include "base/metrics.h"
#include "codec/in/file_parts.h"
#include "codec/in/npy.h"
#include "codec/in/table_body.h"
#include "draw/spec.h"
#include "http/values.h"

#define BLOCK 512

struct argument {
    const char *name;
    struct numbers numbers; /* its shape and count serve for a .npy too */
    struct npy npy;         /* used until `numbers` has reals */
};

struct evaluation {
    const rngd_function *function;
    struct argument arguments[RNGD_ARGUMENTS_MAX];
    size_t arity;
    rngd_dtype dtype;
    struct span table; /* the body, if it is one */
    rngd_shape shape;  /* the result's, less the parts of a complex number */
    uint64_t count, done;
};

/* The next `count` elements: where they already lie, or else in the buffer. */
static const double *elements(const struct evaluation *evaluation, const struct argument *argument,
                              size_t count, double *buffer)
{
    const struct numbers *numbers = &argument->numbers;

    if (!numbers->reals)
        npy_read(&argument->npy, evaluation->done, count, buffer);
    else if (numbers->count == evaluation->count)
        return numbers->reals + evaluation->done;
    else
        rngd_broadcast(buffer, numbers->reals, &numbers->shape, &evaluation->shape,
                       evaluation->done, count);
    return buffer;
}

static void apply_rounded(const struct evaluation *evaluation, float *out,
                          const double *const arguments[], size_t count)
{
    float rounded[RNGD_ARGUMENTS_MAX][BLOCK];
    const float *floats[RNGD_ARGUMENTS_MAX];

    for (size_t i = 0; i < evaluation->arity; i++) {
        for (size_t j = 0; j < count; j++)
            rounded[i][j] = (float)arguments[i][j];
        floats[i] = rounded[i];
    }
    rngd_function_apply_f32(evaluation->function, out, floats, count);
}

static bool evaluate(void *context, void *out, size_t count)
{
    struct evaluation *evaluation = context;
    size_t results = rngd_function_results(evaluation->function);
    double buffers[RNGD_ARGUMENTS_MAX][BLOCK];
    char *next = out;
    const double *arguments[RNGD_ARGUMENTS_MAX];

    for (size_t left = count / results, length; left > 0; left -= length) {
        length = smaller(left, BLOCK);
        for (size_t i = 0; i < evaluation->arity; i++)
            arguments[i] = elements(evaluation, &evaluation->arguments[i], length, buffers[i]);
        if (evaluation->dtype == RNGD_FLOAT64)
            rngd_function_apply(evaluation->function, (double *)next, arguments, length);
        else
            apply_rounded(evaluation, (float *)next, arguments, length);
        evaluation->done += length;
        next += length * results * rngd_dtype_size(evaluation->dtype);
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
    const struct names arguments = names;
    names_add(&names, "format");
    names_add(&names, "dtype");

    evaluation->table = request->fields.table;
    request->fields.table = (struct span){0};
    if (evaluation->table.at || request->fields.has_files)
        table_body_add_field_names(&names);
    return fields_check(&request->fields, &names, NULL, NULL) &&
           (!request->fields.has_files ||
            file_parts_read(&request->fields, &arguments, TABLE_INPUT));
}

static bool read_dtype(const struct fields *fields, rngd_dtype *dtype)
{
    const struct names known = {2, {rngd_dtype_name(RNGD_FLOAT64), rngd_dtype_name(RNGD_FLOAT32)}};
    const struct field *field = fields_find(fields, "dtype");
    size_t index = 0;

    if (field && !field_choice(fields, field, &known, &index))
        return false;
    *dtype = index ? RNGD_FLOAT32 : RNGD_FLOAT64;
    return true;
}

static bool read_npy(struct span file, struct argument *argument, struct problem *problem)
{
    if (!npy_parse(file, argument->name, &argument->npy, problem))
        return false;
    argument->numbers.shape = argument->npy.shape;
    argument->numbers.count = argument->npy.file.count;
    return true;
}

/* A multipart form may give a file as a field. */
static bool read_field(const struct fields *fields, const struct field *field,
                       struct argument *argument)
{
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

/* A file is converted as it is read, unless its elements are needed more than once. */
static bool convert_if_repeated(struct request *request, struct argument *argument, uint64_t count)
{
    struct numbers *numbers = &argument->numbers;

    if (numbers->reals || numbers->count >= count)
        return true;
    numbers->reals =
        arena_alloc(&request->arena, numbers->count * sizeof(double), &request->problem);
    if (numbers->reals)
        npy_read(&argument->npy, 0, numbers->count, numbers->reals);
    return numbers->reals != NULL;
}

static bool find_shape(struct request *request, struct evaluation *evaluation, rngd_shape *shape)
{
    const rngd_shape *shapes[RNGD_ARGUMENTS_MAX];
    const char *first_array = NULL;
    rngd_error *error = NULL;

    for (size_t i = evaluation->arity; i-- > 0;) {
        const struct argument *argument = &evaluation->arguments[i];
        shapes[i] = &argument->numbers.shape;
        first_array = argument->numbers.count != 1 ? argument->name : first_array;
    }
    if (!problem_check(&request->problem,
                       rngd_function_shape(evaluation->function, shapes, shape, &error), &error) ||
        !check_value_count(shape, request->service->options->max_count, first_array,
                           &request->problem))
        return false;

    evaluation->shape = *shape;
    evaluation->shape.rank -= rngd_function_results(evaluation->function) > 1;
    evaluation->count = rngd_shape_count(&evaluation->shape);
    for (size_t i = 0; i < evaluation->arity; i++)
        if (!convert_if_repeated(request, &evaluation->arguments[i], evaluation->count))
            return false;
    return true;
}

struct next api_special(struct request *request)
{
    struct evaluation *evaluation =
        arena_zalloc(&request->arena, sizeof *evaluation, &request->problem);
    struct values values = {.source = evaluate, .context = evaluation};
    char buffer[JSON_MEMBERS_MAX], axes[RNGD_SHAPE_TEXT_MAX];
    struct text members = TEXT_OVER(buffer);

    if (!evaluation || !find_function(request, evaluation) ||
        !format_choose(&request->fields, request->headers.accept, &values.format) ||
        !read_dtype(&request->fields, &evaluation->dtype) ||
        !read_arguments(&request->fields, evaluation) ||
        !find_shape(request, evaluation, &values.shape))
        return FINISHED;

    text_printf(&members, "\"function\":\"%s\",\"shape\":[%s],",
                rngd_function_name(evaluation->function), rngd_shape_format(&values.shape, axes));
    values.dtype = evaluation->dtype;
    values.json_members = (struct span){members.at, members.length};
    return reply_values(request, &values);
}
