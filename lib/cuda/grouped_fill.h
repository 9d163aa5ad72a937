/*
 * The kernel for scalar parameters: a thread turns one block of words into a group of values, and
 * stores them at once. It runs a schedule (gpu_schedules.h).
 *
 * If a few threads of a warp took a tail or a retry, the rest would wait. So such values are put
 * off, and made when the warp has gathered one for each thread.
 */
#ifndef RNGD_CUDA_GROUPED_FILL_H
#define RNGD_CUDA_GROUPED_FILL_H

#include "cuda/job_io.h"
#include "cuda/launch.h"

#define STEP __device__ __forceinline__
#define WHOLE_WARP 0xFFFFFFFFU

/* Fewer than a warp's worth are waiting whenever each thread adds one more. */
struct warp_queue {
    uint64_t b[2 * WARP_THREADS], i[2 * WARP_THREADS];
};

template <typename Schedule, unsigned words_each> class grouped_fill
{
    static constexpr unsigned group_values = GROUP_WORDS / words_each;

    const fill_job &job;
    const inputs shared;
    const Schedule schedule;
    const unsigned lane = threadIdx.x % WARP_THREADS;
    unsigned queued = 0; /* the same in the whole warp */

    STEP inputs inputs_of(uint64_t position, vu64 b) const
    {
        inputs in = shared;
        set_input_bits(&in, {b, words_each == 1}, words_each == 1, job.seed, position);
        return in;
    }

    /* Gives its words, and a bit for each value that the schedule declined. */
    STEP unsigned make_group(uint64_t first, four_words &words) const
    {
        const whereabouts at = place_at(job, first);
        const uint64_t position = position_at(job, at);
        decltype(schedule.common(shared, nullptr)) values[group_values];
        unsigned declined = 0;

        words = philox_words(job.seed, at.subsequence, position, GROUP_WORDS);
        UNROLLED_FOR (k, group_values) {
            bool is_rare = false;
            values[k] = schedule.common(
                inputs_of(position + k * words_each, bits_among(words, k, words_each).b), &is_rare);
            declined |= unsigned(is_rare) << k;
        }
        store_values(job, first, values);
        return declined;
    }

    /* Each replaces what its group stored. */
    STEP void make_rare_values(const warp_queue &queue)
    {
        const unsigned taken = queued < WARP_THREADS ? queued : unsigned{WARP_THREADS};

        __syncwarp();
        queued -= taken;
        if (lane < taken) {
            const uint64_t i = queue.i[queued + lane];
            store_value(job, i,
                        schedule.rare(
                            inputs_of(position_at(job, place_at(job, i)), queue.b[queued + lane])));
        }
        __syncwarp();
    }

    STEP void gather(unsigned declined, uint64_t first, four_words words, bool is_last_turn)
    {
        __shared__ warp_queue queues[BLOCK_THREADS / WARP_THREADS];
        warp_queue &queue = queues[threadIdx.x / WARP_THREADS];
        unsigned voters;

        do {
            voters = __ballot_sync(WHOLE_WARP, declined != 0);
            if (declined) {
                const unsigned k = __ffs(declined) - 1,
                               slot = queued + __popc(voters & ((1U << lane) - 1));
                queue.b[slot] = bits_among(words, k, words_each).b[0];
                queue.i[slot] = first + k;
                declined &= declined - 1;
            }
            queued += __popc(voters);
            if (queued >= WARP_THREADS || (is_last_turn && !voters))
                make_rare_values(queue);
        } while (voters);
    }

  public:
    STEP grouped_fill(const fill_job &asked)
        : job(asked), shared(shared_inputs(asked)), schedule(shared)
    {
    }

    STEP void run()
    {
        const uint64_t groups = job.count / group_values;

        /* The whole warp goes round while its first thread has a group. */
        for (uint64_t group = first_item(); group - lane < groups; group += item_stride()) {
            const uint64_t first = group * group_values;
            four_words words = {};
            [[maybe_unused]] const unsigned declined =
                group < groups ? make_group(first, words) : 0;

            if constexpr (Schedule::declines)
                gather(declined, first, words, group - lane + item_stride() >= groups);
        }
    }
};

template <typename Schedule, unsigned words_each> KERNEL fill_groups(const fill_job job)
{
    grouped_fill<Schedule, words_each>(job).run();
}

template <typename Schedule, unsigned words_each>
static cudaError_t launch_groups(const fill_job *job, cudaStream_t stream)
{
    return launch(fill_groups<Schedule, words_each>, job, job->count / (GROUP_WORDS / words_each),
                  stream);
}

#endif
