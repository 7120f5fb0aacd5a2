// RUN: %expect_findings
// RUN: cutidy %s --config="{CheckOptions: {cutidy-host-pointer.DeviceReadsHostMemory: true}}" -- --extended-lambda

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

using Ints = thrust::device_vector<int>;

__global__ void from_local(int *p) { *p = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'p' leads to host memory{{.*}} [cutidy-host-pointer]
// CHECK: note: this is in host memory
// CHECK: note: device code follows it here
__global__ void from_new(const int *p, int *out) { *out = p[1]; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'p' leads to host memory{{.*}} [cutidy-host-pointer]
__device__ int first(const int *values) { return values[0]; }
__global__ void through_helper(const int *p, int *out) { *out = first(p + 1); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'p' leads to host memory{{.*}} [cutidy-host-pointer]
__global__ void by_reference(int &count) { ++count; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'count' leads to host memory{{.*}} [cutidy-host-pointer]
// CHECK: note: there is no automatic fix: it is written through

struct Table {
  const int *entries;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'entries' leads to host memory{{.*}} [cutidy-host-pointer]
  explicit Table(const std::vector<int> &from) : entries(from.data()) {}
  __device__ void operator()(int &x) const { x = entries[x]; }
};

void run(Ints &v, int *out) {
  int local = 0, array[4] = {};
  from_local<<<1, 1>>>(&local);
  from_new<<<1, 1>>>(new int[2], out);
  through_helper<<<1, 1>>>(array, out);
  by_reference<<<1, 1>>>(local);
  const std::vector<int> entries(4);
  thrust::for_each(v.begin(), v.end(), Table(entries));
  int *captured = static_cast<int *>(malloc(4));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'captured' leads to host memory{{.*}} [cutidy-host-pointer]
  thrust::for_each(v.begin(), v.end(), [=] __device__(int &x) { x = *captured; });
}

__global__ void launched_twice(int *cells) { cells[0] = 1; }
void one_launch_of_two(int *on_device) {
  std::vector<int> zeros(4);
  launched_twice<<<1, 1>>>(on_device);
  launched_twice<<<1, 1>>>(zeros.data());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this leads to host memory{{.*}} [cutidy-host-pointer]
}

__global__ void reads_width(const int &width, int *out) { *out = width; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'width' leads to host memory{{.*}} [cutidy-host-pointer]
struct Grid {
  int width;
  void launch(int *out) const { reads_width<<<1, 1>>>(width, out); }
  void step(int *out, int times) const {
    launch(out);
    if (times > 1) step(out, times - 1);
  }
};
void member_of_a_local(int *out) {
  const Grid grid{4};
  grid.step(out, 2);
}
