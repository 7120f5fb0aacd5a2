// A for_each that hands each call scratch memory of run-time length.
#pragma once

#include <algorithm>
#include <cutidy/detail/policy.h>
#include <cutidy/local_array.h>
#include <cutidy/strided_span.h>
#include <thrust/for_each.h>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#define CUTIDY_SCRATCH_ON_GPU
#include <cutidy/detail/cuda_error.h>
#include <cutidy/shared_arrays.h>
#endif

namespace cutidy {

namespace detail {

template <class T, class Function> struct call_with_scratch_on_host {
  std::size_t length;
  Function function;

  CUTIDY_CALLS_EITHER_SIDE
  template <class Element>
  CUTIDY_HOST_DEVICE void operator()(Element &&element) {
#ifndef __CUDA_ARCH__
    local_array<T> scratch(length);
    function(std::forward<Element>(element),
             strided_span<T>(scratch.data(), length, 1));
#else
    static_cast<void>(element);
#endif
  }
};

#ifdef CUTIDY_SCRATCH_ON_GPU

constexpr unsigned warp_lanes = 32;
constexpr unsigned scratch_block_threads = 256;

/// The lanes of a warp interleave their elements, which avoids bank conflicts
/// in shared memory and coalesces in global memory.
template <class T, bool InShared, class Iterator, class Function>
__global__ void __launch_bounds__(scratch_block_threads)
    scratch_kernel(Iterator first, std::size_t count, std::size_t length,
                   T *workspace, Function function) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const unsigned lane = threadIdx.x % warp_lanes;
  T *const own =
      InShared ? reinterpret_cast<T *>(dynamic_shared_memory<alignof(T)>()) +
                     (threadIdx.x - lane) * static_cast<unsigned>(length) + lane
               : workspace + (thread - lane) * length + lane;
  for (std::size_t i = thread; i < count;
       i += std::size_t{gridDim.x} * blockDim.x)
    function(thrust::raw_reference_cast(first[i]),
             strided_span<T>(own, length, warp_lanes));
}

inline std::size_t device_attribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  throw_on_error(cudaGetDevice(&device), "for_each_with_scratch");
  throw_on_error(cudaDeviceGetAttribute(&value, attribute, device),
                 "for_each_with_scratch");
  return static_cast<std::size_t>(value);
}

template <class T, class Policy, class Iterator, class Function>
void for_each_on_gpu(Policy &policy, Iterator first, std::size_t count,
                     std::size_t length, const Function &function) {
  const std::size_t bytes =
      std::max<std::size_t>(multiply(length, sizeof(T)), 1);
  const std::size_t processors =
      device_attribute(cudaDevAttrMultiProcessorCount);
  const auto launch = [&](auto kernel, std::size_t most_blocks,
                          std::size_t threads, std::size_t shared, T *memory) {
    const auto blocks = std::min(most_blocks, (count - 1) / threads + 1);
    kernel<<<static_cast<unsigned>(blocks), static_cast<unsigned>(threads),
             shared, thrust::cuda_cub::stream(policy)>>>(first, count, length,
                                                         memory, function);
    throw_on_error(cudaGetLastError(), "for_each_with_scratch");
    throw_on_error(thrust::cuda_cub::synchronize_optional(policy),
                   "for_each_with_scratch");
  };

  // Shared memory wins for as long as two warps fit on a multiprocessor.
  const std::size_t most_shared =
      device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  if (bytes <= most_shared / 2 / warp_lanes) {
    // Small blocks waste less of it.
    std::size_t threads = scratch_block_threads;
    while (threads > warp_lanes && threads * bytes > 32768)
      threads /= 2;
    const std::size_t shared = shared_bytes<T>(threads * length);
    const auto kernel = scratch_kernel<T, true, Iterator, Function>;
    // Always the same value, since host threads may be here at once.
    if (shared > 32768)
      throw_on_error(cudaFuncSetAttribute(
                         kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         static_cast<int>(most_shared / 2 + alignof(T))),
                     "for_each_with_scratch");
    // Whole waves of blocks, and just one if the calls are short.
    launch(kernel, processors * (bytes <= 32 ? 8 : 24), threads, shared,
           nullptr);
    return;
  }

  constexpr std::size_t workspace_goal = std::size_t{1} << 30;
  const std::size_t warps = std::clamp<std::size_t>(
      workspace_goal / warp_lanes / bytes, 1,
      std::min(processors * 32, (count - 1) / warp_lanes + 1));
  const temporary_buffer<unsigned char, Policy> workspace(
      policy, multiply(warps * warp_lanes, bytes));
  launch(scratch_kernel<T, false, Iterator, Function>, warps, warp_lanes, 0,
         reinterpret_cast<T *>(workspace.get()));
}

#endif

} // namespace detail

/// Calls `function(element, strided_span<T>)` for each element. The span has
/// \p length uninitialised elements, which are the call's own.
template <class T, class Policy, class Iterator, class Function>
void for_each_with_scratch(const Policy &policy, Iterator first, Iterator last,
                           std::size_t length, Function function) {
  static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 256,
                "scratch is never destroyed, and aligns to at most 256 bytes");
  if (first == last)
    return;
  auto system = detail::policy_for<Iterator>(policy);
#ifdef CUTIDY_SCRATCH_ON_GPU
  if constexpr (std::is_base_of_v<
                    thrust::cuda_cub::execution_policy<decltype(system)>,
                    decltype(system)>)
    detail::for_each_on_gpu<T>(system, first,
                               static_cast<std::size_t>(last - first), length,
                               function);
  else
#endif
    thrust::for_each(
        system, first, last,
        detail::call_with_scratch_on_host<T, Function>{length, function});
}

template <class T, class Iterator, class Function>
void for_each_with_scratch(Iterator first, Iterator last, std::size_t length,
                           Function function) {
  cutidy::for_each_with_scratch<T>(detail::no_policy{}, first, last, length,
                                   function);
}

} // namespace cutidy

#undef CUTIDY_SCRATCH_ON_GPU
