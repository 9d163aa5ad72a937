/* Stands in for CUDA's header: the part of its runtime that we use, run by emulator.c on the CPU.
 */
#ifndef RNGD_TESTS_CUDA_HOST_CUDA_RUNTIME_API_H
#define RNGD_TESTS_CUDA_HOST_CUDA_RUNTIME_API_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CUDART_VERSION 12000
#define RNGD_EMULATED_GPU 1

typedef enum cudaError {
    cudaSuccess,
    cudaErrorInvalidValue,
    cudaErrorMemoryAllocation,
    cudaErrorStubLibrary,
    cudaErrorInsufficientDriver,
    cudaErrorNoDevice,
} cudaError_t;

typedef struct emulated_stream *cudaStream_t;

enum cudaMemcpyKind {
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost
};
enum cudaMemoryType {
    cudaMemoryTypeUnregistered,
    cudaMemoryTypeHost,
    cudaMemoryTypeDevice
};
enum cudaStreamCaptureStatus {
    cudaStreamCaptureStatusNone,
    cudaStreamCaptureStatusActive
};
enum cudaDeviceAttr {
    cudaDevAttrMultiProcessorCount
};

struct cudaPointerAttributes {
    enum cudaMemoryType type;
    int device;
    void *devicePointer;
};

typedef struct dim3 {
    unsigned x, y, z;
} dim3;

const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
cudaError_t cudaMalloc(void **pointer, size_t size);
cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream);
cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*function)(void *), void *argument);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);

/* ---- The emulator's own */

extern struct emulator {
    int device, processors;
    cudaStream_t stream; /* work for any other is refused */
    enum cudaStreamCaptureStatus capture;
    unsigned calls_to_failure; /* the call that counts this down to 0 gives `failure` */
    cudaError_t failure;
    size_t allocations;
    unsigned first_block; /* earlier ones are passed over, so that a huge grid takes no time */
} emulator;

/* Queues thread(closure) for each thread of a grid. The closure is copied. */
cudaError_t emulator_launch(unsigned blocks, unsigned threads, void (*thread)(void *closure),
                            const void *closure, size_t size, cudaStream_t stream);

extern dim3 threadIdx, blockIdx, gridDim;

/* These wait for the rest of the warp or block. The first gives the votes of the warp. */
unsigned emulator_meet_warp(int vote);
void emulator_meet_block(void);

#ifdef __cplusplus
}
#endif

#endif
