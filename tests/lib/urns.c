/* The hypergeometric: what makes it exact, against MPFR, and its fit in every regime. */
#include <inttypes.h>
#include <mpfr.h>
#include <stdlib.h>

#include "distributions/hypergeometric.h"
#include "lib/chi_square.h"
#include "lib/fixtures.h"

enum {
    PRECISION = 160
};

struct urn {
    int64_t good, bad, sample;
};

static void add_log_factorial(mpfr_t sum, int64_t n, int sign)
{
    MPFR_DECL_INIT(term, PRECISION);

    mpfr_set_d(term, (double)n, MPFR_RNDN);
    mpfr_add_ui(term, term, 1, MPFR_RNDN);
    mpfr_lngamma(term, term, MPFR_RNDN);
    (sign > 0 ? mpfr_add : mpfr_sub)(sum, sum, term, MPFR_RNDN);
}

static double exact_log_mass(struct urn urn, int64_t k)
{
    const int64_t total = urn.good + urn.bad;
    const int64_t above[] = {urn.good, urn.bad, urn.sample, total - urn.sample};
    const int64_t below[] = {total, k, urn.good - k, urn.sample - k, urn.bad - urn.sample + k};
    MPFR_DECL_INIT(sum, PRECISION);

    mpfr_set_zero(sum, 1);
    for (size_t i = 0; i < COUNT_OF(above); i++)
        add_log_factorial(sum, above[i], 1);
    for (size_t i = 0; i < COUNT_OF(below); i++)
        add_log_factorial(sum, below[i], -1);
    return mpfr_get_d(sum, MPFR_RNDN);
}

/* Of every size and lopsidedness, in the form that the set-up reduces to. */
static struct hypergeometric_setup random_setup(size_t trial, bool inverted, struct urn *urn)
{
    for (;;) {
        double total = floor(exp2(test_random_between(1, trial % 2 ? 10 : 53)));
        double good = floor(pow(total / 2, test_random_between(0.2, 1)));
        double sample = floor(pow(good, fmin(1, test_random_between(0, 1.2))));

        *urn = (struct urn){(int64_t)good, (int64_t)(total - good), (int64_t)sample};
        struct hypergeometric_setup setup = hypergeometric_setup_of(
            i64_splat(urn->good), i64_splat(urn->bad), i64_splat(urn->sample));
        if (mask64_any(hypergeometric_suits_inversion(&setup)) == inverted)
            return setup;
    }
}

#define URN_FORMAT "%" PRId64 " and %" PRId64 ", taking %" PRId64
#define URN_FIELDS(urn) (urn).good, (urn).bad, (urn).sample

START_TEST(the_first_masses_are_accurate)
{
    for (size_t trial = 0; trial < test_trials(500); trial++) {
        struct urn urn;
        const struct hypergeometric_setup setup = random_setup(trial, true, &urn);
        struct masses masses = hypergeometric_first_mass(&setup);
        const int64_t k =
            (int64_t)test_random_below(urn.sample < 12 ? (uint64_t)urn.sample + 1 : 12);

        for (int64_t step = 0; step < k; step++)
            next_mass(&masses);
        require(fabs(log(masses.mass[0]) - exact_log_mass(urn, k)) < 1e-13, URN_FORMAT,
                URN_FIELDS(urn));
    }
}
END_TEST

static vf64 random_offset(const struct urn_hat *hat, double widths)
{
    double offset = floor(test_random_between(-widths, widths) * hat->width[0]);
    return f64_splat(fmin(fmax(offset, 1 - hat->cells[0][0]), hat->cells[2][0] - 1));
}

static double log_ratio(const struct urn_hat *hat, vf64 offset)
{
    return (urn_log_mass(hat, offset) - urn_log_mass(hat, f64_splat(0)))[0];
}

START_TEST(the_test_does_not_cancel)
{
    for (size_t trial = 0; trial < test_trials(500); trial++) {
        struct urn urn;
        const struct hypergeometric_setup setup = random_setup(trial, false, &urn);
        const struct urn_hat hat = urn_hat_of(&setup);
        const vf64 offset = random_offset(&hat, 5);
        double exact = exact_log_mass(urn, (int64_t)(hat.mode + offset)[0]) -
                       exact_log_mass(urn, (int64_t)hat.mode[0]);

        require(fabs(log_ratio(&hat, offset) - exact) < 1e-12, URN_FORMAT, URN_FIELDS(urn));
    }
}
END_TEST

START_TEST(the_mass_lies_under_its_hat_and_within_the_cubic_bounds)
{
    for (size_t trial = 0; trial < test_trials(200000); trial++) {
        struct urn urn;
        const struct hypergeometric_setup setup = random_setup(trial, false, &urn);
        const struct urn_hat hat = urn_hat_of(&setup);
        const struct urn_cubic cubic = urn_cubic_of(&hat);
        const vf64 offset = random_offset(&hat, trial % 3 ? 1.5 : 20);
        const struct bounds bounds = urn_log_ratio_bounds(&cubic, offset);
        const double ratio = log_ratio(&hat, offset);
        const double far_edge = fabs(offset[0] + 0.5 - hat.centre[0]) + 0.5;

        require(ratio < 1e-12 && far_edge * exp(ratio / 2) <= hat.width[0] / 2,
                "the hat of " URN_FORMAT " at %g", URN_FIELDS(urn), offset[0]);
        require(ratio >= bounds.least[0] && ratio <= bounds.most[0],
                "the cubic of " URN_FORMAT " at %g", URN_FIELDS(urn), offset[0]);
    }
}
END_TEST

/* Each symmetry, on both sides of a mean of 10. */
static const struct urn urns[] = {
    {6, 43, 6},
    {43, 6, 6},
    {6, 43, 43},
    {43, 6, 43},
    {20, 20, 20},
    {21, 21, 21},
    {500, 700, 300},
    {700, 500, 300},
    {500, 700, 900},
    {700, 500, 900},
    {1000000000, 9000000000000000, 90000000},
    {1000000000, 9000000000000000, 90100000},
    {30, 9007199254740962, 4503599627370496},
    {9007199254740962, 30, 9007199254740992 / 4 * 3},
};

START_TEST(values_follow_their_distribution)
{
    enum {
        REACH = 60
    };
    const struct urn urn = urns[_i];
    const size_t count = 20000 + test_trials(300000);
    const int64_t least = urn.sample > urn.bad ? urn.sample - urn.bad : 0;
    const int64_t most = urn.sample < urn.good ? urn.sample : urn.good;
    const double mean = (double)urn.good / (double)(urn.good + urn.bad) * (double)urn.sample;
    const int64_t first = (int64_t)mean - REACH;
    rngd_sampler *sampler = make_sampler(
        "hypergeometric ngood=%" PRId64 " nbad=%" PRId64 " nsample=%" PRId64, URN_FIELDS(urn));
    rngd_gen *gen = random_gen();
    int64_t *k = draw_values(gen, sampler, count);
    double seen[2 * REACH] = {0}, statistic = 0;
    size_t cells = 0;

    for (size_t i = 0; i < count; i++) {
        require(k[i] >= least && k[i] <= most && k[i] >= first &&
                    k[i] - first < (int64_t)COUNT_OF(seen),
                "a count of %" PRId64, k[i]);
        seen[k[i] - first]++;
    }
    for (size_t cell = 0; cell < COUNT_OF(seen); cell++) {
        int64_t at = first + (int64_t)cell;
        double expected =
            at < least || at > most ? 0 : exp(exact_log_mass(urn, at)) * (double)count;

        require(expected >= 20 || seen[cell] < 60, "%g counts of %" PRId64, seen[cell], at);
        statistic += expected < 20 ? 0 : pow(seen[cell] - expected, 2) / expected;
        cells += expected >= 20;
    }
    assert_chi_square(statistic, cells - 1, "hypergeometric");
    free(k);
    rngd_gen_free(gen);
    rngd_sampler_free(sampler);
}
END_TEST

START_TEST(an_urn_with_no_choice_gives_its_one_count)
{
    rngd_sampler *sampler =
        make_sampler("hypergeometric ngood=0,0,5,5,5 nbad=0,7,0,7,7 nsample=0,3,3,0,12");
    const int64_t expected[] = {0, 0, 3, 0, 5};
    uint64_t *words = searching_words(1000);
    rngd_gen *gen = scripted_gen(words, 1000);
    int64_t *k = draw_values(gen, sampler, 1000);

    for (size_t i = 0; i < 1000; i++)
        require(k[i] == expected[i % 5], "value %zu is %" PRId64, i, k[i]);
    free(k);
    free(words);
    rngd_gen_free(gen);
    rngd_sampler_free(sampler);
}
END_TEST

/* The three arrays cross in every way, and one bad combination among them must be found. */
START_TEST(three_arrays_are_checked_in_every_combination)
{
    static const char *const names[] = {"ngood", "nbad", "nsample"};
    size_t refusals = 0, trials = 200 + test_trials(2000);

    for (size_t trial = 0; trial < trials; trial++) {
        rngd_shape shapes[3], result = {0};
        int64_t arrays[3][27];
        rngd_sampler *sampler;
        bool sound = true;

        ck_assert_ok(rngd_sampler_new(&sampler, "hypergeometric", NULL));
        for (size_t side = 0; side < 3; side++) {
            shapes[side].rank = 3;
            for (size_t axis = 0; axis < 3; axis++)
                shapes[side].axes[axis] = test_random_below(2) ? 3 : 1;
            for (size_t i = 0; i < 27; i++)
                arrays[side][i] = (int64_t)test_random_below(side == 2 ? 30 : 70);
            ck_assert_ok(rngd_sampler_set_integer(sampler, names[side], arrays[side],
                                                  rngd_shape_count(&shapes[side]), NULL));
        }
        for (uint64_t i = 0; i < 27; i++) {
            int64_t at[3];
            for (size_t side = 0; side < 3; side++) {
                const uint64_t *axes = shapes[side].axes;
                at[side] = arrays[side][(i / 9 % axes[0] * axes[1] + i / 3 % axes[1]) * axes[2] +
                                        i % axes[2]];
            }
            sound &= at[2] <= at[0] + at[1];
        }

        const rngd_shape *given[] = {shapes, shapes + 1, shapes + 2};
        require((rngd_sampler_finish_shaped(sampler, given, &result, NULL) == RNGD_OK) == sound,
                "trial %zu", trial);
        refusals += !sound;
        rngd_sampler_free(sampler);
    }
    ck_assert(refusals > trials / 10 && refusals < trials - trials / 10);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("urns");
    TCase *tests = test_case(suite, "urns");

    tcase_add_test(tests, the_first_masses_are_accurate);
    tcase_add_test(tests, the_test_does_not_cancel);
    tcase_add_test(tests, the_mass_lies_under_its_hat_and_within_the_cubic_bounds);
    tcase_add_loop_test(tests, values_follow_their_distribution, 0, COUNT_OF(urns));
    tcase_add_test(tests, an_urn_with_no_choice_gives_its_one_count);
    tcase_add_test(tests, three_arrays_are_checked_in_every_combination);
    return suite;
}
