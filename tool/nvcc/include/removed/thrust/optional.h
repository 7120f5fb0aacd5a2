// Removed in CCCL 3. See removed_apis.h.
#pragma once

#include <cuda/std/optional>

namespace __cutidy_removed::thrust {
template <class T> struct optional : ::cuda::std::optional<T> {
  using ::cuda::std::optional<T>::optional;
  using ::cuda::std::optional<T>::operator=;
};
template <class T> optional(T) -> optional<T>;
using nullopt_t = ::cuda::std::nullopt_t;
inline constexpr nullopt_t nullopt = ::cuda::std::nullopt;
template <class T> __host__ __device__ constexpr auto make_optional(T &&value) {
  return optional<::std::decay_t<T>>(static_cast<T &&>(value));
}
} // namespace __cutidy_removed::thrust
