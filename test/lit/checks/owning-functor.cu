// RUN: %expect_findings

#include <thrust/device_free.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

using Ints = thrust::device_vector<int>;

struct Direct {
  int *table;
  ~Direct() { cudaFree(table); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Direct' frees its memory{{.*}} [cutidy-owning-functor]
  // CHECK: note: it is freed here
};
struct InMethod {
  int *table;
  void release() { if (table) cudaFree(table); }
  ~InMethod() { release(); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'InMethod' frees its memory{{.*}} [cutidy-owning-functor]
};
template <class T> struct Buffer {
  T *data;
  Buffer(const Buffer &) = default;
  ~Buffer() { delete[] data; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Buffer' frees its memory{{.*}} [cutidy-owning-functor]
};
struct Base {
  int *table;
  ~Base() { free(table); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Base' frees its memory{{.*}} [cutidy-owning-functor]
};
struct Captured {
  int *table;
  ~Captured() { cudaFree(table); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Captured' frees its memory{{.*}} [cutidy-owning-functor]
};

struct Holds : Base {
  Buffer<int> buffer;
  __device__ void operator()(int) const {}
};
template <class T> __global__ void takes(T) {}

void run(Ints &v, Direct &direct, InMethod &in_method, Holds &holds, Captured &captured) {
  takes<<<1, 1>>>(direct);
  takes<<<1, 1>>>(in_method);
  thrust::for_each(v.begin(), v.end(), holds);
  takes<<<1, 1>>>([captured] __device__ {});
}

struct Typed {
  thrust::device_ptr<int> table;
  ~Typed() { thrust::device_free(table); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Typed' frees its memory{{.*}} [cutidy-owning-functor]
};
struct Unwrapped {
  thrust::device_ptr<int> table;
  ~Unwrapped() { cudaFree(table.get()); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Unwrapped' frees its memory{{.*}} [cutidy-owning-functor]
};
void device_pointers(Typed &typed, Unwrapped &unwrapped) {
  takes<<<1, 1>>>(typed);
  takes<<<1, 1>>>(unwrapped);
}
