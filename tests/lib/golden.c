/* The published bits: every back end gives each golden hash, and the rows span the catalogue. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "catalogue/backend.h"
#include "core/distribution.h"
#include "lib/fixtures.h"
#include "lib/golden_rows.h"

enum {
    CRAFTED_MAX = 1 << 16,
    KINDS_MAX = 4096,
    TEXT_MAX = 256
};

static const char *const files[] = {"golden-draws.tsv", "golden-engines.tsv", "golden-words.tsv"};

/* A test lists every fault before it fails, so that one run gives all the new rows' hashes. */
static size_t faults;

/* ---- Crafted words. Hashes depend on these, so they ignore RNGD_TEST_SEED and never change. */

static struct crafted {
    uint64_t words[CRAFTED_MAX];
    size_t count, next;
} crafted;

/* SplitMix64's output number `index`. */
static uint64_t mixed(uint64_t index)
{
    uint64_t z = (index + 1) * 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

/* A word at any scale of distance from an end, the middle, or a multiple of 1/64 of the range. */
static uint64_t edge_word(uint64_t index)
{
    uint64_t choices = mixed(2 * index), distance = mixed(2 * index + 1) >> choices % 64;
    const uint64_t edges[] = {0, 0, UINT64_C(1) << 63, choices >> 58 << 58};

    return edges[choices >> 6 & 3] + (choices >> 8 & 1 ? distance : ~distance);
}

static void craft(const char *words)
{
    bool edges = strcmp(words, "edges") == 0;

    crafted.count = crafted.next = 0;
    if (edges || strcmp(words, "mixed") == 0) {
        for (; crafted.count < CRAFTED_MAX; crafted.count++)
            crafted.words[crafted.count] = (edges ? edge_word : mixed)(crafted.count);
        return;
    }
    for (const char *item = words; *item;) {
        char *end;
        crafted.words[crafted.count++] = strtoull(item, &end, 16);
        require(end > item, "words must be edges, mixed or a list in hex; got %s", words);
        item = end + (*end == ',');
    }
    require(crafted.count > 0, "a row's list of words is empty");
}

static bool give_crafted(void *context, uint64_t *words, size_t count)
{
    struct crafted *from = context;

    for (size_t i = 0; i < count; i++)
        words[i] = from->words[from->next++ % from->count];
    return true;
}

static rngd_gen *gen_of(const struct golden *golden)
{
    rngd_gen *gen = make_gen(golden->state);

    if (!golden->words)
        return gen;
    craft(golden->words);
    if (rngd_gen_set_source(gen, give_crafted, &crafted) == RNGD_OK)
        return gen;

    rngd_gen *stand_in = scripted_gen_as(rngd_gen_engine(gen), crafted.words, crafted.count);
    stand_in->state = gen->state;
    rngd_gen_free(gen);
    return stand_in;
}

/* ---- Hashes */

static void check_hash(const struct golden *golden)
{
    rngd_gen *gen = gen_of(golden);
    rngd_sampler *sampler = make_sampler("%s", golden->sampler);
    unsigned char *bytes = draw_values(gen, sampler, golden->count);
    size_t size = golden->count * rngd_dtype_size(rngd_sampler_dtype(sampler, gen));
    uint64_t hash = 0xCBF29CE484222325;

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001B3;
    if (hash != golden->hash) {
        fprintf(stderr, "%s\t%s\t%016" PRIx64 " on %s, not %016" PRIx64 "\n", golden->state,
                golden->sampler, hash, rngd_backend(), golden->hash);
        faults++;
    }
    free(bytes);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}

START_TEST(every_back_end_gives_the_published_bits)
{
    faults = 0;
    for (size_t i = 0; backend_at(i); i++) {
        backend_force(backend_at(i));
        for (size_t j = 0; j < COUNT_OF(files); j++)
            for_each_golden_in(files[j], check_hash);
    }
    ck_assert_msg(faults == 0, "the %zu hashes above differ", faults);
}
END_TEST

START_TEST(every_back_end_passes_the_self_test)
{
    for (size_t i = 0; backend_at(i); i++) {
        backend_force(backend_at(i));
        ck_assert_ok(rngd_self_test(NULL));
    }
}
END_TEST

/* ---- The catalogue */

static struct kind {
    const struct method *method;
    const rngd_engine *engine;
    rngd_dtype dtype;
} pinned[KINDS_MAX];
static size_t pinned_count;

static void note_pinned(const struct golden *golden)
{
    rngd_gen *gen = make_gen(golden->state);
    rngd_sampler *sampler = make_sampler("%s", golden->sampler);

    /* A stand-in does not pin the engine that it poses as. */
    if (!golden->words || gen->engine->flags & RNGD_ENGINE_OUTSIDE) {
        require(pinned_count < KINDS_MAX, "raise KINDS_MAX");
        pinned[pinned_count++] =
            (struct kind){sampler->method, gen->engine, rngd_sampler_dtype(sampler, gen)};
    }
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}

static bool is_pinned(const struct method *method, const rngd_engine *engine, rngd_dtype dtype)
{
    for (const struct kind *kind = pinned; kind < pinned + pinned_count; kind++) {
        if (kind->method == method && kind->engine == engine && kind->dtype == dtype)
            return true;
    }
    return false;
}

static bool permits(const rngd_engine *engine, const rngd_sampler *sampler)
{
    struct gen_state state = {.dimensions = engine->flags & RNGD_ENGINE_DIMENSIONS ? 1 : 0};
    rngd_gen gen = {.engine = engine, .state = state};

    return rngd_sample(&gen, sampler, NULL, 0, NULL) == RNGD_OK;
}

static void check_pinned(const rngd_distribution *distribution, const char *method,
                         rngd_dtype dtype)
{
    char text[TEXT_MAX];
    const rngd_param *param;
    const rngd_engine *engine;
    size_t permitted = 0;
    size_t used = (size_t)snprintf(text, sizeof text, "%s method=%s dtype=%s", distribution->name,
                                   method, rngd_dtype_name(dtype));

    for (size_t i = 0; (param = rngd_distribution_param_at(distribution, i)); i++) {
        if (param->flags & RNGD_PARAM_REQUIRED)
            used += (size_t)snprintf(text + used, sizeof text - used, " %s=%s", param->name,
                                     param->example);
    }

    rngd_sampler *sampler = make_sampler("%s", text);
    for (size_t i = 0; (engine = rngd_engine_at(i)); i++) {
        if (!permits(engine, sampler))
            continue;
        permitted++;
        if (!is_pinned(sampler->method, engine, dtype)) {
            fprintf(stderr, "engine=%s%s\t%s\t0\t1002%s\n", engine->name,
                    engine->flags & RNGD_ENGINE_DIMENSIONS ? "&dimensions=3" : "", text,
                    engine->flags & RNGD_ENGINE_OUTSIDE ? "\tmixed" : "");
            faults++;
        }
    }
    require(permitted > 0, "no engine permits %s", text);
    rngd_sampler_free(sampler);
}

START_TEST(every_method_and_type_is_pinned_on_every_engine_that_permits_it)
{
    const rngd_distribution *distribution;
    const char *method;

    faults = 0;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for_each_golden_in(files[i], note_pinned);
    for (size_t i = 0; (distribution = rngd_distribution_at(i)); i++) {
        for (size_t j = 0; (method = rngd_distribution_method_at(distribution, j)); j++) {
            for (rngd_dtype dtype = 0; rngd_dtype_name(dtype); dtype++) {
                if (distribution->dtypes & DTYPE_BIT(dtype))
                    check_pinned(distribution, method, dtype);
            }
        }
    }
    ck_assert_msg(faults == 0, "add the %zu draws above to golden-engines.tsv", faults);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("golden");
    TCase *hashes = test_case(suite, "hashes"), *others = test_case(suite, "others");

    tcase_add_test(hashes, every_back_end_gives_the_published_bits);
    tcase_add_test(others, every_back_end_passes_the_self_test);
    tcase_add_test(others, every_method_and_type_is_pinned_on_every_engine_that_permits_it);
    return suite;
}
