/*
 * Picks without replacement, each in proportion to the weights that are left.
 *
 * The weights are the leaves of a tree. A node holds the heaviest weight left below it, and the sum
 * of those left relative to that one. So nothing overflows, and logits any distance apart get their
 * due once the heavier have gone. A node is always worked out afresh from its children, never by
 * subtracting, so the tree depends only on which leaves are left.
 */
#include "distributions/permutation.h"
#include "distributions/shared/bits.h"
#include "distributions/shared/weight_lists.h"
#include "math/exp.h"

enum {
    FAN_BITS = 4,
    FAN = 1 << FAN_BITS,
    HEIGHT_MAX = 32 / FAN_BITS,
};

/* The workspace is this, then every list's tree, and then the picks of the current row. */
struct forest {
    struct weight_lists lists;
    size_t height, nodes;
    size_t widths[HEIGHT_MAX + 1], starts[HEIGHT_MAX + 1]; /* of each level. Leaves are level 0 */
    uint64_t row_length, row, dealt;
    size_t list; /* the current row's */
};

struct tree {
    const struct forest *forest;
    const double *leaves;
    double *tops, *sums;
    uint16_t *taken; /* for each node of level 1, a bit for each leaf */
};

/* A node's children: their weights relative to the heaviest leaf below any of them. */
struct brood {
    double masses[FAN];
    double top, sum;
};

static struct forest forest_of(const rngd_sampler *sampler, uint64_t row_length)
{
    struct forest forest = {.lists = weight_lists_of(sampler, PERMUTATION_WEIGHTS),
                            .row_length = row_length};

    forest.widths[0] = forest.lists.length;
    do {
        size_t width = (forest.widths[forest.height++] + FAN - 1) / FAN;
        forest.widths[forest.height] = width;
        forest.starts[forest.height] = forest.nodes;
        forest.nodes += width;
    } while (forest.widths[forest.height] > 1);
    return forest;
}

static size_t doubles_in_tree(const struct forest *forest)
{
    return 2 * forest->nodes +
           (forest->widths[1] * sizeof(uint16_t) + sizeof(double) - 1) / sizeof(double);
}

static size_t workspace_size(const rngd_sampler *sampler, uint64_t row_length)
{
    const struct forest forest = forest_of(sampler, row_length);
    return sizeof forest + forest.lists.count * doubles_in_tree(&forest) * sizeof(double) +
           row_length * sizeof(uint32_t);
}

static double *memory_of_tree(struct forest *forest, size_t list)
{
    return (double *)(forest + 1) + list * doubles_in_tree(forest);
}

static struct tree tree_of(struct forest *forest, size_t list)
{
    double *tops = memory_of_tree(forest, list);

    return (struct tree){forest, forest->lists.numbers + list * forest->lists.length, tops,
                         tops + forest->nodes, (uint16_t *)(tops + 2 * forest->nodes)};
}

/* A node's part of a level. Those that are missing or taken become `none`, in `spare`. */
SIMD_INLINE const double *children_in(const double *level, size_t width, size_t node,
                                      unsigned taken, double none, double *spare)
{
    const size_t first = node * FAN;

    if (first + FAN <= width && !taken)
        return level + first;
    for (size_t j = 0; j < FAN; j++)
        spare[j] = first + j < width && !(taken >> j & 1) ? level[first + j] : none;
    return spare;
}

SIMD_INLINE double greatest_of(const double *tops)
{
    vf64 most = f64_load(tops);

    for (size_t j = LANES64; j < FAN; j += LANES64)
        most = f64_max(f64_load(tops + j), most);

    double greatest = most[0];
    EACH_LANE (lane, LANES64)
        greatest = most[lane] > greatest ? most[lane] : greatest;
    return greatest;
}

SIMD_INLINE void weigh(struct brood *brood, const struct tree *tree, size_t level, size_t node)
{
    const struct forest *forest = tree->forest;
    const size_t width = forest->widths[level - 1], start = forest->starts[level - 1];
    const double none = weightless(&forest->lists);
    double spare_tops[FAN], spare_sums[FAN];
    const double *tops =
        level == 1 ? children_in(tree->leaves, width, node, tree->taken[node], none, spare_tops)
                   : children_in(tree->tops + start, width, node, 0, none, spare_tops);
    const double *sums =
        level == 1 ? NULL : children_in(tree->sums + start, width, node, 0, 0, spare_sums);

    brood->top = greatest_of(tops);
    brood->sum = 0;
    if (brood->top == none)
        return;
    for (size_t j = 0; j < FAN; j += LANES64) {
        vf64 top = f64_load(tops + j);
        vf64 ratio =
            forest->lists.are_logits ? sampler_exp_anywhere(top - brood->top) : top / brood->top;
        f64_store(brood->masses + j, sums ? ratio * f64_load(sums + j) : ratio);
    }
    UNROLLED_FOR (j, FAN)
        brood->sum += brood->masses[j];
}

static void renew(const struct tree *tree, size_t level, size_t node)
{
    struct brood brood;

    weigh(&brood, tree, level, node);
    tree->tops[tree->forest->starts[level] + node] = brood.top;
    tree->sums[tree->forest->starts[level] + node] = brood.sum;
}

/* Takes a leaf out, or puts it back. The root is weighed when it is needed. */
static void toggle(const struct tree *tree, size_t leaf)
{
    tree->taken[leaf / FAN] ^= (uint16_t)(1U << leaf % FAN);
    for (size_t level = 1; level < tree->forest->height; level++)
        renew(tree, level, leaf >> level * FAN_BITS);
}

/* The leaf at fraction v of the weight. If rounding overshoots, the last child with any serves. */
static size_t find_leaf(const struct tree *tree, double v)
{
    size_t node = 0;

    for (size_t level = tree->forest->height; level > 0; level--) {
        struct brood brood = {0};
        size_t child = 0;

        weigh(&brood, tree, level, node);
        double target = v * brood.sum, rest = 0;
        for (size_t j = 0; j < FAN && target >= 0; target -= brood.masses[j++]) {
            child = brood.masses[j] > 0 ? j : child;
            rest = brood.masses[j] > 0 ? target : rest;
        }
        v = rest / brood.masses[child];
        node = node * FAN + child;
    }
    return node;
}

static void begin(void *workspace, const rngd_sampler *sampler, uint64_t row_length)
{
    struct forest *forest = workspace;

    *forest = forest_of(sampler, row_length);
    for (size_t list = 0; list < forest->lists.count; list++) {
        const struct tree tree = tree_of(forest, list);
        for (size_t level = 1; level < forest->height; level++)
            for (size_t node = 0; node < forest->widths[level]; node++)
                renew(&tree, level, node);
    }
}

static void deal_rows(void *out, const struct block *block)
{
    struct forest *forest = block->workspace;
    uint32_t *picks = (uint32_t *)memory_of_tree(forest, forest->lists.count);
    struct tree tree = tree_of(forest, forest->list);
    struct cursor lists;

    sampler_cursor(block->sampler, forest->lists.param, &lists);
    for (size_t i = 0; i < block->count; i++) {
        if (forest->dealt == forest->row_length) {
            while (forest->dealt > 0)
                toggle(&tree, picks[--forest->dealt]);
            forest->list = cursor_offset(&lists, ++forest->row);
            tree = tree_of(forest, forest->list);
        }

        size_t leaf = find_leaf(
            &tree, open_uniform((struct bits){u64_splat(block->b[i]), block->b_is_word})[0]);
        toggle(&tree, leaf);
        picks[forest->dealt++] = (uint32_t)leaf;
        ((int64_t *)out)[i] = (int64_t)leaf;
    }
}

const struct dealer PER_BACKEND(weighted_dealer) = {workspace_size, begin, deal_rows};
