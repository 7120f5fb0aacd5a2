// Gives every element a scratch array whose length is known only at run time.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>

struct Smooth {
  const int width;
  double *result;
  Smooth(int w, double *r) : width(w), result(r) {}

  __host__ __device__ void operator()(int id) {
    double window[width];
    double x = id % 97;
    for (int i = 0; i < width; ++i)
      window[i] = x = x / 2 + i;
    double sum = 0;
    for (int i = width - 1; i >= 0; --i)
      sum = sum / 2 + window[i];
    result[id] = sum;
  }
};

int main() {
  const int n = 1 << 20;
  thrust::device_vector<double> out(n);
  thrust::counting_iterator<int> first(0);
  for (int width : {4, 16, 64, 256}) {
    thrust::for_each(thrust::device, first, first + n,
                     Smooth(width, thrust::raw_pointer_cast(out.data())));
    double want[97];
    for (int id = 0; id < 97; ++id)
      Smooth(width, want)(id);
    thrust::host_vector<double> got = out;
    for (int id = 0; id < n; ++id)
      if (!(fabs(got[id] - want[id % 97]) < 1e-9))
        return 1;
  }
  return 0;
}
