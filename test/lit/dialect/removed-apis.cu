// Code for CUDA 12 is analysed under CUDA 13 too.
// RUN: exits 1 same-with-cache --checks=-cutidy-removed-api %s -- --extended-lambda 2>&1 | %only_checked %s

#include <cub/device/device_reduce.cuh>
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <thrust/async/reduce.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/optional.h>

struct Odd : thrust::unary_function<int, bool> {
  mutable int calls;
  __host__ __device__ result_type operator()(argument_type x) const { return (x + calls++) % 2; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Odd' changes{{.*}} [cutidy-mutated-state]
};
struct Offset {
  mutable int n;
  __host__ __device__ int operator()(int x) const { return x + n++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Offset' changes{{.*}}{{.*}} [cutidy-mutated-state]
  // CHECK: note: passed to 'cub::DeviceReduce::Reduce'
};

int run(thrust::device_vector<int> &v, int *out, size_t bytes) {
  cub::CountingInputIterator<int> first(0);
  cub::TransformInputIterator<int, Offset, decltype(first)> shifted(first, Offset{});
  cub::DeviceReduce::Reduce(nullptr, bytes, shifted, out, 4, cub::Max{}, CUB_MIN(0, 1));
  thrust::optional<int> sum = thrust::async::reduce(v.begin(), v.end()).get();
  auto same = thrust::make_transform_iterator(v.begin(), thrust::identity<float>());
  cudaDeviceProp properties;
  cudaThreadSynchronize();
  return properties.clockRate + *same + thrust::count_if(v.begin(), v.end(), thrust::not1(Odd{}));
}
