#include "lib/golden_rows.h"

#include <stdlib.h>
#include <string.h>

#include "core/engine.h"
#include "lib/fixtures.h"

enum {
    CRAFTED_MAX = 1 << 16,
    USUAL_COUNT = 10007,
    ROW_MAX = 512
};

void for_each_golden_in(const char *name, void (*visit)(const struct golden *golden))
{
    FILE *file = test_open_data(name);
    char line[ROW_MAX];
    size_t rows = 0;

    for (size_t number = 1; fgets(line, sizeof line, file); number++) {
        require(strchr(line, '\n'), "%s:%zu is too long, or has no newline", name, number);
        if (line[0] == '#')
            continue;

        char *rest = line;
        struct golden golden;
        golden.state = strsep(&rest, "\t");
        golden.sampler = strsep(&rest, "\t");
        require(rest, "%s:%zu needs a state, a sampler and a hash, between tabs", name, number);
        golden.hash = strtoull(strsep(&rest, "\t"), NULL, 16);
        golden.count = rest ? strtoul(strsep(&rest, "\t"), NULL, 10) : USUAL_COUNT;
        golden.words = strsep(&rest, "\n");
        require(golden.count > 0, "%s:%zu needs a count above 0", name, number);
        visit(&golden);
        rows++;
    }
    ck_assert_uint_gt(rows, 0);
    fclose(file);
}

void for_every_golden(void (*visit)(const struct golden *golden))
{
    for_each_golden_in("golden-draws.tsv", visit);
    for_each_golden_in("golden-engines.tsv", visit);
    for_each_golden_in("golden-words.tsv", visit);
}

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

rngd_gen *golden_gen(const struct golden *golden)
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

uint64_t golden_hash_of(const void *bytes, size_t size)
{
    uint64_t hash = 0xCBF29CE484222325;

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3;
    return hash;
}

uint64_t golden_hash_with(const struct golden *golden, const rngd_sampler *sampler)
{
    rngd_gen *gen = golden_gen(golden);
    void *bytes = draw_values(gen, sampler, golden->count);
    uint64_t hash =
        golden_hash_of(bytes, golden->count * rngd_dtype_size(rngd_sampler_dtype(sampler, gen)));

    free(bytes);
    rngd_gen_free(gen);
    return hash;
}
