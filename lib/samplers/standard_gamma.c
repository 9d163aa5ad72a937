/*
 * Marsaglia and Tsang's method needs a point in the unit square: one side gives a normal z, and the
 * other the height at which it is tested. A box of that square is always accepted, and inside it
 * the height is of no interest. So, as in Hoermann's BTRD, one uniform both chooses the box and
 * gives z, and 69% to 91% of values need no side words, no logarithm and no normal tail.
 */
#include "samplers/standard_gamma.h"

#include <stdalign.h>

#include "math/normal_quantile.h"
#include "samplers/gamma_hat.h"
#include "samplers/side.h"

#define BOX_WIDTH (2 * QUANTILE_CENTRAL_EDGE)

/* Side bits, which become reals in place: beta's calls go deep, and the stack is bounded. */
union bits_then_reals {
    uint64_t bits[BLOCK_VALUES];
    double reals[BLOCK_VALUES];
};

/* One try of each open value, indexed as their list is. */
struct tries {
    alignas(64) union bits_then_reals areas, log_heights;
    double z[BLOCK_VALUES];
};

SIMD_INLINE vf64 standard_exponential(vu64 bits)
{
    return -sampler_log(1 - open_f64(bits, HALF_STEP));
}

/* Stores the box's normals, and gives the lanes that are outside it. */
SIMD_INLINE vi64 try_box(double *out, vu64 bits, vf64 inverse_height)
{
    vf64 q = f64_fma(open_f64(bits, HALF_STEP), inverse_height, f64_splat(-QUANTILE_CENTRAL_EDGE));

    f64_store(out, normal_quantile_central(q));
    return (vi64)(q > QUANTILE_CENTRAL_EDGE);
}

/* The rest of the first try: v lies in the strip above the box, or else in the normal's tails. */
SIMD_INLINE void place_outside_box(vf64 v, vf64 fresh, vf64 *area, vf64 *height)
{
    vi64 above = (vi64)(v < BOX_WIDTH);
    vf64 centred = fresh - 0.5;
    vf64 edge = f64_flip_sign(f64_splat(0.5 - QUANTILE_CENTRAL_EDGE), centred);

    *area =
        f64_select(above, f64_fma(centred, f64_splat(BOX_WIDTH), edge), centred * (1 - BOX_WIDTH));
    *height = f64_select(above, v * (1 / BOX_WIDTH), (1 - v) * (1 / (1 - BOX_WIDTH)));
}

static void propose(struct tries *tries, const struct block *block, size_t param,
                    const uint64_t *bits, const uint16_t *list, size_t length, uint64_t attempt)
{
    uint64_t *first = tries->areas.bits, *second = tries->log_heights.bits;
    double *areas = tries->areas.reals, *log_heights = tries->log_heights.reals;

    side_words(first, second, block, list, length, 1 + param + 2 * attempt);
    for (size_t i = 0; i < length; i += LANES64) {
        vf64 fresh = open_f64(u64_load(first + i), HALF_STEP), area, height;
        if (attempt == 0) {
            place_outside_box(open_f64(u64_gather(bits, list + i), HALF_STEP), fresh, &area,
                              &height);
        } else {
            area = signed_tail_area(fresh, 1 - fresh);
            height = open_f64(u64_load(second + i), HALF_STEP);
        }
        f64_store(areas + i, area);
        f64_store(log_heights + i, height);
    }
    for (size_t i = 0; i < length; i += LANES64)
        f64_store(log_heights + i, sampler_log(f64_load(log_heights + i)));

    /* The repeats at the list's end count, since they are stored over the original. */
    PER_BACKEND(normal_quantiles)
    (tries->z, areas, (length + LANES64 - 1) / LANES64 * LANES64);
}

/*
 * Stores the accepted values, and d for the others, which stay listed. Gives how many do. `fixed`
 * applies if `alphas` is NULL.
 */
static size_t settle(double *out, struct tries *tries, const struct gamma_hat *fixed,
                     const double *alphas, uint16_t *list, size_t length)
{
    uint16_t failed[BLOCK_VALUES + WORKLIST_SLACK];
    double *log_chances = tries->areas.reals; /* the areas have done their work */
    size_t failures = 0;

    for (size_t i = 0; i < length; i += LANES64) {
        struct gamma_hat hat = alphas ? gamma_hat_of(f64_gather(alphas, list + i)) : *fixed;
        f64_store(log_chances + i, gamma_log_acceptance(&hat, f64_load(tries->z + i)));
    }
    for (size_t i = 0; i < length; i += LANES64) {
        struct gamma_hat hat = alphas ? gamma_hat_of(f64_gather(alphas, list + i)) : *fixed;
        vf64 z = f64_load(tries->z + i);
        vi64 accepted = (vi64)(f64_load(tries->log_heights.reals + i) <= f64_load(log_chances + i));
        f64_scatter(out, list + i, f64_select(accepted, gamma_candidate(&hat, z), hat.d));
        failures = worklist_add(failed, failures, i, mask64_bits(~accepted), LANES64);
    }

    failures = worklist_close(failed, failures, length);
    for (size_t i = 0; i < failures; i++)
        list[i] = list[failed[i]];
    return failures;
}

static size_t begin_fixed(double *restrict out, uint16_t *list, const uint64_t *bits, size_t count,
                          const struct gamma_hat hat)
{
    vf64 inverse_height = gamma_inverse_box_height(&hat);
    size_t length = 0;

    for (size_t i = 0; i < count; i += LANES64) {
        vi64 open = try_box(out + i, u64_load(bits + i), inverse_height);
        length = worklist_add(list, length, i, mask64_bits(open), LANES64);
    }
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(out + i, gamma_candidate(&hat, f64_load(out + i)));
    return length;
}

static size_t begin_varying(double *restrict out, uint16_t *list, const uint64_t *bits,
                            size_t count, const double *alphas)
{
    size_t length = 0;

    for (size_t i = 0; i < count; i += LANES64) {
        struct gamma_hat hat = gamma_hat_of(f64_load(alphas + i));
        vi64 open = try_box(out + i, u64_load(bits + i), gamma_inverse_box_height(&hat));
        length = worklist_add(list, length, i,
                              mask64_bits(open & (vi64)(f64_load(alphas + i) != 1.0)), LANES64);
    }
    for (size_t i = 0; i < count; i += LANES64) {
        struct gamma_hat hat = gamma_hat_of(f64_load(alphas + i));
        vf64 gamma = gamma_candidate(&hat, f64_load(out + i));
        vi64 exponential = (vi64)(f64_load(alphas + i) == 1.0);

        if (mask64_any(exponential))
            gamma = f64_select(exponential, standard_exponential(u64_load(bits + i)), gamma);
        f64_store(out + i, gamma);
    }
    return length;
}

void PER_BACKEND(standard_gammas)(double *restrict out, const struct block *block, size_t param,
                                  const uint64_t *bits)
{
    const struct argument *alpha = &block->sampler->arguments[param];
    const double *alphas = alpha->count == 1 ? NULL : block->columns[param].reals;
    const struct gamma_hat fixed = gamma_hat_of(f64_splat(alphas ? 1 : alpha->value.real));
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t count = block->count, length = 0;

    if (alphas) {
        length = begin_varying(out, list, bits, count, alphas);
    } else if (alpha->value.real == 1) {
        for (size_t i = 0; i < count; i += LANES64)
            f64_store(out + i, standard_exponential(u64_load(bits + i)));
    } else {
        length = begin_fixed(out, list, bits, count, fixed);
    }

    length = worklist_close(list, length, count);
    for (uint64_t attempt = 0; length > 0 && attempt < ATTEMPTS_MAX; attempt++) {
        struct tries tries;
        propose(&tries, block, param, bits, list, length, attempt);
        length = worklist_close(list, settle(out, &tries, &fixed, alphas, list, length), count);
    }
}
