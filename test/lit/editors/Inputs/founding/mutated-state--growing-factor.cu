// Multiplies element i by 2 + i, so that 0 1 2 3 becomes 0 3 8 15.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

struct Ramp {
  unsigned factor;
  __host__ __device__ Ramp(unsigned start) : factor(start) {}

  __host__ __device__ unsigned operator()(unsigned x) {
    unsigned scaled = x * factor;
    factor++;
    return scaled;
  }
};

int main() {
  const unsigned n = 1 << 20;
  thrust::device_vector<unsigned> in(n), out(n);
  thrust::sequence(in.begin(), in.end());
  thrust::transform(in.begin(), in.end(), out.begin(), Ramp(2));

  thrust::host_vector<unsigned> got = out;
  for (unsigned i = 0; i < n; ++i)
    if (got[i] != i * (i + 2))
      return 1;
  return 0;
}
