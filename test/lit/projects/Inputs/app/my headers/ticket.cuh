#pragma once
#include <thrust/device_ptr.h>
#include <thrust/generate.h>

#if !defined(__CUDACC_RDC__) || !defined(FOR_HOST) || !defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#error "a flag was lost"
#endif
static_assert(sizeof(GREETING) == 12);

template <class T> struct Ticket {
  T next;
  __host__ __device__ T operator()() { return next++; }
};
