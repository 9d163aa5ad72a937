#include "plot.h"

#include <math.h>

#define BINS_MAX 24
#define BAR "################################################"
#define BAR_WIDTH ((int)sizeof BAR - 1)

/* The first values choose the bins. */
#define HEAD_MAX 100000

static double head[HEAD_MAX];
static size_t count, not_finite;
static bool has_reals;
static long double mean, squares; /* wide enough for the square of any double */
static double least = INFINITY, greatest = -INFINITY;

static double first_edge, last_edge, bin_width;
static size_t bin_count, bins[BINS_MAX], below, above;

static void put_in_bin(double x)
{
    double place = floor(x / bin_width - first_edge / bin_width);

    if (x < first_edge)
        below++;
    else if (x > last_edge)
        above++;
    else
        bins[place < (double)bin_count ? (size_t)place : bin_count - 1]++;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void choose_bins(void)
{
    qsort(head, count, sizeof *head, compare);

    /* A long tail would squeeze all the rest into one bin. */
    const size_t trimmed = has_reals || greatest - least >= BINS_MAX ? count / 2000 : 0;
    const double low = head[trimmed], high = head[count - 1 - trimmed];
    const double near = high / BINS_MAX - low / BINS_MAX;

    first_edge = low - least <= near ? least : low;
    last_edge = greatest - high <= near ? greatest : high;
    bin_width = last_edge / BINS_MAX - first_edge / BINS_MAX;
    bin_count = BINS_MAX;
    if (!has_reals) {
        bin_width = ceil((last_edge - first_edge + 1) / BINS_MAX);
        bin_count = (size_t)fmin(BINS_MAX, ceil((last_edge - first_edge + 1) / bin_width));
        last_edge = first_edge + (double)bin_count * bin_width - 1;
    } else if (bin_width == 0) {
        bin_width = 1;
        bin_count = 1;
    }
    for (size_t i = 0; i < count; i++)
        put_in_bin(head[i]);
}

static void add_value(double x)
{
    if (!isfinite(x)) {
        not_finite++;
        return;
    }
    least = fmin(least, x);
    greatest = fmax(greatest, x);

    /* Welford's update. */
    long double step = x - mean;
    mean += step / (long double)++count;
    squares += step * (x - mean);

    if (count > HEAD_MAX)
        put_in_bin(x);
    else
        head[count - 1] = x;
    if (count == HEAD_MAX)
        choose_bins();
}

void plot_take(const char *bytes, size_t length)
{
    has_reals |= memchr(bytes, '.', length) || memchr(bytes, 'e', length);
    for (const char *at = bytes; at < bytes + length; at += strcspn(at, " \n") + 1)
        add_value(strtod(at, NULL));
}

static void print_bins(int digits)
{
    size_t tallest = 1;
    int margin = digits + 7;

    for (size_t i = 0; i < bin_count; i++)
        tallest = bins[i] > tallest ? bins[i] : tallest;
    if (below)
        printf("%*s |%*s %zu\n", margin, "below", BAR_WIDTH, "", below);
    for (size_t i = 0; i < bin_count; i++) {
        double edge = fma((double)i, bin_width, first_edge);
        printf(has_reals ? "%*.*g" : "%*.*f", margin, has_reals ? digits : 0, edge);
        printf(" |%-*.*s %zu\n", BAR_WIDTH, (int)((bins[i] * BAR_WIDTH + tallest / 2) / tallest),
               BAR, bins[i]);
    }
    if (above)
        printf("%*s |%*s %zu\n", margin, "above", BAR_WIDTH, "", above);
}

void plot_print(void)
{
    if (count == 0) {
        printf("no finite values to plot\n");
        return;
    }
    if (count < HEAD_MAX)
        choose_bins();

    /* Enough digits to tell neighbouring bins apart. */
    double size = fmax(fabs(first_edge), fabs(last_edge));
    int digits = (int)fmin(17, fmax(3, log10(size / bin_width) + 2));
    print_bins(digits);
    printf("count %zu  mean %.*Lg  std %.4Lg  min %.*g  max %.*g", count, digits + 1, mean,
           count > 1 ? sqrtl(squares / (long double)(count - 1)) : 0, digits + 1, least, digits + 1,
           greatest);
    puts(not_finite ? text_of("  not finite %zu", not_finite) : "");
    if (!has_reals && size > 0x1p53)
        warn("integers above 2^53 were rounded for this plot");
}
