// The parts of Thrust that CCCL 3 removed. See removed_apis.h.
#pragma once
#pragma clang system_header

#include <limits>
#include <type_traits>

#define THRUST_NODISCARD [[nodiscard]]
#define THRUST_INLINE_CONSTANT inline constexpr
#define THRUST_INLINE_INTEGRAL_MEMBER_CONSTANT static constexpr

namespace __cutidy_removed::thrust {

template <class Argument, class Result> struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result> struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <class T = void> struct identity : unary_function<T, T> {
  __host__ __device__ const T &operator()(const T &) const;
  __host__ __device__ T &operator()(T &) const;
  __host__ __device__ T &&operator()(T &&) const;
};

template <> struct identity<void> {
  template <class T> __host__ __device__ T &&operator()(T &&) const;
};

template <class Predicate> struct unary_negate {
  using result_type = bool;
  __host__ __device__ explicit unary_negate(Predicate);
  template <class T> __host__ __device__ bool operator()(const T &) const;
  Predicate pred;
};

template <class Predicate> struct binary_negate {
  using result_type = bool;
  __host__ __device__ explicit binary_negate(Predicate);
  template <class T, class U>
  __host__ __device__ bool operator()(const T &, const U &) const;
  Predicate pred;
};

template <class Predicate>
__host__ __device__ unary_negate<Predicate> not1(const Predicate &predicate) {
  return unary_negate<Predicate>(predicate);
}

template <class Predicate>
__host__ __device__ binary_negate<Predicate> not2(const Predicate &predicate) {
  return binary_negate<Predicate>(predicate);
}

struct null_type {};

template <class T> struct numeric_limits : ::std::numeric_limits<T> {};

template <class...> using void_t = void;

template <class T>
using remove_cvref = ::std::remove_cv<::std::remove_reference_t<T>>;
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

} // namespace __cutidy_removed::thrust
