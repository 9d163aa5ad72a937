/* The central formula runs on every lane. The values that need the tails' are listed. */
#include "methods/normal_quantiles.h"

#include "laws/normal_law.h"
#include "methods/block_io.h"

static void tails(double *z, const double *areas, size_t count)
{
    VECTOR_ALIGNED double s[BLOCK_VALUES];

    for (size_t i = 0; i < count; i += LANES64)
        f64_store(s + i, normal_tail_square(f64_load(areas + i)));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(s + i, f64_sqrt(f64_load(s + i)));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(z + i, normal_quantile_of_tail_root(f64_load(s + i), f64_load(areas + i)));
}

/* Overwrites the areas. */
static void scatter_tails(double *z, double *areas, const uint16_t *list, size_t listed)
{
    tails(areas, areas, listed);
    for (size_t i = 0; i < listed; i += LANES64)
        f64_scatter(z, list + i, f64_load(areas + i));
}

static bool all_in_tails(const double *areas, size_t count)
{
    for (size_t i = 0; i < count; i += LANES64) {
        if (!mask64_all(is_far_tail_area(f64_load(areas + i))))
            return false;
    }
    return true;
}

void PER_BACKEND(normal_quantiles)(double *restrict z, const double *restrict areas, size_t count)
{
    VECTOR_ALIGNED double gathered[BLOCK_VALUES];
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t listed = 0;

    if (all_in_tails(areas, count)) {
        tails(z, areas, count);
        return;
    }
    for (size_t i = 0; i < count; i += LANES64) {
        vf64 area = f64_load(areas + i);
        f64_store(z + i, normal_quantile_of_central_area(area));
        listed = worklist_add(list, listed, i, mask64_bits(is_far_tail_area(area)), LANES64);
    }
    listed = worklist_close(list, listed, count);
    if (listed == 0)
        return;

    for (size_t i = 0; i < listed; i += LANES64)
        f64_store(gathered + i, f64_gather(areas, list + i));
    scatter_tails(z, gathered, list, listed);
}

/* Only the tails' areas are ever worked out. */
void PER_BACKEND(standard_normals)(double *restrict z, const struct block *block)
{
    const struct block in = *block;
    VECTOR_ALIGNED double areas[BLOCK_VALUES];
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t listed = 0;

    /* Two vectors share the cost of listing. */
    for (size_t i = 0; i < in.count; i += 2 * LANES64) {
        unsigned far = 0;
        EACH_LANE (half, 2) {
            vf64 q = centred_uniform(wide_bits_at(&in, i + half * LANES64));
            f64_store(z + i + half * LANES64, normal_quantile_central(q));
            far |= f64_sign_bits(central_margin(q)) << half * LANES64;
        }
        listed = worklist_add(list, listed, i, far, 2 * LANES64);
    }

    listed = worklist_close(list, listed, in.count);
    if (listed == 0)
        return;
    for (size_t i = 0; i < listed; i += LANES64)
        f64_store(areas + i, tail_area_of((struct bits){u64_gather(in.b, list + i), in.b_is_word}));
    scatter_tails(z, areas, list, listed);
}

void PER_BACKEND(standard_normals_f32)(float *restrict z, const struct block *block)
{
    const uint32_t *w = block->w;
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t count = block->count, listed = 0;

    for (size_t i = 0; i < count; i += LANES32) {
        vi32 far;
        f32_store(z + i, normal_quantile_central_f32(u32_load(w + i), &far));
        listed = worklist_add(list, listed, i, mask32_bits(far), LANES32);
    }
    listed = worklist_close(list, listed, count);
    for (size_t i = 0; i < listed; i += LANES32)
        f32_scatter(z, list + i, normal_quantile_far_f32(u32_gather(w, list + i)));
}
