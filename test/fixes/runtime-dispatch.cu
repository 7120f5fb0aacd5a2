// RUN: %expect_fix
#include <functional>
#include <thrust/device_vector.h>
#include <thrust/iterator/transform_iterator.h>

#include "expect.h"

using Ints = thrust::device_vector<int>;

struct Scale {
  const int factor;
  Scale(int factor) : factor(factor) {}
  __host__ __device__ int operator()(int x) const { return x * factor; }
};

struct Shift {
  int first = 1, second = 0;
  __host__ __device__ int operator()(int x) const { return x + first + second; }
};

int after_a_switch(int mode) {
  Ints values{5};
  switch (mode) {
  case 0: {
    const Scale step(3); // This comment stays.
    break;
  }
  case 1: {
    Shift step{10, 20};
    break;
  }
  default: {
    Shift step;
  }
  }
  thrust::transform(values.begin(), values.end(), values.begin(), step);
  return values[0];
}

template <class F> __global__ void apply(F function, int *value) { *value = function(*value); }

int after_an_if(bool scales) {
  Ints values{5};
  if (scales)
    auto step = Scale(2);
  else
    Shift step = {0, 4};
  apply<<<1, 1>>>(step, values.data().get());
  return values[0];
}

__host__ __device__ int twice(int x) { return 2 * x; }
__host__ __device__ int negated(int x) { return -x; }
__device__ int squared(int x) { return x * x; }

struct Calls {
  int (*function)(int);
  __host__ __device__ int operator()(int x) const { return function(x); }
};

int main(int count, char **) {
  EXPECT(after_a_switch(0) == 15 && after_a_switch(1) == 35 && after_a_switch(2) == 6);
  EXPECT(after_an_if(true) == 10 && after_an_if(false) == 9);

  Ints values{3};
  thrust::transform(values.begin(), values.end(), values.begin(), squared);
  int (*picked)(int) = count > 9 ? twice : negated;
  thrust::transform(values.begin(), values.end(), values.begin(), picked);
  thrust::transform(values.begin(), values.end(), values.begin(), Calls{count > 9 ? negated : twice});
  apply<<<1, 1>>>(&negated, values.data().get());
  EXPECT(values[0] == 18);
  const auto doubled = thrust::make_transform_iterator(values.begin(), twice);
  EXPECT(thrust::reduce(doubled, doubled + 1) == 36);

  std::function<int(int)> convert = Scale(2);
  if (count < 9)
    convert = Shift{1, 1};
  thrust::transform(values.begin(), values.end(), values.begin(), convert);
  EXPECT(values[0] == 20);
  return failures;
}
