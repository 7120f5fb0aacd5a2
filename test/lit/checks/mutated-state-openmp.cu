// With OpenMP as the device system, state is still shared between threads, but
// containers are at home.
// RUN: exits 1 same-with-cache %s -- -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP -Xcompiler -fopenmp 2>&1 | %only_checked %s

#include <thrust/device_vector.h>
#include <vector>

struct Next {
  std::vector<int> table;
  int n;
  __host__ __device__ void operator()(int &x) { x = table[n++]; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Next' changes its member 'n', but the threads that call it{{.*}} [cutidy-mutated-state]
  // CHECK: note: passed to 'thrust::for_each' here, which runs in parallel
};
void run(thrust::device_vector<int> &v) { thrust::for_each(v.begin(), v.end(), Next{}); }
