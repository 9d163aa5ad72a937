#include "draw/spec.h"

#include <inttypes.h>
#include <math.h>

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
    static const char *const common[] = {"count", "shape", "method", "dtype", "format"};
    struct names all;

    for (all.count = 0; spec_param(spec, all.count);)
        names_add(&all, rngd_param_name(spec_param(spec, all.count)));
    for (size_t i = 0; i < COUNT_OF(common); i++)
        names_add(&all, common[i]);
    for (size_t i = 0; i < known->count; i++)
        names_add(&all, known->at[i]);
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

static bool read_param(const struct fields *fields, const rngd_param *param, rngd_sampler *sampler,
                       struct numbers *numbers)
{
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
        if (!field_integers(fields, field, numbers))
            return false;
        status = rngd_sampler_set_integer(sampler, name, numbers->integers, numbers->count, &error);
    } else {
        const double open_side = flags & RNGD_PARAM_LOWER_BOUND ? -INFINITY : INFINITY;
        bool is_bound = flags & (RNGD_PARAM_LOWER_BOUND | RNGD_PARAM_UPPER_BOUND);
        if (!field_reals(fields, field, is_bound ? &open_side : NULL, numbers))
            return false;
        status = rngd_sampler_set_real(sampler, name, numbers->reals, numbers->count, &error);
    }
    if (!problem_check(fields->problem, status, &error))
        return false;
    return !(flags & RNGD_PARAM_LIST) || numbers->shape.rank <= 1 ||
           refuse(fields->problem, PROBLEM_INVALID_FIELD, name,
                  "%s must be one flat list, which serves the whole draw", name);
}

static bool read_size(const struct fields *fields, struct shape *shape)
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

/* NULL unless that parameter was given an element for each value. */
static const struct shape *array_shape(const struct draw_spec *spec, size_t index)
{
    const struct shape *shape = &spec->params[index].shape;
    bool per_value = rngd_param_flags(spec_param(spec, index)) & RNGD_PARAM_PER_VALUE;
    return per_value && shape->rank > 0 ? shape : NULL;
}

static bool fit_arrays(const struct fields *fields, struct draw_spec *spec)
{
    struct shape *result = &spec->shape;
    bool given = result->rank > 0;
    char has[SHAPE_TEXT_MAX], needs[SHAPE_TEXT_MAX];

    for (size_t i = 0; !given && spec_param(spec, i); i++)
        if (array_shape(spec, i) && array_shape(spec, i)->rank > result->rank)
            *result = *array_shape(spec, i);

    for (size_t i = 0; spec_param(spec, i); i++) {
        const struct shape *array = array_shape(spec, i);
        if (!array || shape_equal(array, result) ||
            (array->rank == 1 && array->axes[0] == result->axes[result->rank - 1]))
            continue;

        const struct field *field = fields_find(fields, rngd_param_name(spec_param(spec, i)));
        bool comma = field->syntax == FIELD_COMMA_LIST && !field->capacity && array->axes[0] == 2;
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, field->name,
                      "%s has shape [%s], but must be one number, or have the result's shape [%s] "
                      "or that of its last axis%s",
                      field->name, shape_format(array, has), shape_format(result, needs),
                      comma ? "; if that is a decimal comma, write a point" : "");
    }
    return true;
}

bool check_value_count(const struct shape *shape, uint64_t limit, const char *param,
                       struct problem *problem)
{
    char axes[SHAPE_TEXT_MAX];

    return shape_weight(shape) <= limit ||
           refuse(problem, PROBLEM_TOO_MANY_VALUES, param,
                  "a result of shape [%s] is over the limit of %" PRIu64 " values (--max-count); "
                  "ask for it in pieces",
                  shape_format(shape, axes), limit);
}

bool spec_blame(const struct draw_spec *spec, struct problem *problem)
{
    if (strcmp(problem->param, "count") == 0)
        COPY_STRING(problem->param, spec->size_field);
    return false;
}

/* Such a draw cannot be taken in pieces, so its own limits say more than --max-count would. */
static bool check_one_list(const struct draw_spec *spec, struct problem *problem)
{
    rngd_error *error = NULL;
    rngd_draw *trial = NULL;
    rngd_gen *gen = NULL;

    if (spec->shape.rank > 1)
        return refuse(problem, PROBLEM_INVALID_FIELD, "shape",
                      "a %s is one list, so its shape has one axis",
                      rngd_distribution_name(spec->distribution));

    rngd_status status = rngd_gen_new(&gen, NULL, 0, 0);
    if (status == RNGD_OK)
        status = rngd_draw_new(&trial, gen, spec->sampler, spec->shape.axes[0], &error);
    rngd_draw_free(trial);
    rngd_gen_free(gen);
    return problem_check(problem, status, &error) || spec_blame(spec, problem);
}

bool spec_read(struct fields *fields, struct span distribution, const struct names *known,
               const char *accept, uint64_t max_count, struct draw_spec *spec)
{
    struct problem *problem = fields->problem;
    rngd_error *error = NULL;

    if (!find_distribution(distribution, spec, problem) || !check_names(fields, known, spec))
        return false;

    const char *name = rngd_distribution_name(spec->distribution);
    if (!problem_check(problem, rngd_sampler_new(&spec->sampler, name, &error), &error) ||
        !read_method(fields, spec) || !read_dtype(fields, spec) ||
        !read_size(fields, &spec->shape) || !format_choose(fields, accept, &spec->format))
        return false;
    for (size_t i = 0; spec_param(spec, i); i++)
        if (!read_param(fields, spec_param(spec, i), spec->sampler, &spec->params[i]))
            return false;
    if (!fit_arrays(fields, spec) ||
        !problem_check(problem, rngd_sampler_finish(spec->sampler, &error), &error))
        return false;

    if (spec->shape.rank == 0)
        spec->shape = (struct shape){1, {rngd_sampler_default_count(spec->sampler)}};
    spec->size_field = fields_find(fields, "shape") ? "shape" : "count";
    if (rngd_distribution_flags(spec->distribution) & RNGD_DISTRIBUTION_ONE_AXIS &&
        !check_one_list(spec, problem))
        return false;
    return check_value_count(&spec->shape, max_count, spec->size_field, problem);
}
