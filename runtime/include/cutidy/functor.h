// Plain functions as functors: the host's address of a function is useless on
// the device.
#pragma once

#include <cutidy/detail/config.h>
#include <type_traits>
#include <utility>

namespace cutidy {

/// Calls Function, which must have __device__.
template <auto Function> struct functor {
  CUTIDY_CALLS_EITHER_SIDE
  template <class... Arguments>
  CUTIDY_HOST_DEVICE auto operator()(Arguments &&...arguments) const
      -> std::invoke_result_t<decltype(Function), Arguments...> {
    return Function(static_cast<Arguments &&>(arguments)...);
  }
};

/// Stands in for a pointer to one of the listed __host__ __device__ functions,
/// which have one signature. It keeps the function's place in the list.
template <auto First, decltype(First)... Rest> class function_choice {
public:
  using pointer = decltype(First);

  function_choice() = default;

  /// Throws std::invalid_argument for a function that is not listed.
  function_choice(pointer function) {
    const pointer known[] = {nullptr, First, Rest...};
    while (known[index_] != function)
      if (++index_ == sizeof...(Rest) + 2)
        throw std::invalid_argument(
            "cutidy::function_choice: the function is not in its list");
  }

  CUTIDY_HOST_DEVICE explicit operator bool() const { return index_ != 0; }

  template <class... Arguments>
  CUTIDY_HOST_DEVICE auto operator()(Arguments &&...arguments) const
      -> std::invoke_result_t<pointer, Arguments...> {
    return call<1, First, Rest...>(static_cast<Arguments &&>(arguments)...);
  }

private:
  template <unsigned Index, pointer Head, pointer... Tail, class... Arguments>
  CUTIDY_HOST_DEVICE auto call(Arguments &&...arguments) const
      -> std::invoke_result_t<pointer, Arguments...> {
    if (index_ == Index)
      return Head(static_cast<Arguments &&>(arguments)...);
    if constexpr (sizeof...(Tail) > 0)
      return call<Index + 1, Tail...>(static_cast<Arguments &&>(arguments)...);
    else
      detail::fail<std::logic_error>(
          "cutidy::function_choice is empty: no function was assigned before "
          "its use");
  }

  unsigned index_ = 0;
};

} // namespace cutidy
