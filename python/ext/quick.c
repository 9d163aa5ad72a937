/*
 * Source.draw(shortcut, size, *params): the short way for a few values of plain numbers.
 *
 * Shortcut(distribution, dtype, names, general) says what the parameters are. Any other call goes
 * to general(source, size, *params).
 */
#include "ext.h"

#include <numpy/arrayscalars.h>

enum {
    /* More would hold the GIL for too long. */
    QUICK_VALUES_MAX = 4096,
    /* After so many values of one sampler in a row, as many again are made ahead. */
    STREAK_LEAST = 4
};

struct shortcut {
    PyObject base;
    size_t number, count, size;
    const char *distribution, *names[SHORTCUT_PARAMS_MAX];
    bool is_integer[SHORTCUT_PARAMS_MAX];
    bool is_whole; /* as a shuffle is, so its values cannot be made ahead or counted singly */
    rngd_dtype dtype;
    PyObject *general;
};

/* These are false for whatever the short way does not take. */

static bool read_integer(PyObject *object, int64_t *integer)
{
    int overflow = 1;

    /* NumPy counts a timedelta among its integers, but it has no index. */
    if (PyLong_Check(object) ||
        (PyArray_IsScalar(object, Integer) && !PyArray_IsScalar(object, Timedelta)))
        *integer = PyLong_AsLongLongAndOverflow(object, &overflow);
    return !overflow;
}

static bool read_number(PyObject *object, bool is_integer, union number *number)
{
    if (!is_integer && PyFloat_Check(object)) {
        number->real = PyFloat_AS_DOUBLE(object);
        return true;
    }
    if (!read_integer(object, &number->integer)) {
        if (is_integer || !PyArray_IsScalar(object, Float))
            return false;
        number->real = PyArrayScalar_VAL(object, Float);
        return true;
    }
    if (!is_integer)
        number->real = (double)number->integer;
    return true;
}

struct size {
    int rank; /* -1 for one value by itself */
    npy_intp axes[4];
    size_t count;
};

static bool read_size(PyObject *object, struct size *size)
{
    const bool is_tuple = PyTuple_CheckExact(object);
    const Py_ssize_t rank = object == Py_None ? -1 : is_tuple ? PyTuple_GET_SIZE(object) : 1;
    int64_t length;

    size->count = 1;
    if (rank > (Py_ssize_t)Py_ARRAY_LENGTH(size->axes))
        return false;
    size->rank = (int)rank;
    for (Py_ssize_t k = 0; k < rank; k++) {
        if (!read_integer(is_tuple ? PyTuple_GET_ITEM(object, k) : object, &length) || length < 1 ||
            length > QUICK_VALUES_MAX)
            return false;
        size->axes[k] = length;
        size->count *= (size_t)length;
    }
    return size->count <= QUICK_VALUES_MAX;
}

static bool make_sampler(rngd_sampler **sampler, const struct shortcut *shortcut,
                         const union number *params)
{
    rngd_error *error = NULL;
    rngd_status status = rngd_sampler_new(sampler, shortcut->distribution, &error);

    if (status == RNGD_OK)
        status = rngd_sampler_set_dtype(*sampler, shortcut->dtype, &error);
    for (size_t i = 0; status == RNGD_OK && i < shortcut->count; i++)
        status = shortcut->is_integer[i] ? rngd_sampler_set_integer(*sampler, shortcut->names[i],
                                                                    &params[i].integer, 1, &error)
                                         : rngd_sampler_set_real(*sampler, shortcut->names[i],
                                                                 &params[i].real, 1, &error);
    if (succeeded(status == RNGD_OK ? rngd_sampler_finish(*sampler, &error) : status, &error))
        return true;
    rngd_sampler_free(*sampler);
    *sampler = NULL;
    return false;
}

static struct recent *recent_for(struct source *source, const struct shortcut *shortcut,
                                 const union number *params)
{
    struct recent *recent = &source->recents[shortcut->number];
    bool is_same = recent->sampler != NULL;

    for (size_t i = 0; i < shortcut->count; i++)
        is_same &= recent->params[i].integer == params[i].integer;
    if (is_same)
        return recent;
    ahead_drop(source);
    source->streak_of = NULL;
    rngd_sampler_free(recent->sampler);
    recent->sampler = NULL;
    memcpy(recent->params, params, sizeof recent->params);
    return make_sampler(&recent->sampler, shortcut, params) ? recent : NULL;
}

/* A distribution's words do not depend on its parameters, so a stream seldom has to count them. */
static bool cover(struct source *source, struct recent *recent, size_t count)
{
    uint64_t words = count * recent->words_each;

    if (!source->reserve || (words > 0 && words <= source->limit - rngd_gen_position(source->gen)))
        return true;
    if (!source_cover(source, recent->sampler, count, &words))
        return false;
    recent->words_each = words / count;
    return true;
}

static bool make_values(struct source *source, const struct shortcut *shortcut,
                        struct recent *recent, void *out, size_t count)
{
    rngd_error *error = NULL;

    if (shortcut->is_whole)
        recent->words_each = 0;
    return cover(source, recent, count) &&
           succeeded(rngd_sample(source->gen, recent->sampler, out, count, &error), &error);
}

static bool take_values(struct source *source, const struct shortcut *shortcut,
                        struct recent *recent, void *out, size_t count)
{
    struct ahead *ahead = &source->ahead;
    const size_t streak = source->streak_of == recent && !shortcut->is_whole ? source->streak : 0;

    source->streak_of = recent;
    source->streak = streak + count;
    if (ahead->sampler != recent->sampler || ahead->count - ahead->next < count) {
        const size_t wanted = streak < AHEAD_VALUES ? streak : AHEAD_VALUES;

        ahead_drop(source);
        if (wanted < STREAK_LEAST * count || !ahead_make(source, recent->sampler, wanted))
            return make_values(source, shortcut, recent, out, count);
    }
    memcpy(out, (char *)ahead->wide + ahead->next * shortcut->size, count * shortcut->size);
    ahead->next += count;
    return true;
}

static bool draw_into(struct source *source, const struct shortcut *shortcut,
                      const union number *params, void *out, size_t count)
{
    if (!source_begin_draw(source))
        return false;

    struct recent *recent = recent_for(source, shortcut, params);
    const bool is_drawn = recent && take_values(source, shortcut, recent, out, count);
    source_end_draw(source);
    return is_drawn;
}

static PyObject *draw_one(struct source *source, const struct shortcut *shortcut,
                          const union number *params)
{
    union {
        union number number;
        float narrow;
    } value = {0};

    if (!draw_into(source, shortcut, params, &value, 1))
        return NULL;
    if (shortcut->dtype == RNGD_INT64)
        return PyLong_FromLongLong(value.number.integer);
    return PyFloat_FromDouble(shortcut->dtype == RNGD_FLOAT32 ? value.narrow : value.number.real);
}

PyObject *source_draw(struct source *source, PyObject *const *arguments, Py_ssize_t count)
{
    const struct shortcut *shortcut = count > 0 && Py_IS_TYPE(arguments[0], &shortcut_type)
                                          ? (struct shortcut *)arguments[0]
                                          : NULL;
    union number params[SHORTCUT_PARAMS_MAX] = {0};
    struct size size;

    if (!shortcut || (size_t)count != 2 + shortcut->count)
        return PyErr_Format(PyExc_TypeError,
                            "draw() takes a shortcut, a size and the shortcut's parameters");

    /* The library checks a Sobol result's shape, which only the general way tells it. */
    bool is_quick =
        read_size(arguments[1], &size) && (size.rank < 2 || rngd_gen_dimensions(source->gen) == 0);
    for (size_t i = 0; is_quick && i < shortcut->count; i++)
        is_quick = read_number(arguments[2 + i], shortcut->is_integer[i], &params[i]);
    if (!is_quick) {
        PyObject *passed[2 + SHORTCUT_PARAMS_MAX] = {&source->base};
        memcpy(passed + 1, arguments + 1, (1 + shortcut->count) * sizeof(PyObject *));
        return PyObject_Vectorcall(shortcut->general, passed, (size_t)count, NULL);
    }
    if (size.rank < 0)
        return draw_one(source, shortcut, params);

    const int type = shortcut->dtype == RNGD_INT64     ? NPY_INT64
                     : shortcut->dtype == RNGD_FLOAT32 ? NPY_FLOAT32
                                                       : NPY_FLOAT64;
    PyObject *array = PyArray_SimpleNew(size.rank, size.axes, type);
    if (array &&
        !draw_into(source, shortcut, params, PyArray_DATA((PyArrayObject *)array), size.count))
        Py_CLEAR(array);
    return array;
}

/* ---- The type */

static bool find_param(struct shortcut *shortcut, const rngd_distribution *distribution,
                       PyObject *name)
{
    const rngd_param *param;

    for (size_t i = 0;
         PyUnicode_Check(name) && (param = rngd_distribution_param_at(distribution, i)); i++) {
        if (PyUnicode_CompareWithASCIIString(name, rngd_param_name(param)) == 0) {
            shortcut->names[shortcut->count] = rngd_param_name(param);
            shortcut->is_integer[shortcut->count++] =
                rngd_param_kind_of(param) == RNGD_PARAM_INTEGER;
            return true;
        }
    }
    return false;
}

static bool describe(struct shortcut *shortcut, const char *name, PyObject *names)
{
    const rngd_distribution *distribution = rngd_distribution_by_name(name, strlen(name));
    bool is_sound = distribution &&
                    !(rngd_distribution_flags(distribution) & RNGD_DISTRIBUTION_VECTORS) &&
                    PyTuple_GET_SIZE(names) <= SHORTCUT_PARAMS_MAX &&
                    (shortcut->dtype == RNGD_FLOAT64 || shortcut->dtype == RNGD_FLOAT32 ||
                     shortcut->dtype == RNGD_INT64);

    for (Py_ssize_t i = 0; is_sound && i < PyTuple_GET_SIZE(names); i++)
        is_sound = find_param(shortcut, distribution, PyTuple_GET_ITEM(names, i));
    shortcut->distribution = is_sound ? rngd_distribution_name(distribution) : NULL;
    shortcut->is_whole =
        is_sound && rngd_distribution_flags(distribution) & RNGD_DISTRIBUTION_ONE_AXIS;
    shortcut->size = rngd_dtype_size(shortcut->dtype);
    return is_sound;
}

static PyObject *new_shortcut(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    static size_t shortcuts;
    struct shortcut described = {.number = shortcuts};
    const char *name, *dtype;
    PyObject *names;

    (void)keywords;
    if (!PyArg_ParseTuple(arguments, "ssO!O", &name, &dtype, &PyTuple_Type, &names,
                          &described.general) ||
        !dtype_named(dtype, &described.dtype))
        return NULL;
    if (shortcuts == SHORTCUTS_MAX || !describe(&described, name, names))
        return PyErr_Format(PyExc_ValueError, "%s of %R has no short way", name, names);

    struct shortcut *shortcut = (struct shortcut *)type->tp_alloc(type, 0);
    if (shortcut) {
        described.base = shortcut->base;
        *shortcut = described;
        Py_INCREF(shortcut->general); /* a shortcut lasts as long as the module */
        shortcuts++;
    }
    return (PyObject *)shortcut;
}

PyTypeObject shortcut_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "rngd._core.Shortcut",
    .tp_basicsize = sizeof(struct shortcut),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = new_shortcut,
};
