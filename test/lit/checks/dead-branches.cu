// Older code picks the host or the device with a plain `if` on a template's
// argument. The branch that is not taken is compiled, and does no harm.
// RUN: %expect_findings

#include <stdexcept>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <vector>

enum Space { Host, Device };
template <Space> struct Storage { using type = std::vector<int>; };
template <> struct Storage<Device> { using type = thrust::device_vector<int>; };

__global__ void clear(int *cells) { cells[0] = 0; }
__global__ void clear_only_from_dead_code(int *cells) { cells[0] = 0; }

template <class Vector> void sort_on_device(Vector &values) {
  thrust::sort(thrust::device, values.begin(), values.end());
}

struct Counter {
  int next;
  __host__ __device__ int operator()() { return next++; }
};

template <Space Where> struct Cells {
  typename Storage<Where>::type values;

  void by_else() {
    if (Where == Host)
      values[0] = 0;
    else
      clear<<<1, 1>>>(thrust::raw_pointer_cast(&values[0]));
  }
  void by_throw() {
    if (Where == Host) throw std::logic_error("only on the device");
    clear<<<1, 1>>>(thrust::raw_pointer_cast(values.data()));
  }
  void by_switch() {
    switch (Where) {
    case Host: thrust::sort(values.begin(), values.end()); break;
    case Device: thrust::sort(thrust::device, values.begin(), values.end());
    }
  }
  void by_helper() {
    if (Where == Device) sort_on_device(values);
  }
};
template struct Cells<Host>;
template struct Cells<Device>;

template <Space Where, class Vector> void number(Vector &values) {
  if (Where == Host) return thrust::generate(values.begin(), values.end(), Counter{});
  thrust::generate(thrust::device, values.begin(), values.end(), Counter{});
  clear_only_from_dead_code<<<1, 1>>>(values.data());
}

template <bool Reads> __global__ void may_read(const int *from, int *out) {
  if (Reads) *out = *from;
}

void correct(int *out) {
  std::vector<int> values(4);
  number<Host>(values);
  const int placeholder = 0;
  may_read<false><<<1, 1>>>(&placeholder, out);
}

template <Space Where, class Vector> void sort_in(Vector &values) {
  if (Where == Device) thrust::stable_sort(thrust::device, values.begin(), values.end());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cutidy-algorithm-contract]
}

void taken(bool at_run_time, int *out) {
  std::vector<int> values(4);
  sort_in<Host>(values);
  sort_in<Device>(values);
  if (at_run_time) clear<<<1, 1>>>(values.data());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this leads to host memory{{.*}} [cutidy-host-pointer]
  try {
    values.at(4) = 0;
  } catch (const std::out_of_range &) {
    clear<<<1, 1>>>(&values[0]);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this leads to host memory{{.*}} [cutidy-host-pointer]
  }
}
