// RUN: %expect_findings

#include <thrust/device_vector.h>

__global__ void kernel(int n, int *out) {
  int plain[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'plain' is not a constant{{.*}}constexpr{{.*}} [cutidy-device-vla]
  // CHECK: note: this launches the kernel 'kernel'
  int inner[4][n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'inner'{{.*}} [cutidy-device-vla]
  int zeroed[n] = {0};
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'zeroed'{{.*}} [cutidy-device-vla]
  int size = 4;
  int from_variable[size];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'from_variable'{{.*}} [cutidy-device-vla]
  const int larger = max(2, 3);
  int from_call[larger];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'from_call'{{.*}} [cutidy-device-vla]
  const int sizes[] = {2, 3};
  int from_element[sizes[0]];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'from_element'{{.*}} [cutidy-device-vla]
  int per_lane[warpSize];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'per_lane'{{.*}} [cutidy-device-vla]
  __shared__ int tile[blockDim.x][4];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'tile'{{.*}}extern __shared__{{.*}} [cutidy-device-vla]
  extern __shared__ int dynamic[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'dynamic'{{.*}} [cutidy-device-vla]
  typedef int Row[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'Row'{{.*}} [cutidy-device-vla]
  Row reported_at_alias;
  int(*rows)[n] = nullptr;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'rows'{{.*}}plain pointer{{.*}} [cutidy-device-vla]
  auto lambda = [&] {
    int in_lambda[n];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'in_lambda'{{.*}} [cutidy-device-vla]
  };
  *out = tile[0][0] + zeroed[0];
}
void launch() { kernel<<<1, 1>>>(4, nullptr); }

#define SCRATCH(name, size) float name[size]
__device__ void from_macro(int n) {
  SCRATCH(scratch, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'scratch'{{.*}} [cutidy-device-vla]
}
inline __host__ __device__ void never_called(int n) {
  int unused[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'unused'{{.*}} [cutidy-device-vla]
}
template <class T> struct Functor {
  int width;
  __device__ T operator()(T x) const {
    T window[width + 1];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'window'{{.*}} [cutidy-device-vla]
    // CHECK: note: passed to 'thrust::transform'
    return window[0];
  }
};
template <class T> struct NeverInstantiated {
  const int width;
  __device__ void run() const {
    const int twice = 2 * width;
    T window[twice];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'window'{{.*}} [cutidy-device-vla]
  }
};
void run(thrust::device_vector<int> &v) {
  thrust::transform(v.begin(), v.end(), v.begin(), Functor<int>{4});
  thrust::transform(v.begin(), v.end(), v.begin(), Functor<long>{4});
  thrust::for_each(v.begin(), v.end(), [] __device__(auto n) {
    int generic[n];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'generic'{{.*}} [cutidy-device-vla]
  });
}
