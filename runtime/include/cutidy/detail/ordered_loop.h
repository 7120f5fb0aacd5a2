// Runs a stateful functor's serial loop in parallel.
#pragma once

#include <cutidy/accumulators.h>
#include <cutidy/detail/policy.h>
#include <functional>
#include <thrust/copy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/iterator_adaptor.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/scan.h>
#include <thrust/transform_reduce.h>

namespace cutidy::detail {

using index = std::ptrdiff_t;
using indices = thrust::counting_iterator<index, thrust::use_default,
                                          thrust::use_default, index>;

template <class F> using discard_t = decltype(std::declval<F &>().discard(0));
template <class F> using running_t = decltype(std::declval<F &>().running());
template <class F> using results_t = decltype(std::declval<F &>().results());

template <template <class> class Member, class F, class = void>
constexpr bool has = false;
template <template <class> class Member, class F>
constexpr bool has<Member, F, std::void_t<Member<F>>> = true;

template <class F> F &unwrap(F &functor) { return functor; }
template <class F> F &unwrap(std::reference_wrapper<F> functor) {
  return functor.get();
}

CUTIDY_CALLS_EITHER_SIDE
template <class F>
CUTIDY_HOST_DEVICE void skip([[maybe_unused]] F &functor,
                             [[maybe_unused]] index calls) {
  if constexpr (has<discard_t, F>)
    functor.discard(static_cast<std::size_t>(calls));
}

/// A Step makes the call for one index: `step(functor, i)` in earnest, and
/// `step.rehearse(functor, i)` with no effect but on the functor.
template <class F, class Step> struct independent_call {
  F functor;
  Step step;

  CUTIDY_CALLS_EITHER_SIDE
  CUTIDY_HOST_DEVICE void operator()(index i) const {
    F own = functor;
    skip(own, i);
    step(own, i);
  }
};

template <class F, class Step> struct result_of_call {
  F functor;
  Step step;

  CUTIDY_CALLS_EITHER_SIDE
  CUTIDY_HOST_DEVICE typename results_t<F>::value_type
  operator()(index i) const {
    F own = functor;
    own.results().clear();
    skip(own, i);
    step(own, i);
    return own.results().get();
  }
};

template <class F, class Step> struct contribution_of_call {
  F functor;
  Step step;

  CUTIDY_CALLS_EITHER_SIDE
  CUTIDY_HOST_DEVICE typename running_t<F>::value_type
  operator()(index i) const {
    F own = functor;
    own.running().clear();
    skip(own, i);
    step.rehearse(own, i);
    return own.running().get();
  }
};

/// Makes the call at an index when the scan assigns the state before it.
template <class F, class Step> struct call_on_assignment {
  using state = typename running_t<F>::value_type;

  F functor;
  Step step;
  index last;
  /// Null unless the host wants the state after the last call.
  state *final_state;
  index i = 0;

  CUTIDY_CALLS_EITHER_SIDE
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  CUTIDY_HOST_DEVICE void operator=(const state &before) const {
    F own = functor;
    own.running().set(before);
    skip(own, i);
    step(own, i);
    if (final_state && i == last)
      *final_state = own.running().get();
  }
};

/// tabulate_output_iterator would do, but CUDA 12.6 does not have it.
template <class Call>
class calling_iterator
    : public thrust::iterator_adaptor<calling_iterator<Call>, indices,
                                      typename Call::state, thrust::use_default,
                                      thrust::use_default, Call> {
public:
  explicit calling_iterator(const Call &call)
      : calling_iterator::iterator_adaptor(indices(0)), call_(call) {}

  calling_iterator(const calling_iterator &) = default;

  /// Algorithms assign only iterators into one range, and the functor may have
  /// const members.
  CUTIDY_HOST_DEVICE calling_iterator &
  operator=(const calling_iterator &other) {
    this->base_reference() = other.base();
    return *this;
  }

  CUTIDY_CALLS_EITHER_SIDE
  CUTIDY_HOST_DEVICE Call dereference() const {
    Call call = call_;
    call.i = *this->base();
    return call;
  }

private:
  Call call_;
};

template <class T, class Policy>
T read_back([[maybe_unused]] Policy &policy, T *from, T value) {
#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
  if constexpr (std::is_base_of_v<thrust::cuda_cub::execution_policy<Policy>,
                                  Policy>)
    thrust::cuda_cub::throw_on_error(
        thrust::cuda_cub::trivial_copy_from_device(
            &value, from, 1, thrust::cuda_cub::stream(policy)),
        "cutidy::ordered");
  else
#endif
    value = *from;
  return value;
}

template <class Policy, class F, class Step>
void scan_loop(Policy &policy, index count, F &functor, const Step &step,
               typename running_t<F>::value_type *final_state) {
  const auto contributions = thrust::make_transform_iterator(
      indices(0), contribution_of_call<F, Step>{functor, step});
  using call = call_on_assignment<F, Step>;
  thrust::exclusive_scan(
      policy, contributions, contributions + count,
      calling_iterator<call>(call{functor, step, count - 1, final_state}),
      functor.running().get(), typename running_t<F>::operation_type{});
}

/// If \p given is a std::ref, its functor ends as after the last call.
template <class Policy, class Given, class Step>
void ordered_loop(Policy policy, index count, Given given, const Step &step) {
  auto &functor = detail::unwrap(given);
  using F = std::remove_reference_t<decltype(functor)>;
  constexpr bool writes_back = !std::is_same_v<F, Given>;
  static_assert(has<discard_t, F> || has<running_t, F> || has<results_t, F>,
                "the functor must describe its state with a public discard(n), "
                "running() or results()");
  static_assert(!(has<running_t, F> && has<results_t, F>),
                "list all the accumulators in running()");
  if (count <= 0)
    return;

  if constexpr (has<running_t, F> && writes_back) {
    const temporary_buffer<typename running_t<F>::value_type, Policy> last(
        policy, 1);
    detail::scan_loop(policy, count, functor, step, last.get());
    functor.running().set(
        detail::read_back(policy, last.get(), functor.running().get()));
  } else if constexpr (has<running_t, F>) {
    detail::scan_loop(policy, count, functor, step, nullptr);
  } else if constexpr (has<results_t, F>) {
    functor.results().set(thrust::transform_reduce(
        policy, indices(0), indices(count),
        result_of_call<F, Step>{functor, step}, functor.results().get(),
        typename results_t<F>::operation_type{}));
  } else {
    thrust::for_each_n(policy, indices(0), count,
                       independent_call<F, Step>{functor, step});
  }
  if constexpr (writes_back)
    detail::skip(functor, count);
}

} // namespace cutidy::detail
