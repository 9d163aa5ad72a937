/* NumPy's default_rng: a Generator on PCG64, which keeps the unused half of a word. */
#include "compat/numpy/numpy.h"

#include "compat/like_deck.h"
#include "compat/like_integers.h"
#include "compat/like_math.h"
#include "compat/like_reals.h"
#include "compat/likes.h"

static void start(const rngd_gen *gen, void *work)
{
    gen->engine->start_from_key(gen->like_seed.words, LIKE_NUMBER_WORDS, work);
}

/* NumPy has no bounds in float32, so this is min + (max - min) * random(dtype=float32). */
static void uniforms_f32(float *out, const struct run *run)
{
    const float min = (float)run->first->real,
                width = (float)(run->second->real - run->first->real);
    union word_buffer buffer;
    struct reader reader = reader_open(run->draw->gen, &buffer);

    for (size_t done = 0, count; done < run->count; done += count) {
        count = take_halves(&reader, run->count - done);
        for (size_t i = 0; run->step == 0 && i < count; i++)
            out[done + i] = min + width * numpy_uniform_f32(buffer.narrow[i]);
        for (size_t i = 0; run->step == 1 && i < count; i++) {
            const double low = run->first[done + i].real, high = run->second[done + i].real;
            out[done + i] = (float)low + (float)(high - low) * numpy_uniform_f32(buffer.narrow[i]);
        }
    }
    reader_close(&reader);
}

/* Writes as many as make whole vectors, and returns how many. The bounds must not vary. */
static size_t uniforms_on_vectors(double *out, const struct run *run)
{
    const size_t whole = run->count - run->count % LANES64_MAX;
    const double min = run->first->real, width = run->second->real - min;
    rngd_gen *gen = run->draw->gen;
    uint64_t words[BLOCK_VALUES];

    for (size_t done = 0, count; done < whole; done += count) {
        count = whole - done < BLOCK_VALUES ? whole - done : BLOCK_VALUES;
        gen_read(gen, words, count);
        gen->like_math->scale_words(out + done, words, count, min, width);
    }
    return whole;
}

static void uniforms(void *out, const struct run *run)
{
    if (run->draw->sampler->dtype == RNGD_FLOAT32) {
        uniforms_f32(out, run);
        return;
    }

    const size_t done = run->step ? 0 : uniforms_on_vectors(out, run);
    struct run rest = *run;

    rest.count -= done;
    scale_uniforms((double *)out + done, &rest, numpy_take_uniform);
}

/* Lemire's multiplication, on half a word if that holds the span. */
READER_INLINE bool try_multiplying(struct reader *reader, uint64_t span, size_t sure,
                                   uint64_t *number)
{
    if (span <= UINT32_MAX) {
        const uint64_t product = take_half(reader, sure) * (span + 1);
        const uint32_t low = (uint32_t)product, size = (uint32_t)(span + 1);

        *number = product >> 32;
        return low >= size || low >= -size % size;
    }

    /* Later values may have narrow spans. */
    const uint64_t word = take_wide(reader, (sure + 1) / 2), size = span + 1;
    const unsigned __int128 product = (unsigned __int128)word * span + word;

    *number = (uint64_t)(product >> 64);
    return (uint64_t)product >= size || (uint64_t)product >= -size % size;
}

/* The same for one narrow span, whose division is needed only once. */
static void narrow_integers(uint64_t *out, const struct run *run, uint64_t size)
{
    const uint64_t min = run->first->natural;
    const uint32_t least_low = (uint32_t)((UINT64_C(1) << 32) % size);
    union word_buffer buffer;
    struct reader reader = reader_open(run->draw->gen, &buffer);

    for (const uint64_t *end = out + run->count; out < end;) {
        const size_t count = take_halves(&reader, (size_t)(end - out));

        for (size_t i = 0; i < count; i++) {
            const uint64_t product = buffer.narrow[i] * size;
            *out = min + (product >> 32);
            out += (uint32_t)product >= least_low;
        }
    }
    reader_close(&reader);
}

static void integers(void *out, const struct run *run)
{
    const uint64_t span = run->second->natural - run->first->natural;

    if (run->step == 0 && span <= UINT32_MAX)
        narrow_integers(out, run, span + 1);
    else
        attempt_integers(out, run, try_multiplying);
}

READER_INLINE bool try_masking(struct reader *reader, uint64_t span, size_t sure, uint64_t *number)
{
    *number = take_half(reader, sure) & mask_over(span);
    return *number <= span;
}

static void pick(rngd_gen *gen, uint32_t *places, uint32_t top, size_t count)
{
    attempt_places(gen, places, top, count, try_masking);
}

static void permutation(void *out, const struct run *run)
{
    deck_deal(out, run, pick, DEAL_FROM_BOTTOM);
}

const struct rngd_like like_numpy = {
    .name = "numpy",
    .summary = "NumPy's default_rng(seed)",
    .engine = "pcg64",
    .seeds = "a whole number, 0 or more, or a list of them",
    .keeps[RNGD_FLOAT32] = true,
    .keep_seed = numpy_keep_seed,
    .start = start,
    .replays =
        {
            {"uniform", "uniform", FLOAT64_AND_32, .check = check_uniform_width, .fill = uniforms},
            {"normal", "normal", FLOAT64_AND_32, .fill = numpy_normals},
            {"integers", "integers", INT64_AND_UINT64, .is_constant = bounds_are_equal,
             .fill = integers},
            {"permutation", "permutation", INT64_ONLY, .check = deck_check,
             .workspace_size = deck_size, .work = deck_work, .fill = permutation},
        },
};
