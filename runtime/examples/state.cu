#include <cutidy/ordered.h>
#include <thrust/device_vector.h>

struct weighted_total {
  int weight = 1;
  int total = 0;
  __device__ int operator()(int x) { return total += x * weight++; }

  __host__ __device__ void discard(std::size_t calls) {
    weight += static_cast<int>(calls);
  }
  __host__ __device__ auto running() { return cutidy::sum_of(total); }
};

int main() {
  thrust::device_vector<int> values{5, 5, 5};
  weighted_total functor;
  cutidy::ordered::transform(values.begin(), values.end(), values.begin(),
                             std::ref(functor));
  return values[1] == 15 && functor.total == 30 ? 0 : 1;
}
