// Any type in __shared__, __constant__ or __device__ memory.
#pragma once

#include <cutidy/detail/config.h>
#include <new>
#include <type_traits>

namespace cutidy {

/// Room for a T, which may be an array, with T's size and alignment and an
/// empty constructor. cub::Uninitialized aligns to at most 16 bytes, and has no
/// subscript.
template <class T> struct uninitialized {
  using element_type = std::remove_all_extents_t<T>;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): 1 is right for a lone T.
  static constexpr std::size_t element_count = sizeof(T) / sizeof(element_type);

  CUTIDY_HOST_DEVICE T &get() { return *reinterpret_cast<T *>(bytes); }
  CUTIDY_HOST_DEVICE const T &get() const {
    return *reinterpret_cast<const T *>(bytes);
  }
  CUTIDY_HOST_DEVICE T &operator*() { return get(); }
  CUTIDY_HOST_DEVICE const T &operator*() const { return get(); }

  /// The first element, of however many dimensions.
  CUTIDY_HOST_DEVICE element_type *data() {
    return reinterpret_cast<element_type *>(bytes);
  }
  CUTIDY_HOST_DEVICE const element_type *data() const {
    return reinterpret_cast<const element_type *>(bytes);
  }
  CUTIDY_HOST_DEVICE element_type *operator->() { return data(); }
  CUTIDY_HOST_DEVICE const element_type *operator->() const { return data(); }

  template <class Index>
  CUTIDY_HOST_DEVICE decltype(auto) operator[](Index index) {
    return get()[index];
  }
  template <class Index>
  CUTIDY_HOST_DEVICE decltype(auto) operator[](Index index) const {
    return get()[index];
  }

  alignas(T) unsigned char bytes[sizeof(T)];
};

#ifdef __CUDACC__
/// Constructs every element from \p arguments, and ends in a barrier. Every
/// thread of the block must call it.
template <class T, class... Arguments>
__device__ void construct_in_block(uninitialized<T> &storage,
                                   const Arguments &...arguments) {
  using element = typename uninitialized<T>::element_type;
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  for (unsigned i =
           threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
       i < uninitialized<T>::element_count; i += threads) {
    void *const place = storage.bytes + i * sizeof(element);
    if constexpr (std::is_constructible_v<element, const Arguments &...>)
      ::new (place) element(arguments...);
    else
      ::new (place) element{arguments...};
  }
  __syncthreads();
}
#endif

} // namespace cutidy
