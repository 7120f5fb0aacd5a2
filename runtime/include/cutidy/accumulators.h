// How a functor tells the ordered algorithms what its members accumulate.
#pragma once

#include <cuda/std/functional>
#include <cutidy/detail/config.h>

namespace cutidy {

/// A member that each call combines with a value of the call's own.
template <class T, class Operation> struct accumulator {
  using value_type = T;
  using operation_type = Operation;

  T &member;
  /// Combining with it changes nothing.
  T neutral;

  CUTIDY_HOST_DEVICE T get() const { return member; }
  CUTIDY_HOST_DEVICE void set(const T &value) const { member = value; }
  CUTIDY_HOST_DEVICE void clear() const { member = neutral; }
};

namespace detail {

struct larger {
  template <class T>
  CUTIDY_HOST_DEVICE T operator()(const T &a, const T &b) const {
    return a < b ? b : a;
  }
};

struct smaller {
  template <class T>
  CUTIDY_HOST_DEVICE T operator()(const T &a, const T &b) const {
    return b < a ? b : a;
  }
};

struct later {
  template <class T>
  CUTIDY_HOST_DEVICE T operator()(const T &, const T &b) const {
    return b;
  }
};

template <class First, class Second> struct accumulator_pair {
  struct value_type {
    typename First::value_type first;
    typename Second::value_type second;
  };

  struct operation_type {
    CUTIDY_HOST_DEVICE value_type operator()(const value_type &a,
                                             const value_type &b) const {
      return {static_cast<typename First::value_type>(
                  typename First::operation_type{}(a.first, b.first)),
              static_cast<typename Second::value_type>(
                  typename Second::operation_type{}(a.second, b.second))};
    }
  };

  First first;
  Second second;

  CUTIDY_HOST_DEVICE value_type get() const {
    return {first.get(), second.get()};
  }
  CUTIDY_HOST_DEVICE void set(const value_type &value) const {
    first.set(value.first);
    second.set(value.second);
  }
  CUTIDY_HOST_DEVICE void clear() const {
    first.clear();
    second.clear();
  }
};

} // namespace detail

/// With any associative Operation, which has no state of its own.
template <class Operation, class T>
CUTIDY_HOST_DEVICE accumulator<T, Operation>
fold_of(T &member, const std::common_type_t<T> &neutral) {
  return {member, neutral};
}

/// Also for counts, and for members that the calls subtract from.
template <class T> CUTIDY_HOST_DEVICE auto sum_of(T &member) {
  return fold_of<cuda::std::plus<>>(member, T());
}

template <class T> CUTIDY_HOST_DEVICE auto product_of(T &member) {
  return fold_of<cuda::std::multiplies<>>(member, T(1));
}

// Taking the initial value in many times changes none of the next four, so it
// serves as the neutral one.
template <class T> CUTIDY_HOST_DEVICE auto max_of(T &member) {
  return fold_of<detail::larger>(member, member);
}

template <class T> CUTIDY_HOST_DEVICE auto min_of(T &member) {
  return fold_of<detail::smaller>(member, member);
}

template <class T> CUTIDY_HOST_DEVICE auto or_of(T &member) {
  return fold_of<cuda::std::bit_or<>>(member, member);
}

template <class T> CUTIDY_HOST_DEVICE auto and_of(T &member) {
  return fold_of<cuda::std::bit_and<>>(member, member);
}

template <class T> CUTIDY_HOST_DEVICE auto xor_of(T &member) {
  return fold_of<cuda::std::bit_xor<>>(member, T());
}

/// A member that every call overwrites. Only for running(), since the order
/// matters.
template <class T> CUTIDY_HOST_DEVICE auto last_of(T &member) {
  return fold_of<detail::later>(member, member);
}

/// Several accumulators as one.
template <class First, class... Rest>
CUTIDY_HOST_DEVICE auto accumulators(First first, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0)
    return first;
  else
    return detail::accumulator_pair<First,
                                    decltype(cutidy::accumulators(rest...))>{
        first, cutidy::accumulators(rest...)};
}

} // namespace cutidy
