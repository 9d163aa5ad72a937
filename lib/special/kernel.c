/* The loop that drives every kernel: blocks, the ragged end, and the queue for the rare path. */
#include "special/passes.h"

#include <string.h>

/* Arguments that the common path declined. */
struct queue {
    double x[SF_BLOCK], y[SF_BLOCK];
    double *destination[SF_BLOCK];
    size_t count;
};

/* Repeats the last of count > 0 values up to a whole number of vectors, and returns that length. */
static size_t pad(double *values, size_t count)
{
    for (; count % LANES64 != 0; count++)
        values[count] = values[count - 1];
    return count;
}

static void drain(struct queue *queue, sf_pass *rare)
{
    double results[SF_BLOCK];

    pad(queue->y, queue->count);
    rare(results, queue->x, queue->y, pad(queue->x, queue->count));
    for (size_t i = 0; i < queue->count; i++)
        *queue->destination[i] = results[i];
    queue->count = 0;
}

static void defer(struct queue *queue, sf_pass *rare, double *destination, double x, double y)
{
    queue->x[queue->count] = x;
    queue->y[queue->count] = y;
    queue->destination[queue->count] = destination;
    if (++queue->count == SF_BLOCK)
        drain(queue, rare);
}

void PER_BACKEND(sf_run)(sf_pass *common, sf_pass *rare, double *out, const double *x,
                         const double *y, size_t count)
{
    double x_copy[SF_BLOCK], y_copy[SF_BLOCK], results[SF_BLOCK];
    struct queue queue;

    queue.count = 0;
    for (size_t start = 0; start < count; start += SF_BLOCK) {
        size_t length = count - start < SF_BLOCK ? count - start : SF_BLOCK;
        size_t size = length * sizeof(double);
        const double *xs = x + start, *ys = y + start;
        uint64_t declined;

        if (length == SF_BLOCK && out != x && out != y) {
            declined = common(out + start, xs, ys, length);
        } else {
            /* Copies can be padded, and outlive the results that overwrite their originals. */
            xs = memcpy(x_copy, xs, size);
            ys = memcpy(y_copy, ys, size);
            pad(y_copy, length);
            declined = common(results, xs, ys, pad(x_copy, length));
            declined &= UINT64_MAX >> (SF_BLOCK - length);
            memcpy(out + start, results, size);
        }
        for (; declined; declined &= declined - 1) {
            size_t i = (size_t)__builtin_ctzll(declined);
            defer(&queue, rare, out + start + i, xs[i], ys[i]);
        }
    }
    if (queue.count > 0)
        drain(&queue, rare);
}
