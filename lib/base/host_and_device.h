/* Marks a small function of plain numbers that a GPU needs too. */
#ifndef RNGD_BASE_HOST_AND_DEVICE_H
#define RNGD_BASE_HOST_AND_DEVICE_H

#ifdef __CUDACC__
#define HOST_AND_DEVICE static __host__ __device__ inline
#else
#define HOST_AND_DEVICE static inline
#endif

#endif
