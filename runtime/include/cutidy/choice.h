// A functor that is chosen at run time.
#pragma once

#include <cuda/std/utility>
#include <cuda/std/variant>
#include <cutidy/detail/config.h>
#include <initializer_list>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// GCC takes the alternatives that a variant does not hold for uninitialised.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

namespace cutidy {

namespace detail {

/// Unlike common_type, it keeps a reference that all agree on.
template <class First, class... Rest>
struct common_result : std::conditional_t<(std::is_same_v<First, Rest> && ...),
                                          std::enable_if<true, First>,
                                          std::common_type<First, Rest...>> {};

} // namespace detail

/// Holds one of the functors, or none, and calls the one that it holds. They
/// need only be copy-constructible.
template <class... Functors> class choice {
  template <class Functor>
  using if_listed =
      std::enable_if_t<(std::is_same_v<Functor, Functors> || ...), int>;

  template <class... Arguments>
  using result_t =
      typename detail::common_result<decltype(std::declval<Functors &>()(
          std::declval<Arguments>()...))...>::type;

public:
  choice() = default;
  choice(const choice &) = default;

  CUTIDY_CALLS_EITHER_SIDE
  template <class Functor, if_listed<Functor> = 0>
  CUTIDY_HOST_DEVICE choice(const Functor &functor)
      : held_(cuda::std::in_place_type<Functor>, functor) {}

  /// Builds the functor anew, since one with const members cannot be assigned.
  CUTIDY_HOST_DEVICE choice &operator=(const choice &other) {
    if (this == &other)
      return *this;
    if (other.has_value())
      other.template apply<void>(assigner{*this});
    else
      reset();
    return *this;
  }

  /// Throws std::invalid_argument, with the known names, if none matches.
  static choice
  from_name(std::string_view name,
            std::initializer_list<std::pair<std::string_view, choice>> known) {
    std::string names;
    for (const auto &[known_name, functor] : known) {
      if (known_name == name)
        return functor;
      names.append(names.empty() ? "'" : ", '").append(known_name).append("'");
    }
    throw std::invalid_argument("cutidy::choice: there is no '" +
                                std::string(name) + "'; the names are " +
                                names);
  }

  template <class... Arguments>
  CUTIDY_HOST_DEVICE auto operator()(Arguments &&...arguments) const
      -> result_t<Arguments...> {
    return call<result_t<Arguments...>, Functors...>(
        static_cast<Arguments &&>(arguments)...);
  }

  /// Calls \p visitor on the host with the functor itself, so that the kernel
  /// it launches is specialised for that one.
  template <class Visitor> decltype(auto) visit(Visitor &&visitor) const {
    using result = typename detail::common_result<decltype(visitor(
        std::declval<const Functors &>()))...>::type;
    return apply<result>(visitor);
  }

  CUTIDY_HOST_DEVICE bool has_value() const {
    return (holds<Functors>() || ...);
  }
  CUTIDY_HOST_DEVICE explicit operator bool() const { return has_value(); }
  template <class Functor> CUTIDY_HOST_DEVICE bool holds() const {
    return cuda::std::holds_alternative<Functor>(held_);
  }
  CUTIDY_HOST_DEVICE void reset() { held_.template emplace<0>(); }

private:
  struct assigner {
    choice &target;
    CUTIDY_CALLS_EITHER_SIDE
    template <class Functor>
    CUTIDY_HOST_DEVICE void operator()(const Functor &functor) const {
      target.held_.template emplace<Functor>(functor);
    }
  };

  [[noreturn]] CUTIDY_HOST_DEVICE static void fail_as_empty() {
    detail::fail<std::logic_error>(
        "cutidy::choice is empty: no functor was assigned before its use");
  }

  // Chains of branches, which compile to no indirect call.
  CUTIDY_CALLS_EITHER_SIDE
  template <class Result, class First, class... Rest, class... Arguments>
  CUTIDY_HOST_DEVICE Result call(Arguments &&...arguments) const {
    if (First *const functor = cuda::std::get_if<First>(&held_))
      return (*functor)(static_cast<Arguments &&>(arguments)...);
    if constexpr (sizeof...(Rest) > 0)
      return call<Result, Rest...>(static_cast<Arguments &&>(arguments)...);
    else
      fail_as_empty();
  }

  CUTIDY_CALLS_EITHER_SIDE
  template <class Result, std::size_t Index = 1, class Visitor>
  CUTIDY_HOST_DEVICE Result apply(Visitor &&visitor) const {
    if (const auto *const functor = cuda::std::get_if<Index>(&held_))
      return visitor(*functor);
    if constexpr (Index < sizeof...(Functors))
      return apply<Result, Index + 1>(visitor);
    else
      fail_as_empty();
  }

  /// Mutable, because many functors leave const off their operator().
  mutable cuda::std::variant<cuda::std::monostate, Functors...> held_;
};

} // namespace cutidy

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif
