// RUN: %expect_fix
#include <cmath>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

#include "expect.h"

using Ints = thrust::device_vector<int>;

__host__ __device__ static int root(int x);
__host__ __device__ static int root(int x) { return std::sqrt(static_cast<double>(x)); }

struct Rooted {
  __host__ __device__ int operator()(int x) const { return root(x); }
};

struct Heater {
  int step_ = 4;
  void warm(Ints &rooms) const {
    const auto step = step_;
    thrust::for_each(rooms.begin(), rooms.end(), [step] __device__(int &x) { x += step; });
  }
};

struct Rates {
  int base, each;
};

struct Fare {
  const Rates rates;
  __device__ int operator()(int x) const { return rates.base + x * rates.each; }
};

__global__ void add(int *value, const Rates rates) { *value += rates.base; }

struct Descending {
  __device__ bool operator()(int a, int b) const { return a > b; }
};

int main() {
  Ints values{9, 16};
  thrust::transform(values.begin(), values.end(), values.begin(), Rooted());
  Heater().warm(values);
  int offset = 1;
  thrust::for_each(values.begin(), values.end(), [=] __host__ __device__ (int &x) { x += offset; });
  EXPECT(values == Ints{8, 9});

  const Rates rates{100, 2};
  thrust::transform(values.begin(), values.end(), values.begin(), Fare{rates});
  add<<<1, 1>>>(values.data().get(), rates);
  EXPECT(values == Ints{216, 118});

  int *raw = values.data().get();
  thrust::sort(thrust::device, raw, raw + 2);
  EXPECT(values == Ints{118, 216});
  thrust::sort(values.begin(), values.end(), Descending());
  std::vector<int> on_host(2);
  thrust::copy(values.begin(), values.end(), on_host.begin());
  EXPECT(on_host[0] == 216);

  const thrust::device_vector<double> halves(3, 0.5);
  EXPECT(thrust::reduce(halves.begin(), halves.end(), 0.0) == 1.5);
  return failures;
}
