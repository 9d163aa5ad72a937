/* The published bits: every back end gives each golden hash, and the rows span the catalogue. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/backend.h"
#include "core/distribution.h"
#include "lib/fixtures.h"
#include "lib/golden_rows.h"

enum {
    KINDS_MAX = 4096,
    TEXT_MAX = 256
};

/* A test lists every fault before it fails, so that one run gives all the new rows' hashes. */
static size_t faults;

/* ---- Hashes */

static void check_hash(const struct golden *golden)
{
    rngd_sampler *sampler = make_sampler("%s", golden->sampler);
    uint64_t hash = golden_hash_with(golden, sampler);

    if (hash != golden->hash) {
        fprintf(stderr, "%s\t%s\t%016" PRIx64 " on %s, not %016" PRIx64 "\n", golden->state,
                golden->sampler, hash, rngd_backend(), golden->hash);
        faults++;
    }
    rngd_sampler_free(sampler);
}

START_TEST(every_back_end_gives_the_published_bits)
{
    faults = 0;
    for (size_t i = 0; backend_at(i); i++) {
        backend_force(backend_at(i));
        ck_assert_ok(rngd_self_test(NULL));
        for_every_golden(check_hash);
    }
    ck_assert_msg(faults == 0, "the %zu hashes above differ", faults);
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
    struct gen_state state = {
        .dimensions = engine->flags & RNGD_ENGINE_DIMENSIONS ? (uint32_t)sampler->width : 0};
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
        if (param->flags & RNGD_PARAM_REQUIRED ||
            (param->flags & RNGD_PARAM_ONE_OF && param->example))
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
    for_every_golden(note_pinned);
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
    tcase_add_test(others, every_method_and_type_is_pinned_on_every_engine_that_permits_it);
    return suite;
}
