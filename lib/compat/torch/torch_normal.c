/*
 * PyTorch's normal_. A draw of under 16 values makes float64 pairs, and keeps one that is left.
 *
 * A longer one takes a uniform for each value, and turns them into normals in groups of 16: eight
 * radii, then eight angles. If that leaves a remainder, a new group replaces the last 16 values.
 */
#include "compat/like_math.h"
#include "compat/like_reals.h"
#include "compat/torch/torch.h"

enum {
    GROUP = 16,
    PAIRS = GROUP / 2
};

_Static_assert(BLOCK_VALUES % GROUP == 0 && PAIRS % LANES64_MAX == 0, "groups need no padding");

struct groups {
    uint64_t made;
    size_t next, end;
    double z[BLOCK_VALUES];
};

size_t torch_normals_size(const rngd_sampler *sampler, uint64_t count)
{
    (void)sampler;
    return count < GROUP ? 0 : sizeof(struct groups);
}

static void take_uniforms(struct reader *reader, double *u, size_t count)
{
    const bool single = reader->draw->sampler->dtype == RNGD_FLOAT32;

    for (size_t i = 0; single && i < count; i++)
        u[i] = torch_take_uniform_f32(reader);
    for (size_t i = 0; !single && i < count; i++)
        u[i] = torch_take_uniform(reader);
}

static void make_groups(struct reader *reader, double *z, size_t count)
{
    VECTOR_ALIGNED double angles[BLOCK_VALUES / 2], radii[BLOCK_VALUES / 2];
    const size_t half = PAIRS * sizeof *z;

    take_uniforms(reader, z, count);
    for (size_t i = 0; i < count; i += GROUP) {
        memcpy(radii + i / 2, z + i, half);
        memcpy(angles + i / 2, z + i + PAIRS, half);
    }
    reader->gen->like_math->box_muller(angles, radii, count / 2,
                                       reader->draw->sampler->dtype == RNGD_FLOAT32);
    for (size_t i = 0; i < count; i += GROUP) {
        memcpy(z + i, angles + i / 2, half);
        memcpy(z + i + PAIRS, radii + i / 2, half);
    }
}

static void refill(struct reader *reader, struct groups *groups)
{
    const size_t remainder = reader->draw->count % GROUP;
    const uint64_t left = reader->draw->count - remainder - groups->made;

    groups->next = 0;
    groups->end = left == 0 ? GROUP : left < BLOCK_VALUES ? (size_t)left : BLOCK_VALUES;
    if (left == 0)
        take_uniforms(reader, groups->z, remainder);
    make_groups(reader, groups->z, groups->end);
    groups->made += groups->end;
    if (remainder > 0 && groups->end == left)
        groups->end -= GROUP - remainder;
}

static void grouped_normals(struct reader *reader, double *z, size_t count)
{
    struct groups *groups = reader->draw->workspace;

    for (size_t length; count > 0; count -= length, z += length) {
        if (groups->next == groups->end)
            refill(reader, groups);
        length = count < groups->end - groups->next ? count : groups->end - groups->next;
        memcpy(z, groups->z + groups->next, length * sizeof *z);
        groups->next += length;
    }
}

static void pairs(struct reader *reader, double *cosines, double *sines, size_t count)
{
    box_muller_pairs(reader, cosines, sines, count, torch_take_uniform);
}

static void paired_normals(struct reader *reader, double *z, size_t count)
{
    normals_from_pairs(reader, z, count, pairs);
}

void torch_normals(void *out, const struct run *run)
{
    scale_normals(out, run, run->draw->count < GROUP ? paired_normals : grouped_normals);
}
