// Maps each code to its price plus a fee, through a table that the functor keeps.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

struct PriceOf : public thrust::unary_function<int, float> {
  int entries;
  thrust::device_vector<int> table;

  explicit PriceOf(thrust::device_vector<int> const &prices)
      : entries(prices.size()), table(prices) {}

  __host__ __device__ float operator()(int code) {
    return code < entries ? table[code] + 0.5f : 0.0f;
  }
};

int main() {
  const int n = 100000;
  thrust::device_vector<int> prices(n), codes(n);
  thrust::sequence(prices.begin(), prices.end(), 10);
  thrust::sequence(codes.begin(), codes.end());
  thrust::device_vector<float> total(n);
  thrust::transform(codes.begin(), codes.end(), total.begin(), PriceOf(prices));

  thrust::host_vector<float> got = total;
  for (int i = 0; i < n; ++i)
    if (got[i] != i + 10.5f)
      return 1;
  return 0;
}
