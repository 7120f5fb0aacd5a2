// RUN: %expect_fix
#include <cub/device/device_reduce.cuh>
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/functional.h>

#include "expect.h"

struct IsOdd : public thrust::unary_function<int, bool> {
  __host__ __device__ bool operator()(int x) const { return x % 2; }
};

struct Named {};

class Halve : public thrust::unary_function<const int &, float>, Named {
public:
  Halve() : thrust::unary_function<const int &, float>(), Named() {}
  __host__ __device__ result_type operator()(argument_type x) const { return x / 2.0f; }
};

template <class T>
struct Larger
    : thrust::binary_function<T, T, T> // This comment stays.
{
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
  EXPECT(thrust::count_if(values.begin(), values.end(), thrust::not1(IsOdd())) == 2);
  thrust::device_vector<int> copy(5);
  thrust::transform(values.begin(), values.end(), copy.begin(), thrust::identity<int>());
  EXPECT(copy == values);
  const Larger<int>::result_type largest = thrust::reduce(values.begin(), values.end(), 0, Larger<int>());
  EXPECT(largest == 5);

  const cub::CountingInputIterator<int> numbers(0);
  const cub::TransformInputIterator<int, Halve, cub::CountingInputIterator<int>> halves(numbers, Halve());
  EXPECT(reduced(halves + 0, cub::Sum()) == 20);
  EXPECT(reduced(numbers + 0, cub::Max{}) == 9);
  return failures;
}
