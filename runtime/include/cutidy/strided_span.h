// Elements that lie a fixed distance apart.
#pragma once

#include <cutidy/detail/config.h>
#include <type_traits>

namespace cutidy {

/// One thread's share of memory that is interleaved between threads.
template <class T> class strided_span {
public:
  using value_type = std::remove_cv_t<T>;

  /// Enough for a range-based for.
  class iterator {
  public:
    CUTIDY_HOST_DEVICE iterator(T *data, unsigned stride, std::size_t index)
        : data_(data), stride_(stride), index_(index) {}
    CUTIDY_HOST_DEVICE T &operator*() const { return data_[index_ * stride_]; }
    CUTIDY_HOST_DEVICE iterator &operator++() {
      ++index_;
      return *this;
    }
    CUTIDY_HOST_DEVICE bool operator!=(const iterator &other) const {
      return index_ != other.index_;
    }

  private:
    T *data_;
    unsigned stride_;
    std::size_t index_;
  };

  CUTIDY_HOST_DEVICE strided_span(T *data, std::size_t size, unsigned stride)
      : data_(data), size_(size), stride_(stride) {}

  CUTIDY_HOST_DEVICE T &operator[](std::size_t index) const {
    detail::check_index(index, size_);
    return data_[index * stride_];
  }
  CUTIDY_HOST_DEVICE std::size_t size() const { return size_; }
  CUTIDY_HOST_DEVICE iterator begin() const { return {data_, stride_, 0}; }
  CUTIDY_HOST_DEVICE iterator end() const { return {data_, stride_, size_}; }

private:
  T *data_;
  std::size_t size_;
  unsigned stride_;
};

} // namespace cutidy
