// RUN: %expect_clean

#include <memory>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

using Ints = thrust::device_vector<int>;

template <int> __global__ void reads(const int *p, int *out) { *out = *p; }
__global__ void compares(const int *p, int *out) { *out = p != nullptr; }
__global__ void by_reference(const int &value, int *out) { *out = value; }
__managed__ int managed;

struct Matrix {
  int *cells;
  __host__ __device__ void operator()(int &x) const { x = cells[0]; }
};

void run(Ints &v, int *out, const int *unknown) {
  int local = 0, *pinned, *swapped = new int;
  cudaMallocHost(&pinned, 4);
  reads<0><<<1, 1>>>(pinned, out);
  reads<1><<<1, 1>>>(&managed, out);
  reads<2><<<1, 1>>>(unknown, out);
  cudaMalloc(&swapped, 4);
  reads<3><<<1, 1>>>(swapped, out);
  std::vector<int *> raw(2);
  std::vector<thrust::device_ptr<int>> wrapped(2);
  std::vector<std::unique_ptr<int>> owned(2);
  std::vector<size_t> addresses(2);
  reads<4><<<1, 1>>>(raw[0] + 1, out);
  reads<5><<<1, 1>>>(wrapped[0].get(), out);
  reads<6><<<1, 1>>>(owned[0].get(), out);
  reads<7><<<1, 1>>>(reinterpret_cast<int *>(addresses[0]), out);
  compares<<<1, 1>>>(&local, out);
  by_reference<<<1, 1>>>(*pinned, out);

  const Matrix on_host{&local};
  Matrix on_device = on_host;
  on_device.cells = v.data().get();
  thrust::for_each(v.begin(), v.end(), on_device);
  const int &alias = local;
  thrust::for_each(v.begin(), v.end(), [=] __device__(int &x) { x = alias; });
}

template <bool Reads> __global__ void may_read(const int *from, int *out) {
  if constexpr (Reads) *out = *from;
}
__global__ void replaces(const int *from, const int *other, int *out) {
  from = other;
  *out = *from;
}
void placeholders(int *out) {
  int unused = 0;
  may_read<true><<<1, 1>>>(out, out);
  may_read<false><<<1, 1>>>(&unused, out);
  replaces<<<1, 1>>>(&unused, out, out);
}

__global__ void reads_member(const int *member, int *out) { *out = *member; }
struct Anywhere {
  int width;
  const int &borrowed;
  void on_managed(int *out) const { reads_member<<<1, 1>>>(&width, out); }
  void not_called_here(int *out) const { reads_member<<<1, 1>>>(&width, out); }
  void through_reference(int *out) const { reads_member<<<1, 1>>>(&borrowed, out); }
};
void members(int *out) {
  Anywhere *managed;
  cudaMallocManaged(&managed, sizeof(Anywhere));
  managed->on_managed(out);
  const Anywhere local{1, *out};
  local.through_reference(out);
}

__global__ void doubled(int *cell) { *cell *= 2; }
enum class Place { Host, Device };
bool is_on_device(const void *);
void by_flag(int *cell, bool on_gpu) {
  if (!on_gpu) {
    *cell *= 2;
    return;
  }
  doubled<<<1, 1>>>(cell);
}
void by_asking(int *cell) {
  if (is_on_device(cell)) doubled<<<1, 1>>>(cell);
}
struct Cell {
  int *value;
  Place place;
  void twice() {
    switch (place) {
    case Place::Host: *value *= 2; break;
    case Place::Device: doubled<<<1, 1>>>(value);
    }
  }
};
void either_memory() {
  int local = 1;
  by_flag(&local, false);
  by_asking(&local);
  Cell{&local, Place::Host}.twice();
}

__global__ void optional_output(int *result, bool wanted) {
  if (!wanted) return;
  *result = 1;
}
void unwanted() {
  int placeholder;
  optional_output<<<1, 1>>>(&placeholder, false);
}

// Each of these has host objects here, and device objects from somewhere else.
struct Returned { int *cells; __device__ void operator()(int &x) const { x = *cells; } };
struct Received { int *cells; __device__ void operator()(int &x) const { x = *cells; } };
struct Overwritten { int *cells; __device__ void operator()(int &x) const { x = *cells; } };
struct Uploaded {
  int *cells;
  void upload();
  __device__ void operator()(int &x) const { x = *cells; }
};
Returned upload(const Returned &);
void elsewhere(thrust::device_vector<int> &v, const Received &received, const void *bytes) {
  thrust::for_each(v.begin(), v.end(), upload(Returned{new int}));
  const Received on_host{new int};
  thrust::for_each(v.begin(), v.end(), received);
  Overwritten overwritten{new int};
  cudaMemcpy(&overwritten, bytes, sizeof(overwritten), cudaMemcpyDeviceToHost);
  thrust::for_each(v.begin(), v.end(), overwritten);
  Uploaded uploaded{new int};
  uploaded.upload();
  thrust::for_each(v.begin(), v.end(), uploaded);
}
