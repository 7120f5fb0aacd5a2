// A view of an array whose lengths are known only at run time.
#pragma once

#include <cutidy/detail/config.h>
#include <type_traits>

namespace cutidy {

/// Rank dimensions over contiguous elements, indexed as `a[i][j]`, which
/// mdspan cannot be.
template <class T, std::size_t Rank = 1> class array_ref {
  static_assert(Rank > 0, "an array has at least one dimension");

public:
  CUTIDY_HOST_DEVICE array_ref(T *data, const std::size_t *lengths)
      : data_(data) {
    for (std::size_t axis = 0; axis < Rank; ++axis)
      lengths_[axis] = lengths[axis];
  }

  /// A template, so that it wins over subscripting the pointer.
  template <class Index>
  CUTIDY_HOST_DEVICE decltype(auto) operator[](Index index) const {
    const auto at = static_cast<std::size_t>(index);
    detail::check_index(at, size());
    if constexpr (Rank == 1)
      return data_[at];
    else
      return array_ref<T, Rank - 1>(data_ + at * elements_from(1),
                                    lengths_ + 1);
  }

  /// The length of the first dimension.
  CUTIDY_HOST_DEVICE std::size_t size() const { return lengths_[0]; }
  /// What sizeof gives for a built-in array.
  CUTIDY_HOST_DEVICE std::size_t size_bytes() const {
    return elements_from(0) * sizeof(T);
  }
  CUTIDY_HOST_DEVICE T *data() const { return data_; }
  CUTIDY_HOST_DEVICE operator T *() const { return data_; }
  /// These two span the elements of all dimensions.
  CUTIDY_HOST_DEVICE T *begin() const { return data_; }
  CUTIDY_HOST_DEVICE T *end() const { return data_ + elements_from(0); }

private:
  CUTIDY_HOST_DEVICE std::size_t elements_from(std::size_t axis) const {
    std::size_t count = 1;
    for (; axis < Rank; ++axis)
      count *= lengths_[axis];
    return count;
  }

  T *data_;
  std::size_t lengths_[Rank];
};

} // namespace cutidy
