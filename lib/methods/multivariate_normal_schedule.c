/* Normal vectors: all the standard normals, and then the factor's rows, a lane for each. */
#include "core/vector_block.h"
#include "methods/normal_quantiles.h"
#include "methods/schedules.h"
#include "recipes/multivariate_normal_recipe.h"

/* So many vectors share each load of the factor, and hide the latency of its sums. */
enum {
    GROUP = 8
};

SIMD_INLINE void multiply_rows(double *out, const double *z, size_t width, const double *rows,
                               struct panel panel, unsigned vectors)
{
    vf64 sums[GROUP];

    EACH_LANE (v, vectors)
        sums[v] = f64_splat(0);
    for (size_t j = 0; j < panel.columns; j++) {
        vf64 column = f64_load(rows + j * panel.rows);
        EACH_LANE (v, vectors)
            sums[v] = f64_fma(column, f64_splat(z[v * width + j]), sums[v]);
    }
    EACH_LANE (v, vectors)
        f64_store(out + v * width, sums[v]);
}

/* The last rows go first, since their spare lanes spill into the start of the next vector. */
static void multiply(double *out, const double *z, size_t count, const rngd_sampler *sampler,
                     size_t number)
{
    _Static_assert(PANEL_ROWS % LANES64 == 0, "a vector's rows must lie in one panel");
    const size_t width = sampler->width, reach = reaches_in(sampler->table, width)[number];
    const double *factor = factor_in(sampler->table, width, number);

    for (size_t tile = (width + LANES64 - 1) / LANES64; tile-- > 0;) {
        const size_t row = tile * LANES64;
        const struct panel panel = panel_at(width, reach, row);
        size_t first = 0;

        for (; first + GROUP * width <= count; first += GROUP * width)
            multiply_rows(out + first + row, z + first, width, factor + panel.offset, panel, GROUP);
        for (; first < count; first += width)
            multiply_rows(out + first + row, z + first, width, factor + panel.offset, panel, 1);
    }
}

static void add_means(double *out, double *means, const struct block *block)
{
    vector_block_spread_lists(means, block);
    for (size_t i = 0, count = block->count; i < count; i += LANES64)
        f64_store(out + i, f64_load(means + i) + f64_load(out + i));
}

static void fill(void *out, const struct block *block)
{
    double *z = block->scratch[0];
    struct vector_param matrices;

    for (size_t first = 0; first < block->count; first += BLOCK_VALUES) {
        const struct block part = vector_block_part(block, first);
        PER_BACKEND(standard_normals)(z + first, &part);
    }

    vector_param_init(&matrices, block, MULTIVARIATE_NORMAL_COV);
    const size_t run = matrices.varies ? block->sampler->width : block->count;
    for (size_t first = 0; first < block->count; first += run)
        multiply((double *)out + first, z + first, run, block->sampler,
                 vector_param_at(&matrices, first).natural);
    add_means(out, z, block);
}

const struct schedule PER_BACKEND(multivariate_normal_schedule) = {
    .fill = fill,
    .fill_varying = fill,
};
