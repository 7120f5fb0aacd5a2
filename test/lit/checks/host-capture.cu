// RUN: %expect_findings

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

using Ints = thrust::device_vector<int>;

template <class F> __global__ void apply(F function) { function(0); }

struct Heater {
  int step, *rooms;
  __device__ int doubled() const { return 2 * step; }
  void implicit() { apply<<<1, 1>>>([=] __device__(int i) { rooms[i] += step; }); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'{{.*}} [cutidy-host-capture]
  // CHECK: note: 'rooms' is reached
  void written() { apply<<<1, 1>>>([this] __device__(int i) { return this->step; }); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'{{.*}} [cutidy-host-capture]
  void by_method() { apply<<<1, 1>>>([=] __device__(int) { return doubled(); }); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'{{.*}} [cutidy-host-capture]
  // CHECK: note: there is no automatic fix: the lambda needs the whole object
};

void run(Ints &v, int offset) {
  int total = 0;
  thrust::for_each(v.begin(), v.end(), [&] __device__(int &x) { x += offset; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'offset' by reference{{.*}} [cutidy-host-capture]
  thrust::for_each(v.begin(), v.end(), [&total](int x) { total += x; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'total' by reference{{.*}} [cutidy-host-capture]
  // CHECK: note: there is no automatic fix: the lambda changes 'total'
}
