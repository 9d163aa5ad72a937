/* Feeds a method's kernels: words become b or w, and array parameters become columns. */
#include <stdalign.h>
#include <string.h>

#include "core/distribution.h"
#include "math/convert.h"

union block_bits {
    uint64_t b[BLOCK_VALUES];
    uint32_t w[2 * BLOCK_VALUES];
    double variates[BLOCK_VALUES + BLOCK_PADDING];
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t padded(size_t count)
{
    return (count + BLOCK_PADDING - 1) / BLOCK_PADDING * BLOCK_PADDING;
}

static bool takes_b(const rngd_sampler *sampler)
{
    return sampler->dtype == RNGD_FLOAT64 || sampler->dtype == RNGD_INT64 ||
           sampler->method->flags & METHOD_TAKES_B;
}

static unsigned words_each(const rngd_sampler *sampler, const rngd_engine *engine)
{
    bool sobol = engine->flags & RNGD_ENGINE_DIMENSIONS;
    return takes_b(sampler) && engine->word_bits == 32 && !sobol ? 2 : 1;
}

bool advance_by_values(const rngd_sampler *sampler, const rngd_engine *engine,
                       struct gen_state *state, uint64_t count)
{
    return advance_by_words(engine, state, count, words_each(sampler, engine));
}

/* Runs of a fixed length between distinct arrays, which any compiler vectorises. */
static void widen(uint64_t *restrict b, const uint32_t *restrict words, size_t count)
{
    for (size_t i = 0; i < count; i += BLOCK_PADDING)
        for (size_t j = 0; j < BLOCK_PADDING; j++)
            b[i + j] = (uint64_t)words[i + j] << 32;
}

static void take_high_halves(uint32_t *restrict w, const uint64_t *restrict words, size_t count)
{
    for (size_t i = 0; i < count; i += BLOCK_PADDING)
        for (size_t j = 0; j < BLOCK_PADDING; j++)
            w[i + j] = (uint32_t)(words[i + j] >> 32);
}

/* Reads the block's words, and turns them into b or w. */
static rngd_status read_bits(rngd_gen *gen, const struct block *block, union block_bits *bits)
{
    size_t count = block->count, each = words_each(block->sampler, gen->engine);
    bool has_64 = each * gen->engine->word_bits == 64;
    alignas(64) union block_bits other_width;
    union block_bits *words = has_64 == (block->b != NULL) ? bits : &other_width;

    rngd_status status = gen_read(gen, words, count * each);
    if (status != RNGD_OK)
        return status;

    for (size_t i = count; i < padded(count); i++) {
        if (has_64)
            words->b[i] = words->b[0];
        else
            words->w[i] = words->w[0];
    }
    if (words != bits && has_64)
        take_high_halves(bits->w, words->b, count);
    else if (words != bits)
        widen(bits->b, words->w, count);
    return RNGD_OK;
}

static rngd_status read_variates(rngd_draw *draw, uint64_t first, double *variates, size_t count)
{
    rngd_status status = draw->sampler->method->read_variates(draw, first, variates, count);

    for (size_t i = count; status == RNGD_OK && i < padded(count); i++)
        variates[i] = variates[0];
    return status;
}

/* Copies elements first, first + 1, ... of an argument, going round as often as it takes. */
static void fill_column(union column *column, const struct argument *argument, uint64_t first,
                        size_t count)
{
    const int64_t *elements = argument_elements(argument);
    size_t start = (size_t)(first % argument->count);
    size_t to_end = smaller(count, argument->count - start);
    size_t period = smaller(count, argument->count);

    memcpy(column->integers, elements + start, to_end * sizeof *elements);
    memcpy(column->integers + to_end, elements, (period - to_end) * sizeof *elements);
    for (size_t filled = period; filled < count; filled *= 2)
        memcpy(column->integers + filled, column->integers,
               smaller(filled, count - filled) * sizeof *elements);
}

static void fill_columns(union column *columns, const rngd_sampler *sampler, uint64_t first,
                         size_t count, bool holds_last_block)
{
    for (size_t i = 0; i < PARAMS_MAX; i++) {
        const struct argument *argument = &sampler->arguments[i];
        if (!(sampler->distribution->params[i].flags & RNGD_PARAM_PER_VALUE))
            continue;
        if (!holds_last_block || BLOCK_VALUES % argument->count != 0)
            fill_column(&columns[i], argument, first, count);
    }
}

static void run_kernel(void *out, const struct block *block)
{
    const rngd_sampler *sampler = block->sampler;
    const struct method *method = sampler->method;
    block_kernel *kernel = sampler->varies ? method->fill_varying : method->fill;
    size_t size = rngd_dtype_size(sampler->dtype);
    alignas(64) union {
        union column wide;
        float floats[BLOCK_VALUES];
    } values;

    if (size == sizeof(uint16_t)) {
        kernel(&values, block);
        sampler->narrow(out, values.floats, block->count, sampler->dtype,
                        method->flags & METHOD_ROUNDS_DOWN);
    } else if (block->count != padded(block->count)) {
        kernel(&values, block);
        memcpy(out, &values, block->count * size);
    } else {
        kernel(out, block);
    }
}

rngd_status generate_blocks(rngd_draw *draw, void *out, size_t count)
{
    const rngd_sampler *sampler = draw->sampler;
    rngd_gen *gen = draw->gen;
    size_t size = rngd_dtype_size(sampler->dtype);
    alignas(64) union block_bits bits;
    alignas(64) union column columns[PARAMS_MAX];
    struct block block = {
        .sampler = sampler,
        .half_step = gen->engine->flags & RNGD_ENGINE_DIMENSIONS ? HALF_STEP_OF_WORD : HALF_STEP,
        .seed = gen->state.seed,
        .stride = gen->engine->flags & RNGD_ENGINE_OUTSIDE ? 0 : words_each(sampler, gen->engine),
        .columns = sampler->varies ? columns : NULL,
        .workspace = draw->workspace,
    };

    if (sampler->method->read_variates)
        block.variates = bits.variates;
    else if (takes_b(sampler))
        block.b = bits.b;
    else
        block.w = bits.w;

    for (size_t done = 0; done < count; done += block.count) {
        block.count = smaller(count - done, BLOCK_VALUES);
        block.position = gen->state.position;

        rngd_status status =
            block.variates ? read_variates(draw, draw->done + done, bits.variates, block.count)
                           : read_bits(gen, &block, &bits);
        if (status != RNGD_OK)
            return status;
        if (sampler->varies)
            fill_columns(columns, sampler, draw->done + done, padded(block.count), done > 0);
        run_kernel((char *)out + done * size, &block);
    }
    return RNGD_OK;
}
