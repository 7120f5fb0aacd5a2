// RUN: %expect_clean

#include <algorithm>
#include <array>
#include <cuda/std/array>
#include <string>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class F> void apply(Ints &v, F f) { thrust::transform(v.begin(), v.end(), v.begin(), f); }

struct StaysOnHost {
  std::vector<int> table;
  __host__ __device__ int operator()(int i) const { return table[i]; }
};
void on_host(thrust::host_vector<int> &h) {
  thrust::transform(h.begin(), h.end(), h.begin(), StaysOnHost{});
  std::transform(h.begin(), h.end(), h.begin(), StaysOnHost{});
}
template <class Table> __host__ __device__ int look_up(const Table &table) { return table[0]; }
int helper_on_host(std::vector<int> &s) { return look_up(s); }

struct TakesPointer {
  const int *table;
  Ints::const_iterator iterator;
  Ints::size_type size;
  __host__ __device__ TakesPointer(const Ints &from)
      : table(thrust::raw_pointer_cast(from.data())), iterator(from.begin()), size(from.size()) {}
  __device__ int operator()(int i) const { return look_up(table) + iterator[i] + sizeof(Ints); }
};
struct LogsOnHost {
  std::vector<int> *log;
  static std::vector<int> instances;
  __host__ __device__ int operator()(int i) const {
#ifndef __CUDA_ARCH__
    log->push_back(i);
#endif
    return log ? i : 0;
  }
};
namespace mine {
template <class T> struct vector { T items[4]; };
} // namespace mine
struct FixedSize {
  mine::vector<int> own;
  cuda::std::array<int, 4> array;
  __device__ int operator()(int i) const { return own.items[i] + array[i]; }
};
void on_device(Ints &v) { apply(v, TakesPointer(v)), apply(v, LogsOnHost{}), apply(v, FixedSize{}); }

struct Owner {
  Ints storage;
  void run(Ints &v) {
    const int *table = thrust::raw_pointer_cast(storage.data());
    apply(v, [=] __device__(int i) { return table[i]; });
    apply(v, [data = storage.data()] __device__(int i) { return int(data[i]); });
  }
};

// A launch copies only bytes, and this kernel leaves the containers alone.
struct Grid {
  std::string name;
  std::vector<float> host_cells;
  float *cells;
  __device__ float &at(int i) { return cells[i]; }
  float first() const { return host_cells[0]; }
};
__global__ void clear(Grid grid, Grid *managed) { grid.at(0) = managed->at(0); }
void launch(Grid &grid) { clear<<<1, 1>>>(grid, &grid); }
