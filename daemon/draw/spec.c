#include "draw/spec.h"

#include <inttypes.h>
#include <math.h>

#include "codec/in/file_parts.h"
#include "codec/in/table_body.h"
#include "draw/like_fields.h"

/* A shuffle holds up to 22 bytes a value. */
#define ROW_LENGTH_MAX 10000000

static bool find_distribution(struct span typed, struct draw_spec *spec, struct problem *problem)
{
    spec->distribution = rngd_distribution_by_name(typed.at, typed.length);
    if (spec->distribution)
        return true;

    const rngd_distribution *meant = rngd_distribution_by_alias(typed.at, typed.length), *known;
    struct names names = {0};
    while ((known = rngd_distribution_at(names.count)) &&
           names_add(&names, rngd_distribution_name(known)))
        continue;
    names_refuse(&names, typed, meant ? rngd_distribution_name(meant) : NULL, "distribution",
                 PROBLEM_NOT_FOUND, problem);
    return false;
}

/* The parameter, not yet given, that another library calls by that name. */
static const rngd_param *find_alias(const struct draw_spec *spec, const struct fields *fields,
                                    struct span typed)
{
    const rngd_param *param = rngd_param_by_alias(spec->distribution, typed.at, typed.length);
    return param && !fields_find(fields, rngd_param_name(param)) ? param : NULL;
}

static const char *hint_for(const void *context, const struct fields *fields, struct span typed)
{
    const rngd_param *param = find_alias(context, fields, typed);
    return param ? rngd_param_name(param) : rngd_field_by_alias(typed.at, typed.length);
}

/* An alias can be one of our own fields, as gamma's "shape" is, and so pass for known. */
static bool check_aliases(const struct fields *fields, const struct draw_spec *spec)
{
    const rngd_param *param;
    const char *alias;

    for (size_t i = 0; (param = spec_param(spec, i)); i++) {
        const char *name = rngd_param_name(param);
        if (!(rngd_param_flags(param) & RNGD_PARAM_REQUIRED) || fields_find(fields, name))
            continue;
        for (size_t j = 0; (alias = rngd_param_alias_at(param, j)); j++)
            if (fields_find(fields, alias))
                return refuse(fields->problem, PROBLEM_INVALID_FIELD, name,
                              "%s is required; did you mean \"%s\" by \"%s\", which has another "
                              "meaning here?",
                              name, name, alias);
    }
    return true;
}

static bool check_names(struct fields *fields, const struct names *known,
                        const struct draw_spec *spec)
{
    static const char *const common[] = {"count", "shape", "slice", "method", "dtype", "format"};
    struct names all;

    for (all.count = 0; spec_param(spec, all.count);)
        names_add(&all, rngd_param_name(spec_param(spec, all.count)));
    for (size_t i = 0; i < COUNT_OF(common); i++)
        names_add(&all, common[i]);
    for (size_t i = 0; i < known->count; i++)
        names_add(&all, known->at[i]);
    if (fields->has_files)
        table_body_add_field_names(&all);
    if (fields_check(fields, &all, hint_for, spec))
        return check_aliases(fields, spec);

    /* An alias may not mean quite the same: NumPy's high is left out, and a rate is 1 / scale. */
    struct problem *problem = fields->problem;
    struct text detail = {problem->detail, strlen(problem->detail), sizeof problem->detail};
    const rngd_param *meant = find_alias(spec, fields, span_of(problem->param));
    if (meant)
        text_printf(&detail, ". %s: %s", rngd_param_name(meant), rngd_param_summary(meant));
    return false;
}

static bool read_files(struct fields *fields, const struct draw_spec *spec)
{
    struct names arrays;

    arrays.count = 0;
    names_add(&arrays, "ids");
    for (size_t i = 0; spec_param(spec, i); i++)
        if (rngd_param_flags(spec_param(spec, i)) & (RNGD_PARAM_PER_VALUE | RNGD_PARAM_LIST))
            names_add(&arrays, rngd_param_name(spec_param(spec, i)));
    return !fields->has_files || file_parts_read(fields, &arrays, TABLE_LIST);
}

static bool read_method(const struct fields *fields, struct draw_spec *spec)
{
    const struct field *field = fields_find(fields, "method");
    rngd_error *error = NULL;
    struct names methods;
    size_t index;

    if (!field)
        return true;
    methods.count = 0;
    while (names_add(&methods, rngd_distribution_method_at(spec->distribution, methods.count)))
        continue;
    return field_choice(fields, field, &methods, &index) &&
           problem_check(fields->problem,
                         rngd_sampler_set_method(spec->sampler, methods.at[index], &error), &error);
}

static bool read_dtype(const struct fields *fields, struct draw_spec *spec)
{
    const struct field *field = fields_find(fields, "dtype");
    unsigned allowed = rngd_distribution_dtypes(spec->distribution);
    rngd_error *error = NULL;
    struct names names;
    size_t index;

    spec->dtype = (rngd_dtype)__builtin_ctz(allowed);
    if (!field)
        return true;
    names.count = 0;
    while (names_add(&names, rngd_dtype_name((rngd_dtype)names.count)))
        continue;
    if (!field_choice(fields, field, &names, &index))
        return false;
    spec->dtype = (rngd_dtype)index;
    return problem_check(fields->problem,
                         rngd_sampler_set_dtype(spec->sampler, spec->dtype, &error), &error);
}

static bool read_choice(const struct fields *fields, const struct field *field,
                        const rngd_param *param, rngd_sampler *sampler)
{
    struct names choices = {0};
    rngd_error *error = NULL;
    size_t index;

    while (names_add(&choices, rngd_param_choice_at(param, choices.count)))
        continue;
    return field_choice(fields, field, &choices, &index) &&
           problem_check(fields->problem,
                         rngd_sampler_set_choice(sampler, field->name, choices.at[index], &error),
                         &error);
}

static bool read_param(const struct fields *fields, const rngd_param *param,
                       const struct draw_spec *spec, struct numbers *numbers)
{
    rngd_sampler *sampler = spec->sampler;
    const char *name = rngd_param_name(param);
    const struct field *field = fields_find(fields, name);
    unsigned flags = rngd_param_flags(param);
    rngd_error *error = NULL;
    rngd_status status;
    struct span word;

    if (!field)
        return true;
    if (rngd_param_kind_of(param) == RNGD_PARAM_CHOICE)
        return read_choice(fields, field, param, sampler);
    if (!(flags & (RNGD_PARAM_PER_VALUE | RNGD_PARAM_LIST)) && !field_word(fields, field, &word))
        return false;

    if (rngd_param_kind_of(param) == RNGD_PARAM_INTEGER) {
        bool is_unsigned = spec->dtype == RNGD_UINT64;
        if (!field_integers(fields, field, is_unsigned, numbers))
            return false;
        status = is_unsigned ? rngd_sampler_set_unsigned(sampler, name, numbers->naturals,
                                                         numbers->count, &error)
                             : rngd_sampler_set_integer(sampler, name, numbers->integers,
                                                        numbers->count, &error);
    } else {
        const double open_side = flags & RNGD_PARAM_LOWER_BOUND ? -INFINITY : INFINITY;
        bool is_bound = flags & (RNGD_PARAM_LOWER_BOUND | RNGD_PARAM_UPPER_BOUND);
        if (!field_reals(fields, field, is_bound ? &open_side : NULL, numbers))
            return false;
        status = rngd_sampler_set_real(sampler, name, numbers->reals, numbers->count, &error);
    }
    return problem_check(fields->problem, status, &error);
}

static bool read_size(const struct fields *fields, rngd_shape *shape)
{
    const struct field *count = fields_find(fields, "count"), *axes = fields_find(fields, "shape");

    if (count && axes)
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, "shape",
                      "give count or shape, not both");
    if (count)
        shape->rank = 1;
    return count ? field_unsigned(fields, count, &shape->axes[0])
                 : !axes || field_shape(fields, axes, shape);
}

static void problem_add(struct problem *problem, const char *advice)
{
    text_add(&(struct text){problem->detail, strlen(problem->detail), sizeof problem->detail},
             advice);
}

static void suspect_decimal_comma(const struct fields *fields, const struct draw_spec *spec)
{
    const struct field *field = fields_find(fields, fields->problem->param);

    for (size_t i = 0; field && spec_param(spec, i); i++)
        if (strcmp(rngd_param_name(spec_param(spec, i)), field->name) == 0 &&
            !(rngd_param_flags(spec_param(spec, i)) & RNGD_PARAM_MATRIX) &&
            field->syntax == FIELD_COMMA_LIST && !field->capacity && spec->params[i].count == 2)
            problem_add(fields->problem, "; if that is a decimal comma, write a point");
}

static bool finish_sampler(const struct fields *fields, struct draw_spec *spec)
{
    const rngd_shape *shapes[PARAMS_MAX];
    rngd_error *error = NULL;

    for (size_t i = 0; i < PARAMS_MAX; i++)
        shapes[i] = &spec->params[i].shape;

    spec->shape = spec->asked;
    rngd_status status =
        spec->ids.subsequences
            ? rngd_sampler_finish_listed(spec->sampler, shapes, spec->ids.count, &spec->shape,
                                         &error)
            : rngd_sampler_finish_shaped(spec->sampler, shapes, &spec->shape, &error);
    spec->was_interrupted = status == RNGD_ESTOP;
    if (problem_check(fields->problem, status, &error))
        return true;
    if (status == RNGD_ESHAPE && spec->ids.subsequences)
        problem_add(fields->problem,
                    "; the result's first axis is that of ids, and count or shape gives the rest");
    else if (status == RNGD_ESHAPE)
        suspect_decimal_comma(fields, spec);
    return false;
}

bool check_value_count(const rngd_shape *shape, uint64_t limit, const char *param,
                       struct problem *problem)
{
    char axes[RNGD_SHAPE_TEXT_MAX];

    return shape_weight(shape) <= limit ||
           refuse(problem, PROBLEM_TOO_MANY_VALUES, param,
                  "a result of shape [%s] is over the limit of %" PRIu64 " values (--max-count); "
                  "ask for it in pieces",
                  rngd_shape_format(shape, axes), limit);
}

bool spec_blame(const struct draw_spec *spec, struct problem *problem)
{
    if (strcmp(problem->param, "count") == 0)
        COPY_STRING(problem->param, spec->size_field);
    return false;
}

/* A row cannot be taken in pieces, so its own limits say more than --max-count would. */
static bool check_row(const struct draw_spec *spec, struct problem *problem)
{
    uint64_t length = spec->shape.axes[spec->shape.rank - 1];
    rngd_error *error = NULL;
    rngd_draw *trial = NULL;
    rngd_gen *gen = NULL;

    rngd_status status = rngd_gen_new(&gen, NULL, 0, 0);
    if (status == RNGD_OK)
        status = rngd_draw_new(&trial, gen, spec->sampler,
                               rngd_shape_count(&spec->shape) ? length : 0, &error);
    bool is_held = trial && rngd_draw_memory(trial) > ROW_LENGTH_MAX;
    rngd_draw_free(trial);
    rngd_gen_free(gen);

    bool fits = problem_check(problem, status, &error);
    if (status == RNGD_ELIMIT || (is_held && length > ROW_LENGTH_MAX))
        fits = refuse(problem, PROBLEM_TOO_MANY_VALUES, "count",
                      "a %s gives at most %d values, not %" PRIu64
                      "; set count to take only its start, or use method keyed",
                      rngd_distribution_name(spec->distribution), ROW_LENGTH_MAX, length);
    return fits || spec_blame(spec, problem);
}

bool spec_read(struct fields *fields, struct span distribution, const struct names *known,
               const char *accept, struct draw_spec *spec)
{
    struct problem *problem = fields->problem;
    rngd_error *error = NULL;

    if (!find_distribution(distribution, spec, problem) || !check_names(fields, known, spec) ||
        !read_files(fields, spec) || !like_read(fields, &spec->like))
        return false;

    const char *name = rngd_distribution_name(spec->distribution);
    if (!problem_check(problem, rngd_sampler_new(&spec->sampler, name, &error), &error) ||
        !read_method(fields, spec) || !read_dtype(fields, spec) ||
        !read_size(fields, &spec->asked) || !format_choose(fields, accept, &spec->format))
        return false;
    for (size_t i = 0; spec_param(spec, i); i++)
        if (!read_param(fields, spec_param(spec, i), spec, &spec->params[i]))
            return false;
    return spec_read_ids(fields, spec);
}

bool spec_finish(const struct fields *fields, uint64_t max_count, struct draw_spec *spec)
{
    struct problem *problem = fields->problem;

    if (!finish_sampler(fields, spec))
        return false;

    spec->size_field = fields_find(fields, "shape") ? "shape" : "count";

    const bool is_shuffle =
        rngd_distribution_flags(spec->distribution) & RNGD_DISTRIBUTION_ONE_AXIS;
    if ((!spec->like && is_shuffle && !check_row(spec, problem)) || !spec_choose_part(fields, spec))
        return false;
    if (spec->like &&
        !like_check_count(rngd_shape_count(&spec->shape), is_shuffle, spec->size_field, problem))
        return false;
    return check_value_count(&spec->shape, max_count,
                             fields_find(fields, "slice") ? "slice" : spec->size_field, problem);
}
