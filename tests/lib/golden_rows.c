#include "lib/golden_rows.h"

#include <stdlib.h>
#include <string.h>

#include "lib/fixtures.h"

enum {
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
