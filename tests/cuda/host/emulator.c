/* CUDA's runtime on a CPU. There is one stream, and it does its work as late as it may. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "cuda/host/grid.h"
#include "cuda_runtime_api.h"

enum {
    ALLOCATIONS_MAX = 64
};

struct emulator emulator = {.processors = 2};

static cudaError_t outcome(void)
{
    return emulator.calls_to_failure && --emulator.calls_to_failure == 0 ? emulator.failure
                                                                         : cudaSuccess;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorMemoryAllocation ? "out of memory" : "invalid argument";
}

cudaError_t cudaGetDevice(int *device)
{
    *device = emulator.device;
    return outcome();
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    (void)attribute, (void)device;
    *value = emulator.processors;
    return outcome();
}

/* ---- The stream */

static cudaError_t outcome_on(cudaStream_t stream)
{
    return stream == emulator.stream ? outcome() : cudaErrorInvalidValue;
}

static struct task {
    struct task *next;
    void (*run)(void *closure);
    max_align_t closure[];
} * first_task, **last_task = &first_task;

static cudaError_t queue(void (*run)(void *closure), const void *closure, size_t size,
                         cudaStream_t stream)
{
    cudaError_t result = outcome_on(stream);
    if (result != cudaSuccess)
        return result;

    struct task *task = calloc(1, sizeof *task + size);
    if (!task)
        abort();
    task->run = run;
    memcpy(task->closure, closure, size);
    *last_task = task;
    last_task = &task->next;
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    (void)stream;
    for (struct task *task; (task = first_task); free(task)) {
        task->run(task->closure);
        first_task = task->next;
    }
    last_task = &first_task;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
{
    *status = emulator.capture;
    return outcome_on(stream);
}

struct host_call {
    void (*function)(void *);
    void *argument;
};

static void call_host(void *closure)
{
    const struct host_call *call = closure;
    call->function(call->argument);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*function)(void *), void *argument)
{
    return queue(call_host, &(struct host_call){function, argument}, sizeof(struct host_call),
                 stream);
}

cudaError_t emulator_launch(unsigned blocks, unsigned threads, void (*thread)(void *closure),
                            const void *closure, size_t size, cudaStream_t stream)
{
    struct grid grid = {.blocks = blocks, .threads = threads, .thread = thread};

    if (blocks == 0 || size > sizeof grid.closure)
        return cudaErrorInvalidValue;
    memcpy(grid.closure, closure, size);
    return queue(run_grid, &grid, sizeof grid, stream);
}

/* ---- Memory. Pages cost nothing until they are touched. */

static struct allocation {
    char *start;
    size_t size;
    int device;
} allocations[ALLOCATIONS_MAX];

static struct allocation *allocation_of(const void *pointer)
{
    for (struct allocation *at = allocations; at < allocations + emulator.allocations; at++) {
        if ((uintptr_t)pointer - (uintptr_t)at->start < at->size)
            return at;
    }
    return NULL;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    const struct allocation *found = allocation_of(pointer);

    *attributes = (struct cudaPointerAttributes){cudaMemoryTypeUnregistered, 0, NULL};
    if (found)
        *attributes = (struct cudaPointerAttributes){cudaMemoryTypeDevice, found->device, NULL};
    return outcome();
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    *available = *total = SIZE_MAX;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t size)
{
    if (emulator.allocations == ALLOCATIONS_MAX)
        return cudaErrorMemoryAllocation;
    *pointer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                    -1, 0);
    if (*pointer == MAP_FAILED)
        return cudaErrorMemoryAllocation;
    allocations[emulator.allocations++] = (struct allocation){*pointer, size, emulator.device};
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
{
    cudaError_t result = outcome_on(stream);

    return result == cudaSuccess ? cudaMalloc(pointer, size) : result;
}

static void release(void *pointer)
{
    struct allocation *found = allocation_of(pointer);

    munmap(found->start, found->size);
    *found = allocations[--emulator.allocations];
}

cudaError_t cudaFree(void *pointer)
{
    cudaStreamSynchronize(NULL);
    release(pointer);
    return cudaSuccess;
}

/* It never fails, since a caller could do nothing about that. */
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    emulator.calls_to_failure += emulator.calls_to_failure > 0;
    return cudaLaunchHostFunc(stream, release, pointer);
}

struct copy {
    void *to;
    const void *from;
    size_t size;
};

static void run_copy(void *closure)
{
    const struct copy *copy = closure;
    memcpy(copy->to, copy->from, copy->size);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    const char *on_device = kind == cudaMemcpyHostToDevice ? to : from;

    if (!allocation_of(on_device) ||
        allocation_of(on_device) != allocation_of(on_device + size - 1))
        return cudaErrorInvalidValue;
    return queue(run_copy, &(struct copy){to, from, size}, sizeof(struct copy), stream);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    cudaError_t result = cudaMemcpyAsync(to, from, size, kind, NULL);
    return result == cudaSuccess ? cudaStreamSynchronize(NULL) : result;
}
