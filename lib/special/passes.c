/* The loop that drives every kernel: blocks, the ragged end, and the queue for the rare path. */
#include "special/passes.h"

#include <string.h>

enum {
    WORD = 64, /* elements that one word of marks stands for */
    BLOCK = 8 * WORD,
    RESULTS_MAX = 2
};

/* One call. The functions below are inlined, so that each type's loop knows its size. */
struct job {
    sf_pass *common;
    sf_kernel *rare;
    size_t size; /* of a float or a double */
    size_t lanes;
    size_t results;
    char *out;
};

/* Arguments that the common path declined, and where in the array they were. */
struct queue {
    VECTOR_ALIGNED double x[WORD], y[WORD];
    size_t index[WORD];
    size_t count;
};

SIMD_INLINE double element(struct job job, const void *array, size_t i)
{
    return job.size == sizeof(float) ? (double)((const float *)array)[i]
                                     : ((const double *)array)[i];
}

SIMD_INLINE void set_element(struct job job, size_t i, double value)
{
    if (job.size == sizeof(float))
        ((float *)job.out)[i] = (float)value;
    else
        ((double *)job.out)[i] = value;
}

SIMD_INLINE void drain(struct job job, struct queue *queue)
{
    VECTOR_ALIGNED double results[RESULTS_MAX * WORD];
    size_t padded = queue->count;

    for (; padded % LANES64 != 0; padded++) {
        queue->x[padded] = queue->x[0];
        queue->y[padded] = queue->y[0];
    }
    job.rare(results, queue->x, queue->y, padded);
    for (size_t part = 0; part < job.results; part++)
        for (size_t i = 0; i < queue->count; i++)
            set_element(job, queue->index[i] * job.results + part, results[i * job.results + part]);
    queue->count = 0;
}

/* A whole word of declined elements needs no queue. */
SIMD_INLINE void run_rare_word(struct job job, size_t first, const void *x, const void *y)
{
    VECTOR_ALIGNED double wide_x[WORD], wide_y[WORD], results[RESULTS_MAX * WORD];

    if (job.size == sizeof(double)) {
        job.rare((double *)job.out + first, x, y, WORD);
        return;
    }
    for (size_t i = 0; i < WORD; i += LANES64) {
        f64_store(wide_x + i, f64_load_floats((const float *)x + i));
        f64_store(wide_y + i, f64_load_floats((const float *)y + i));
    }
    job.rare(results, wide_x, wide_y, WORD);
    for (size_t i = 0; i < WORD * job.results; i += LANES64)
        f64_store_as_floats((float *)job.out + first * job.results + i, f64_load(results + i));
}

/* x and y are the arguments of the elements from `first` on, which `declined` marks. */
SIMD_INLINE void defer(struct job job, struct queue *queue, size_t first, uint64_t declined,
                       const void *x, const void *y)
{
    if (declined == UINT64_MAX) {
        run_rare_word(job, first, x, y);
        return;
    }
    for (; declined; declined &= declined - 1) {
        size_t i = (size_t)__builtin_ctzll(declined), at = queue->count++;

        queue->x[at] = element(job, x, i);
        queue->y[at] = element(job, y, i);
        queue->index[at] = first + i;
        if (queue->count == WORD)
            drain(job, queue);
    }
}

/* Less than a vector of values, with the first repeated to fill one. */
SIMD_INLINE const char *padded_copy(struct job job, char *to, const char *from, size_t count)
{
    /* A single value is stored as a whole vector, which can be loaded again without a stall. */
    if (job.size == sizeof(float))
        f32_store((float *)to, f32_splat(*(const float *)from));
    else
        f64_store((double *)to, f64_splat(*(const double *)from));
    for (size_t i = 1; i < job.lanes && i < count; i++)
        memcpy(to + i * job.size, from + i * job.size, job.size);
    return to;
}

SIMD_INLINE void run(struct job job, const char *x, const char *y, size_t count)
{
    VECTOR_ALIGNED char x_copy[BLOCK * sizeof(double)], y_copy[BLOCK * sizeof(double)];
    struct queue queue;

    queue.count = 0;
    for (size_t start = 0, length; start < count; start += length) {
        const char *xs = x + start * job.size, *ys = y + start * job.size;
        char *out = job.out + start * job.size * job.results;
        uint64_t declined[BLOCK / WORD] = {0};

        length = count - start < BLOCK ? count - start : BLOCK;
        if (length >= job.lanes) {
            length -= length % job.lanes;
            /* Arguments must outlive the results that overwrite them. */
            if (xs == out)
                xs = memcpy(x_copy, xs, length * job.size);
            if (ys == out)
                ys = x == y ? xs : memcpy(y_copy, ys, length * job.size);
            job.common(out, xs, ys, length, declined);
        } else {
            VECTOR_ALIGNED char results[RESULTS_MAX * VECTOR_BYTES_MAX];

            xs = padded_copy(job, x_copy, xs, length);
            ys = padded_copy(job, y_copy, ys, length);
            job.common(results, xs, ys, job.lanes, declined);
            declined[0] &= (UINT64_C(1) << length) - 1;
            if (length * job.results == 1)
                memcpy(out, results, job.size); /* without a call */
            else
                memcpy(out, results, length * job.size * job.results);
        }
        for (size_t i = 0; i < length; i += WORD)
            defer(job, &queue, start + i, declined[i / WORD], xs + i * job.size, ys + i * job.size);
    }
    if (queue.count > 0)
        drain(job, &queue);
}

void PER_BACKEND(sf_run_f64)(sf_pass *common, sf_kernel *rare, double *out, const double *x,
                             const double *y, size_t count)
{
    run((struct job){common, rare, sizeof *out, LANES64, 1, (char *)out}, (const char *)x,
        (const char *)y, count);
}

void PER_BACKEND(sf_run_f32)(sf_pass *common, sf_kernel *rare, size_t results, float *out,
                             const float *x, const float *y, size_t count)
{
    run((struct job){common, rare, sizeof *out, LANES32, results, (char *)out}, (const char *)x,
        (const char *)y, count);
}
