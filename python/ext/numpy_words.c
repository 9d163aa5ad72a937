/*
 * Words for NumPy's own samplers. They run without the GIL and cannot raise, but they hold the
 * source as their lock, so entering and leaving it can.
 */
#include "ext.h"

#include <numpy/random/bitgen.h>

/* They vary, so that a sampler that rejects some still ends. */
static uint64_t false_word(struct source *source)
{
    uint64_t x = ++source->false_words * 0x9E3779B97F4A7C15;

    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93;
    return x ^ x >> 32;
}

static bool has_wide_words(const struct source *source)
{
    return rngd_engine_word_bits(rngd_gen_engine(source->gen)) == 64;
}

static uint64_t next_word(struct source *source)
{
    struct ahead *ahead = &source->ahead;
    uint64_t word = 0;

    if (ahead->sampler != source->words || ahead->next == ahead->count) {
        const size_t streak = ahead->sampler == source->words ? ahead->count : 8;

        ahead_drop(source);
        if (!ahead_make(source, source->words,
                        2 * streak < AHEAD_VALUES ? 2 * streak : AHEAD_VALUES))
            return source->reserve ||
                           rngd_sample(source->gen, source->words, &word, 1, NULL) != RNGD_OK
                       ? false_word(source)
                       : word;
    }
    return ahead->narrow[ahead->next++]; /* every counter-based engine has 32-bit words */
}

static uint64_t next_64(void *source)
{
    const uint64_t first = next_word(source);
    return has_wide_words(source) ? first : (uint32_t)first | next_word(source) << 32;
}

static uint32_t next_32(void *source)
{
    return (uint32_t)(next_word(source) >> (has_wide_words(source) ? 32 : 0));
}

static double next_double(void *source)
{
    return (double)(next_64(source) >> 11) * 0x1p-53;
}

/* Points a BitGenerator at the source, which it must keep alive. */
PyObject *source_serve_numpy(struct source *source, PyObject *capsule)
{
    bitgen_t *served = PyCapsule_GetPointer(capsule, "BitGenerator");

    if (!served ||
        (!source->words && (!succeeded(rngd_sampler_new(&source->words, "words", NULL), NULL) ||
                            !succeeded(rngd_sampler_finish(source->words, NULL), NULL))))
        return NULL;
    *served = (bitgen_t){source, next_64, next_32, next_double, next_64};
    Py_RETURN_NONE;
}

static const char *reason_to_refuse(const struct source *source)
{
    if (source->reserve)
        return "a stream cannot reserve its words";
    if (rngd_gen_like(source->gen))
        return "it would not replay the original's numbers";
    if (rngd_engine_flags(rngd_gen_engine(source->gen)) & RNGD_ENGINE_DIMENSIONS)
        return "it would spoil the even spread of a Sobol engine";
    return NULL;
}

PyObject *source_enter(struct source *source, PyObject *unused)
{
    const char *reason = reason_to_refuse(source);

    (void)unused;
    if (reason)
        return PyErr_Format(
            PyExc_ValueError,
            "this method is NumPy's own code, which takes a varying number of words, so %s",
            reason);
    if (!source_lock(source))
        return NULL;
    Py_RETURN_TRUE;
}

PyObject *source_exit(struct source *source, PyObject *unused)
{
    const bool has_failed = source->false_words > 0;

    (void)unused;
    if (source->depth == 0 || source->owner != PyThread_get_thread_ident() || source->is_drawing)
        return PyErr_Format(PyExc_RuntimeError, "this thread does not hold the lock");
    source->false_words = 0;
    source_unlock(source);
    if (has_failed)
        return PyErr_Format(PyExc_ValueError, "the engine has no more words to give");
    Py_RETURN_NONE;
}
