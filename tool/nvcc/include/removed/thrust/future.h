// Removed in CCCL 3, with thrust::async. See removed_apis.h.
#pragma once

#include <thrust/execution_policy.h>

namespace __cutidy_removed::thrust {

struct device_event {
  void wait();
  bool ready() const;
  bool valid_stream() const;
};

template <class T> struct device_future : device_event {
  T get();
  T extract();
};

template <class... Events> device_event when_all(Events &&...) { return {}; }

namespace async {

#define CUTIDY_ALGORITHM(name)                                                 \
  template <class... Arguments> device_event name(Arguments &&...) {           \
    return {};                                                                 \
  }
CUTIDY_ALGORITHM(copy)
CUTIDY_ALGORITHM(exclusive_scan)
CUTIDY_ALGORITHM(for_each)
CUTIDY_ALGORITHM(inclusive_scan)
CUTIDY_ALGORITHM(reduce_into)
CUTIDY_ALGORITHM(sort)
CUTIDY_ALGORITHM(stable_sort)
CUTIDY_ALGORITHM(transform)
#undef CUTIDY_ALGORITHM

template <class Iterator,
          class T = typename ::std::iterator_traits<Iterator>::value_type,
          class... Operator>
device_future<T> reduce(Iterator, Iterator, T = {}, Operator...) {
  return {};
}

template <class Policy, class Iterator,
          class T = typename ::std::iterator_traits<Iterator>::value_type,
          class... Operator>
device_future<T>
reduce(const THRUST_NS_QUALIFIER::detail::execution_policy_base<Policy> &,
       Iterator, Iterator, T = {}, Operator...) {
  return {};
}

} // namespace async
} // namespace __cutidy_removed::thrust
