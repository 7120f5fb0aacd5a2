// Turns CUDA's error codes into the exception that Thrust throws.
#pragma once

#include <cuda_runtime.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

namespace cutidy::detail {

inline void throw_on_error(cudaError_t status, const char *what) {
  if (status == cudaSuccess)
    return;
  cudaGetLastError(); // Or the next call would report it again.
  throw thrust::system_error(status, thrust::cuda_category(), what);
}

} // namespace cutidy::detail
