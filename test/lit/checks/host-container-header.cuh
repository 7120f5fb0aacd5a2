// In a header alone, a device-annotated method is evidence enough.
// RUN: exits 1 same-with-cache %s 2>&1 | %only_checked %s
#pragma once

#include <thrust/device_vector.h>
#include <vector>

struct Plain {
  thrust::device_vector<int> table;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'table' of 'Plain'{{.*}} [cutidy-host-container]
  __host__ __device__ int operator()(int i) const { return table[i]; }
};
inline Plain make_plain() { return Plain{}; }

template <class T> using Table = std::vector<T>;
template <class T> struct Generic {
  Table<T> table;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'table' of 'Generic'{{.*}} [cutidy-host-container]
  __host__ __device__ T operator()(int i) const { return table[i]; }
};

struct HostMethodsOnly {
  std::vector<int> table;
  int *raw;
  __host__ __device__ HostMethodsOnly() : table(4) {}
  int size() const { return table.size(); }
  __device__ int operator()(int i) const { return raw[i]; }
};

struct SeenOnHost {
  std::vector<int> table;
  __host__ __device__ int size() const { return table.size(); }
};
inline int size_of(const SeenOnHost &object) { return object.size(); }
