// From a run-time length to a compile-time one.
#pragma once

#include <cuda/std/type_traits>
#include <cutidy/detail/config.h>

namespace cutidy {

template <std::size_t Length>
using length_constant = cuda::std::integral_constant<std::size_t, Length>;

/// Calls `fixed(length_constant<N>{})` if \p length is the N of the list, and
/// else `fallback(length)`. All must return the same type.
CUTIDY_CALLS_EITHER_SIDE
template <std::size_t First, std::size_t... Rest, class Fixed, class Fallback>
CUTIDY_HOST_DEVICE decltype(auto)
dispatch_length(std::size_t length, Fixed &&fixed, Fallback &&fallback) {
  if (length == First)
    return fixed(length_constant<First>{});
  if constexpr (sizeof...(Rest) > 0)
    return cutidy::dispatch_length<Rest...>(length, fixed, fallback);
  else
    return fallback(length);
}

} // namespace cutidy
