// RUN: %expect_clean

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

using Ints = thrust::device_vector<int>;

int on_host(int x) { return x; }
constexpr int size = 4;
const int limit = 9;
__constant__ int table[size];
constexpr int twice(int x) { return 2 * x; }

__host__ __device__ int guarded(int x) {
#ifdef __CUDA_ARCH__
  return x;
#else
  return on_host(x);
#endif
}

template <class F> __host__ __device__ int only_from_host(F function) { return function(1); }

struct Plain {
  int value;
  Plain() = default;
};

__global__ void kernel(int *x) {
  constexpr int folded = twice(size);
  const auto inner = [](int y) { return y; };
  static int calls;
  Plain plain;
  *x = guarded(inner(table[0])) + limit + folded + ++calls + sizeof(on_host(1)) + sizeof plain;
}

void run(std::vector<int> &v) {
  only_from_host([](int x) { return on_host(x); });
  thrust::sort(v.begin(), v.end(), [](int a, int b) { return a < b; });
}
