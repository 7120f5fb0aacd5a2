// Execution policies, given or taken from the iterators.
#pragma once

#include <thrust/execution_policy.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/memory.h>
#include <type_traits>
#include <utility>

namespace cutidy::detail {

template <class Derived>
Derived derived_policy(const thrust::detail::execution_policy_base<Derived> &);

template <class T, class = void> constexpr bool is_policy = false;
template <class T>
constexpr bool
    is_policy<T, std::void_t<decltype(derived_policy(std::declval<T>()))>> =
        true;

template <class... Systems> struct common_system {
  using type = thrust::any_system_tag;
};
template <class First, class... Rest> struct common_system<First, Rest...> {
  using others = typename common_system<Rest...>::type;
  static constexpr bool fits_any =
      std::is_same_v<First, thrust::any_system_tag>;
  static_assert(fits_any || std::is_same_v<others, thrust::any_system_tag> ||
                    std::is_same_v<others, First>,
                "host and device iterators are mixed; give a policy if the "
                "memory is managed");
  using type = std::conditional_t<fits_any, others, First>;
};

struct no_policy {};

/// A copy of the policy that was given, or the system of the iterators.
template <class... Iterators, class Policy>
auto policy_for([[maybe_unused]] const Policy &given) {
  if constexpr (std::is_same_v<Policy, no_policy>) {
    using system = typename common_system<
        typename thrust::iterator_system<Iterators>::type...>::type;
    return std::conditional_t<std::is_same_v<system, thrust::any_system_tag>,
                              thrust::device_system_tag, system>{};
  } else {
    return static_cast<const decltype(derived_policy(given)) &>(given);
  }
}

/// Calls \p algorithm with the arguments, and no_policy first if they have
/// none.
template <class Algorithm, class First, class... Rest>
decltype(auto) with_policy(Algorithm algorithm, const First &first,
                           const Rest &...rest) {
  if constexpr (is_policy<First>)
    return algorithm(first, rest...);
  else
    return algorithm(no_policy{}, first, rest...);
}

/// Uninitialised memory from the policy's allocator.
template <class T, class Policy> class temporary_buffer {
public:
  temporary_buffer(Policy &policy, std::size_t size)
      : policy_(policy), size_(static_cast<std::ptrdiff_t>(size)),
        data_(thrust::get_temporary_buffer<T>(policy, size_).first) {
    if (!data_.get())
      throw std::bad_alloc();
  }
  ~temporary_buffer() {
    try {
      thrust::return_temporary_buffer(policy_, data_, size_);
    } catch (...) { // NOLINT(bugprone-empty-catch)
      // Freeing fails only after a kernel has, which is reported elsewhere.
    }
  }
  temporary_buffer(const temporary_buffer &) = delete;
  temporary_buffer &operator=(const temporary_buffer &) = delete;

  T *get() const { return data_.get(); }

private:
  Policy &policy_;
  std::ptrdiff_t size_;
  thrust::pointer<T, Policy> data_;
};

} // namespace cutidy::detail
