#include "lib/any_part.h"

#include "support/suite.h"

enum {
    ROWS_MAX = 9
};

rngd_part any_part(const rngd_sampler *sampler, bool is_listed)
{
    static const uint64_t lengths[] = {1, 2, 7, 24, 61, 1600};
    static uint64_t subsequences[ROWS_MAX];
    const uint64_t width = rngd_sampler_width(sampler),
                   length = lengths[test_random_below(COUNT_OF(lengths))];
    const rngd_shape whole = {3 + (width > 1),
                              {1 + test_random_below(ROWS_MAX), 1 + test_random_below(4),
                               length / width + 1 - (length >= width), width}};
    rngd_part part;

    rngd_part_init(&part, &whole);
    for (size_t k = 0; k < 3; k++) {
        if (test_random_below(2)) {
            part.start[k] = test_random_below(whole.axes[k]);
            part.shape.axes[k] = 1 + test_random_below(whole.axes[k] - part.start[k]);
        }
    }
    for (size_t i = 0; i < ROWS_MAX; i++)
        subsequences[i] = test_random();
    part.subsequences = is_listed ? subsequences : NULL;
    return part;
}
