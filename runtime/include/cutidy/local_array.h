// Per-thread arrays of run-time length, on the host and on the device.
#pragma once

#include <cutidy/array_ref.h>
#include <cutidy/detail/spill.h>
#include <cutidy/strided_span.h>

namespace cutidy {

/// As many elements as fit in 256 bytes, and at least one.
template <class T>
constexpr std::size_t default_inline_capacity =
    sizeof(T) < 256 ? 256 / sizeof(T) : 1;

namespace detail {

template <class Length>
CUTIDY_HOST_DEVICE std::size_t checked_length(Length length) {
  if constexpr (!std::is_unsigned_v<Length>)
    if (static_cast<long long>(length) < 0)
      fail<std::length_error>("cutidy: the length of an array is negative");
  return static_cast<std::size_t>(length);
}

constexpr unsigned spilled_bit = 1U << 31;

/// The elements are inline if they fit. On the GPU all members live in local
/// memory with them, so the inline case writes and reads just one word.
template <class T, std::size_t Capacity, bool Interleaved> class local_storage {
  static_assert(Capacity > 0 && Capacity < spilled_bit,
                "the inline capacity must not be zero, nor 2^31 or more");

public:
  CUTIDY_CALLS_EITHER_SIDE
  CUTIDY_HOST_DEVICE explicit local_storage(std::size_t count) {
#ifndef __CUDA_ARCH__
    spilled_ = {}; // Or GCC warns that it may be read unset.
#endif
    place_ = count <= Capacity ? static_cast<unsigned>(count)
                               : spilled_bit | spilled_.acquire(count);
    if constexpr (!std::is_trivially_default_constructible_v<T>)
      construct();
  }

  CUTIDY_HOST_DEVICE ~local_storage() { destroy(count()); }

  local_storage(const local_storage &) = delete;
  local_storage &operator=(const local_storage &) = delete;

  CUTIDY_HOST_DEVICE std::size_t count() const {
    return is_spilled() ? spilled_.count() : place_;
  }
  CUTIDY_HOST_DEVICE unsigned stride() const {
    return is_spilled() ? spilled<T, Interleaved>::stride() : 1;
  }
  CUTIDY_HOST_DEVICE T *data() const {
    return is_spilled() ? spilled_.data(place_ - spilled_bit)
                        : reinterpret_cast<T *>(inline_);
  }
  CUTIDY_HOST_DEVICE T &at(std::size_t index) const {
    check_index(index, count());
    return data()[index * stride()];
  }

private:
  CUTIDY_HOST_DEVICE bool is_spilled() const { return place_ >= spilled_bit; }

  CUTIDY_CALLS_EITHER_SIDE
  CUTIDY_HOST_DEVICE void construct() {
    std::size_t built = 0;
#ifndef __CUDA_ARCH__
    try {
#endif
      for (const std::size_t all = count(); built < all; ++built)
        ::new (static_cast<void *>(&at(built))) T;
#ifndef __CUDA_ARCH__
    } catch (...) {
      destroy(built);
      throw;
    }
#endif
  }

  CUTIDY_CALLS_EITHER_SIDE
  CUTIDY_HOST_DEVICE void destroy([[maybe_unused]] std::size_t built) {
    if constexpr (!std::is_trivially_destructible_v<T>)
      while (built > 0)
        at(--built).~T();
    if (is_spilled())
      spilled_.release();
  }

  /// The count, or spilled_bit and an offset in the pool.
  unsigned place_;
  /// Set only with spilled_bit.
  spilled<T, Interleaved> spilled_;
  alignas(T) mutable unsigned char inline_[Capacity * sizeof(T)];
};

} // namespace detail

/// Stands in for `T a[n]`, or with Rank 2 for `T a[n][m]`. The elements are
/// contiguous and default-initialised.
template <class T, std::size_t Rank = 1,
          std::size_t InlineCapacity = default_inline_capacity<T>>
class local_array {
public:
  using value_type = T;

  template <class... Lengths>
  CUTIDY_HOST_DEVICE explicit local_array(Lengths... lengths)

      : storage_(product(detail::checked_length(lengths)...)) {
    static_assert(sizeof...(Lengths) == Rank,
                  "give one length for each dimension");
    if constexpr (Rank > 1) {
      std::size_t axis = 0;
      ((lengths_[axis++] = static_cast<std::size_t>(lengths)), ...);
    }
  }

  template <class Index>
  CUTIDY_HOST_DEVICE decltype(auto) operator[](Index index) {
    return subscript<T>(static_cast<std::size_t>(index));
  }
  template <class Index>
  CUTIDY_HOST_DEVICE decltype(auto) operator[](Index index) const {
    return subscript<const T>(static_cast<std::size_t>(index));
  }

  /// The length of the first dimension.
  CUTIDY_HOST_DEVICE std::size_t size() const {
    return Rank == 1 ? storage_.count() : lengths_[0];
  }
  /// What sizeof gives for a built-in array.
  CUTIDY_HOST_DEVICE std::size_t size_bytes() const {
    return storage_.count() * sizeof(T);
  }
  CUTIDY_HOST_DEVICE T *data() { return storage_.data(); }
  CUTIDY_HOST_DEVICE const T *data() const { return storage_.data(); }
  CUTIDY_HOST_DEVICE operator T *() { return data(); }
  CUTIDY_HOST_DEVICE operator const T *() const { return data(); }

  // These span the elements of all dimensions.
  CUTIDY_HOST_DEVICE T *begin() { return data(); }
  CUTIDY_HOST_DEVICE T *end() { return data() + storage_.count(); }
  CUTIDY_HOST_DEVICE const T *begin() const { return data(); }
  CUTIDY_HOST_DEVICE const T *end() const { return data() + storage_.count(); }

  CUTIDY_CALLS_EITHER_SIDE
  CUTIDY_HOST_DEVICE void fill(const T &value) {
    for (T &element : *this)
      element = value;
  }

private:
  template <class... Rest>
  CUTIDY_HOST_DEVICE static std::size_t product(std::size_t first,
                                                Rest... rest) {
    ((first = detail::multiply(first, rest)), ...);
    return first;
  }

  template <class Element>
  CUTIDY_HOST_DEVICE decltype(auto) subscript(std::size_t index) const {
    if constexpr (Rank == 1)
      return static_cast<Element &>(storage_.at(index));
    else
      return array_ref<Element, Rank>(storage_.data(), lengths_)[index];
  }

  /// Not set for one dimension, to save the store.
  std::size_t lengths_[Rank];
  detail::local_storage<T, InlineCapacity, false> storage_;
};

/// A local array that spills faster, because the lanes of a warp interleave
/// their elements. For that reason it does not decay to a pointer.
template <class T, std::size_t InlineCapacity = default_inline_capacity<T>>
class interleaved_array {
public:
  using value_type = T;

  template <class Length>
  CUTIDY_HOST_DEVICE explicit interleaved_array(Length length)
      : storage_(detail::checked_length(length)) {}

  CUTIDY_HOST_DEVICE T &operator[](std::size_t index) {
    return storage_.at(index);
  }
  CUTIDY_HOST_DEVICE const T &operator[](std::size_t index) const {
    return storage_.at(index);
  }
  CUTIDY_HOST_DEVICE std::size_t size() const { return storage_.count(); }
  CUTIDY_HOST_DEVICE strided_span<T> span() {
    return {storage_.data(), size(), storage_.stride()};
  }
  CUTIDY_HOST_DEVICE auto begin() { return span().begin(); }
  CUTIDY_HOST_DEVICE auto end() { return span().end(); }

private:
  detail::local_storage<T, InlineCapacity, true> storage_;
};

} // namespace cutidy
