// RUN: %expect_findings

#include <cub/device/device_for.cuh>
#include <map>
#include <memory>
#include <string>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/universal_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class F> void apply(Ints &v, F f) { thrust::transform(v.begin(), v.end(), v.begin(), f); }
template <class F> __global__ void once(int *out, F f) { *out = f(*out); }

struct Members {
  Ints by_value;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'by_value' of 'Members' brings a 'thrust::device_vector' into device code{{.*}}device_view{{.*}} [cutidy-host-container]
  // CHECK: note: device code uses it here
  // CHECK: note: passed to 'thrust::transform' here, which runs on the device
  // CHECK: note: handed on through 'apply'
  const thrust::host_vector<int> &by_reference;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'by_reference'{{.*}}'thrust::host_vector'{{.*}}copy its elements{{.*}} [cutidy-host-container]
  std::vector<int> *by_pointer;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'by_pointer'{{.*}} [cutidy-host-container]
  std::shared_ptr<std::map<int, int>> by_smart_pointer;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'by_smart_pointer'{{.*}}'std::map'{{.*}} [cutidy-host-container]
  thrust::universal_vector<int> universal;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'universal'{{.*}} [cutidy-host-container]
  std::vector<int> several[2];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'several'{{.*}} [cutidy-host-container]
  std::pair<int, std::string> paired;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'paired'{{.*}}'std::string'{{.*}} [cutidy-host-container]
  __host__ __device__ int operator()(int i) const {
    return by_value[i] + by_reference[i] + by_pointer->size() + (*by_smart_pointer)[i] +
           universal[i] + several[i][i] + paired.second[i];
  }
};
void members(Ints &v, const Members &f) { apply(v, f); }

struct Inner {
  std::vector<int> unused;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'unused' of 'Inner'{{.*}} [cutidy-host-container]
  // CHECK: note: held by member 'inner' of 'Outer'
  // CHECK: note: passed to 'thrust::transform'
};
struct Outer {
  Inner inner;
  __device__ int operator()(int i) const { return i; }
};
struct IsVector : std::vector<int> {
// CHECK: :[[@LINE-1]]:{{.*}} warning: a base of 'IsVector'{{.*}} [cutidy-host-container]
  __host__ __device__ int operator()(int i) const { return (*this)[i] + size(); }
};
struct Row : Ints {};
struct HasRow {
  Row row;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'row' of 'HasRow'{{.*}} [cutidy-host-container]
  __host__ __device__ int operator()(int i) const { return row[i]; }
};
template <class Table> struct Generic {
  const Table &table;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'table' of 'Generic'{{.*}} [cutidy-host-container]
  template <class T> __host__ __device__ T operator()(T i) const { return table[i]; }
};
__host__ __device__ int first(const std::vector<int> &items) { return items[0]; }
struct ViaHelper {
  const std::vector<int> &items;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'items' of 'ViaHelper'{{.*}} [cutidy-host-container]
  __host__ __device__ int operator()(int) const { return first(items); }
};
struct Unannotated {
  Ints table;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'table' of 'Unannotated'{{.*}} [cutidy-host-container]
  int operator()(int i) const { return table[i]; }
};
#define TABLE(name) std::vector<float> name
struct BehindIterator {
  TABLE(weights);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'weights'{{.*}}{{.*}} [cutidy-host-container]
  // CHECK: note: passed to 'thrust::reduce'
  __host__ __device__ int operator()(int i) const { return weights[i]; }
};
struct InCub {
  Ints &table;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'table' of 'InCub'{{.*}}{{.*}} [cutidy-host-container]
  // CHECK: note: passed to 'cub::DeviceFor::ForEachN'
  __host__ __device__ void operator()(int &i) const { i = table[i]; }
};
void shapes(Ints &v, std::vector<int> &s, int *raw) {
  apply(v, Outer{}), apply(v, IsVector{}), apply(v, HasRow{}), apply(v, ViaHelper{s});
  apply(v, Generic<Ints>{v}), apply(v, Generic<std::vector<int>>{s}), apply(v, Unannotated{});
  auto it = thrust::make_transform_iterator(v.begin(), BehindIterator{});
  thrust::reduce(it, it + 4);
  cub::DeviceFor::ForEachN(raw, 4, InCub{v});
}

void captures(Ints &v, Ints table, std::vector<int> *pointer, int *raw) {
  apply(v, [=] __device__(int i) { return int(table[i]); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the captured 'table'{{.*}} [cutidy-host-container]
  // CHECK: note: captured by this lambda
  apply(v, [pointer] __device__(int i) { return (*pointer)[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the captured 'pointer'{{.*}} [cutidy-host-container]
  apply(v, [&] __device__(auto i) { return int(table[i]); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the captured 'table'{{.*}} [cutidy-host-container]
  once<<<1, 1>>>(raw, [table] __device__(int i) { return int(table[i]); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the captured 'table'{{.*}}{{.*}} [cutidy-host-container]
  // CHECK: note: passed to the kernel 'once'
}
struct Model {
  Ints weights;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'weights' of 'Model'{{.*}} [cutidy-host-container]
  // CHECK: note: this lambda captures its object
  void run(Ints &v) { apply(v, [=] __device__(int i) { return int(weights[i]); }); }
};

__global__ void unused_parameter(Ints values) {}
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel parameter 'values'{{.*}} [cutidy-host-container]
__global__ void pointer_parameter(std::vector<int> *values) { values->clear(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel parameter 'values'{{.*}} [cutidy-host-container]
template <class V> __global__ void generic_parameter(V values) { values[0] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel parameter 'values'{{.*}}{{.*}} [cutidy-host-container]
// CHECK: note: this launches the kernel 'generic_parameter'
struct Mesh {
  std::vector<float> points;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'points' of 'Mesh'{{.*}} [cutidy-host-container]
  // CHECK: note: reached from 'measure' here
  __host__ __device__ int size() const { return points.size(); }
};
__global__ void measure(const Mesh *mesh, int *out) { *out = mesh->size(); }
struct Settings {
  std::string name;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'name' of 'Settings'{{.*}} [cutidy-host-container]
  // CHECK: note: device code creates or copies its owner here
  int size;
};
__global__ void copies(Settings settings, int *out) {
  Settings local = settings;
  *out = local.size;
}
void launches(Ints &v) { generic_parameter<<<1, 1>>>(v); }

std::vector<int> everyone;
// CHECK: :[[@LINE-1]]:{{.*}} warning: variable 'everyone'{{.*}} [cutidy-host-container]
__device__ int from_global(int i) { return everyone[i]; }
__device__ int from_local(int i) {
  std::vector<int> stack;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: variable 'stack'{{.*}} [cutidy-host-container]
  stack.push_back(i);
  return stack.back();
}
