/* Keyed shuffles: they follow docs/algorithms/choices.md, and look like any other shuffle. */
#include <inttypes.h>
#include <stdlib.h>

#include "distributions/shared/side.h"
#include "lib/chi_square.h"
#include "lib/fixtures.h"

static int64_t *shuffles(rngd_gen *gen, int64_t n, uint64_t rows, uint64_t first, uint64_t count)
{
    rngd_shape shape = {2, {rows, (uint64_t)n}};
    int64_t *values = malloc(rows * count * sizeof *values);
    rngd_sampler *sampler;
    rngd_part part;

    ck_assert_ok(rngd_sampler_new(&sampler, "permutation", NULL));
    ck_assert_ok(rngd_sampler_set_method(sampler, "keyed", NULL));
    ck_assert_ok(rngd_sampler_set_integer(sampler, "n", &n, 1, NULL));
    ck_assert_ok(rngd_sampler_finish_shaped(sampler, (const rngd_shape *[3]){0}, &shape, NULL));
    rngd_part_init(&part, &shape);
    part.start[1] = first;
    part.shape.axes[1] = count;
    ck_assert_ok(rngd_sample_part(gen, sampler, &part, values, NULL));
    rngd_sampler_free(sampler);
    return values;
}

/* ---- The specification, a value at a time */

static uint64_t key_number(const uint64_t key[2], uint64_t n, uint64_t j)
{
    struct side_bits block =
        side_block(side_of(key[0] + n, u64_splat(key[1]), u64_splat(j / 2)), 0);
    return j % 2 ? block.second[0] : block.first[0];
}

static uint32_t hash(uint64_t half, uint64_t number)
{
    uint64_t p = (uint32_t)(half ^ number) * UINT64_C(0xD2511F53);
    uint64_t q = (uint32_t)(p ^ p >> 32 ^ number >> 32) * UINT64_C(0xCD9E8D57);
    return (uint32_t)(q ^ q >> 32);
}

static uint64_t specified(const uint64_t key[2], uint64_t n, uint64_t x)
{
    uint64_t list[256] = {0}, size = 1;

    for (uint64_t i = 0; n <= 256 && i < n; i++) {
        uint64_t j = (key_number(key, n, i) >> 8) * (i + 1) >> 56;
        list[i] = list[j];
        list[j] = i;
    }
    if (n <= 256)
        return list[x];

    while (size < UINT64_C(1) << 32 && size * size < n)
        size *= 2;
    do {
        uint64_t highs = (n - 1) / size + 1, high = x / size, low = x % size;
        for (uint64_t round = 0; round < 12; round += 2) {
            high = (high + (hash(low, key_number(key, n, round)) * highs >> 32)) % highs;
            low = (low + hash(high, key_number(key, n, round + 1))) % size;
        }
        x = high * size + low;
    } while (x >= n);
    return x < 2 ? x ^ (key_number(key, n, 12) & 1) : x;
}

START_TEST(the_values_are_those_specified)
{
    for (size_t trial = 0; trial < 64 + test_trials(200); trial++) {
        alternate_back_ends(trial);

        const uint64_t power = UINT64_C(1) << (1 + trial % 63);
        const uint64_t n = trial < 63 ? power - 1
                                      : power / 2 + (trial % 2 ? test_random_below(2)
                                                               : test_random_below(power / 2));
        const uint64_t count = n < 37 ? n : 37,
                       first = trial % 3 ? test_random_below(n - count + 1) : n - count;
        rngd_sampler *words = make_sampler("words");
        rngd_gen *gen = random_gen();
        uint64_t *key = draw_values(gen, words, 4), position = rngd_gen_position(gen);
        int64_t *values = shuffles(gen, (int64_t)n, 1, first, count);

        for (size_t i = 0; i < count; i++)
            require((uint64_t)values[i] == specified(key, n, first + i), "n = %" PRIu64 " differs",
                    n);
        ck_assert_uint_eq(rngd_gen_position(gen), position + 4);
        free(key), free(values);
        rngd_sampler_free(words);
        rngd_gen_free(gen);
    }
}
END_TEST

/* ---- Evenness */

START_TEST(every_order_of_a_few_is_as_likely)
{
    const size_t n = (size_t)_i;
    size_t orders = 1;

    for (size_t k = 2; k <= n; k++)
        orders *= k;

    const size_t rows = 10 * orders + test_trials(100000);
    rngd_gen *gen = random_gen();
    int64_t *values = shuffles(gen, _i, rows, 0, n);
    size_t *counts = calloc(orders, sizeof *counts);

    for (const int64_t *row = values; row < values + rows * n; row += n) {
        size_t number = 0;
        for (size_t i = 0; i < n; i++) {
            number *= n - i;
            for (size_t j = i + 1; j < n; j++)
                number += row[j] < row[i];
        }
        counts[number]++;
    }
    assert_even(counts, orders, rows, "orders");
    free(counts), free(values);
    rngd_gen_free(gen);
}
END_TEST

/* It fails the test unless the row is a shuffle, and leaves the row sorted. */
static bool is_odd(int64_t *row, size_t n)
{
    bool odd = false;

    for (size_t i = 0; i < n; i++) {
        while ((size_t)row[i] != i) {
            const int64_t home = row[i];
            require((size_t)home < n && row[home] != home,
                    "%" PRId64 " is out of range, or comes twice", home);
            row[i] = row[home];
            row[home] = home;
            odd = !odd;
        }
    }
    return odd;
}

/* The networks with the least room to mix. */
static const size_t small_networks[] = {257, 288, 512, 1000, 1024};

START_TEST(a_small_network_has_no_favourite_parity_place_or_gap)
{
    const size_t n = small_networks[_i], rows = 100 + test_trials(4000);
    size_t parities[2] = {0}, *gaps = calloc(n, sizeof *gaps), *moves = calloc(n, sizeof *moves);
    rngd_gen *gen = random_gen();
    int64_t *values = shuffles(gen, (int64_t)n, rows, 0, n);

    for (int64_t *row = values; row < values + rows * n; row += n) {
        for (size_t i = 0; i < n; i++) {
            gaps[((size_t)row[(i + 1) % n] + n - (size_t)row[i]) % n]++;
            moves[((size_t)row[i] + n - i) % n]++;
        }
        parities[is_odd(row, n)]++;
    }
    assert_even(parities, 2, rows, "parities");
    assert_even(gaps + 1, n - 1, rows * n, "gaps between neighbours");
    assert_even(moves, n, rows * n, "moves");
    free(gaps), free(moves), free(values);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(neighbours_in_a_huge_shuffle_are_unrelated)
{
    static const int64_t sizes[] = {1000000000, INT64_C(1) << 40, INT64_MAX};
    const size_t count = 10000 + test_trials(1000000);
    const double n = (double)sizes[_i];
    size_t tops[1024] = {0}, bottoms[1024] = {0};
    rngd_gen *gen = random_gen();
    int64_t *values = shuffles(gen, sizes[_i], 1, test_random_below(900000000), count + 1);

    for (size_t i = 0; i + 1 < count; i += 2) {
        tops[(size_t)((double)values[i] / n * 32) * 32 +
             (size_t)((double)values[i + 1] / n * 32)]++;
        bottoms[values[i] % 32 * 32 + values[i + 1] % 32]++;
    }
    assert_even(tops, COUNT_OF(tops), count / 2, "neighbours' high bits");
    assert_even(bottoms, COUNT_OF(bottoms), count / 2, "neighbours' low bits");
    free(values);
    rngd_gen_free(gen);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("keyed");
    TCase *tests = test_case(suite, "keyed");

    tcase_add_test(tests, the_values_are_those_specified);
    tcase_add_loop_test(tests, every_order_of_a_few_is_as_likely, 2, 9);
    tcase_add_loop_test(tests, a_small_network_has_no_favourite_parity_place_or_gap, 0,
                        COUNT_OF(small_networks));
    tcase_add_loop_test(tests, neighbours_in_a_huge_shuffle_are_unrelated, 0, 3);
    return suite;
}
