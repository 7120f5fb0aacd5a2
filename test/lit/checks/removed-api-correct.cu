// RUN: %expect_clean

#include <cub/device/device_reduce.cuh>
#include <cuda/std/functional>
#include <functional>
#include <thrust/functional.h>
#include <thrust/random.h>

namespace compat {
template <class A, class R> struct unary_function {
  using result_type = R;
};
struct Sum {};
} // namespace compat

struct Own : compat::unary_function<int, int> {
  result_type operator()(int) const;
};
compat::Sum own_sum;
cuda::std::identity current;
thrust::maximum<> still_there;
thrust::minstd_rand::result_type of_an_engine;

void function_of_the_same_name(size_t bytes, int *in, int *out) {
  cub::DeviceReduce::Sum(nullptr, bytes, in, out, 1);
}

// These braces make a location under CUDA 13.
void prefetch_with_braces(int *data) { cudaMemPrefetchAsync(data, 4096, {}, 0); }
