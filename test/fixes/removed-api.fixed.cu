// RUN: %expect_fix
#include <cub/device/device_reduce.cuh>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#ifndef CUDA13_MAX_OPERATOR
#define CUDA13_MAX_OPERATOR
#include <cuda_runtime_api.h>
#include <type_traits>
// Unlike cuda::maximum, it gives the first operand if either is a NaN.
struct MaxOperator {
  template <class A, class B>
  __host__ __device__ typename std::common_type<A, B>::type operator()(const A &a, const B &b) const {
    return b > a ? b : a;
  }
};
#endif
#include <cuda/std/functional>
#include <thrust/iterator/transform_iterator.h>

#include "expect.h"

struct IsOdd {
  __host__ __device__ bool operator()(int x) const { return x % 2; }
};

struct Named {};

class Halve : Named {
public:
  using argument_type = const int &;
  using result_type = float;
  Halve() : Named() {}
  __host__ __device__ result_type operator()(argument_type x) const { return x / 2.0f; }
};

template <class T>
struct Larger // This comment stays.
{
  using result_type = T;
  __host__ __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};

template <class Input, class Operation> int reduced(Input first, Operation operation) {
  thrust::device_vector<int> out(1);
  size_t bytes = 0;
  cub::DeviceReduce::Reduce(nullptr, bytes, first, out.begin(), 10, operation, 0);
  thrust::device_vector<char> memory(bytes);
  cub::DeviceReduce::Reduce(memory.data().get(), bytes, first, out.begin(), 10, operation, 0);
  return out[0];
}

int main() {
  const thrust::device_vector<int> values{0, 1, 2, 3, 5};
  EXPECT(thrust::count_if(values.begin(), values.end(), cuda::std::not_fn(IsOdd())) == 2);
  thrust::device_vector<int> copy(5);
  thrust::transform(values.begin(), values.end(), copy.begin(), cuda::std::identity());
  EXPECT(copy == values);
  const Larger<int>::result_type largest = thrust::reduce(values.begin(), values.end(), 0, Larger<int>());
  EXPECT(largest == 5);

  const thrust::counting_iterator<int> numbers(0);
  const thrust::transform_iterator<Halve, thrust::counting_iterator<int>, int, int> halves(numbers, Halve());
  EXPECT(reduced(halves + 0, cuda::std::plus<>()) == 20);
  EXPECT(reduced(numbers + 0, MaxOperator{}) == 9);
  return failures;
}
