// What every header needs: execution spaces, and how to stop on an error.
#pragma once

#include <cstddef>
#include <stdexcept>

#if __cplusplus < 201703L
#error "cutidy's runtime needs C++17; pass -std=c++17"
#endif

#ifdef __CUDACC__
#include <cuda_runtime.h>
#if CUDART_VERSION < 12060
#error "cutidy's runtime needs CUDA 12.6 or later"
#endif
#define CUTIDY_HOST_DEVICE __host__ __device__
#else
#define CUTIDY_HOST_DEVICE
#endif

// Lets the next template call a user's function that only one side has.
#if defined(__NVCC__) && !defined(__clang__)
#define CUTIDY_CALLS_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define CUTIDY_CALLS_EITHER_SIDE
#endif

#ifdef __NVCC__
// <cassert> leaves it out under NDEBUG.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __host__ __device__ void
__assert_fail(const char *, const char *, unsigned, const char *) noexcept;
#endif

namespace cutidy::detail {

#ifdef __CUDACC__
/// Ends the kernel. Unlike printf before a trap, an assertion's text always
/// reaches the host, whose next CUDA call then fails.
[[noreturn]] __device__ __attribute__((noinline)) inline void
stop_kernel(const char *message) {
  static unsigned stopping;
  // One thread speaks. The others give it time, or thousands would.
  if (atomicExch(&stopping, 1U) != 0)
    for (const long long start = clock64(); clock64() - start < (1LL << 31);) {
    }
  __assert_fail(message, "cutidy", 0, "cutidy");
  __trap();
  __builtin_unreachable();
}
#endif

/// Throws an Error on the host, and ends the kernel on the device.
template <class Error>
[[noreturn]] CUTIDY_HOST_DEVICE void fail(const char *message) {
#ifdef __CUDA_ARCH__
  stop_kernel(message);
#else
  throw Error(message);
#endif
}

/// A negative index becomes a huge one, so one comparison serves.
CUTIDY_HOST_DEVICE inline void check_index([[maybe_unused]] std::size_t index,
                                           [[maybe_unused]] std::size_t size) {
#ifndef NDEBUG
  if (index >= size)
    fail<std::out_of_range>("cutidy: an index is out of bounds");
#endif
}

/// Saturates, so that a size that overflows is refused as too large.
CUTIDY_HOST_DEVICE constexpr std::size_t multiply(std::size_t a,
                                                  std::size_t b) {
  constexpr std::size_t largest = ~std::size_t{0} >> 1;
  const bool both_small = ((a | b) >> 31) == 0;
  return both_small || b == 0 || a <= largest / b ? a * b : largest;
}

CUTIDY_HOST_DEVICE constexpr std::size_t round_up(std::size_t size,
                                                  std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

} // namespace cutidy::detail
