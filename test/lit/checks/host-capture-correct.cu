// RUN: %expect_clean

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

using Ints = thrust::device_vector<int>;

template <class F> __global__ void apply(F function) { function(0); }

struct Heater {
  int step;
  __device__ static int one() { return 1; }
  void whole_copy() { apply<<<1, 1>>>([*this] __device__(int) { return step; }); }
  void local_copy() {
    const int own = step;
    apply<<<1, 1>>>([=] __device__(int) { return own + one(); });
  }
  void on_host(int *p) { thrust::for_each(thrust::host, p, p + 1, [&](int &x) { x += step; }); }
  __device__ void on_device(int *p) { thrust::for_each(thrust::seq, p, p + 1, [&](int &x) { x += step; }); }
  void through_pointer() { apply<<<1, 1>>>([=] __device__(int) { return step; }); }
};

struct Managed {
  int step;
  void *operator new(size_t);
  void run() { apply<<<1, 1>>>([=] __device__(int) { return step; }); }
};

void run() {
  Heater *heater;
  cudaMallocManaged(&heater, sizeof *heater);
  heater->through_pointer();
}
