// A project that builds with Clang may overload on the execution space.
// RUN: exits 1 same-with-cache %s -- -x cuda --cuda-gpu-arch=sm_80 -DPAIR=1,2 2>&1 | %only_checked %s

__host__ int side() { return 0; }
__device__ int side() { return __nvvm_read_ptx_sreg_laneid(); }
int pair[2] = {PAIR};

__global__ void kernel(int n) {
  int a[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'a'{{.*}} [cutidy-device-vla]
  __shared__ int b = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 'b'{{.*}} [cutidy-dynamic-init]
}
void launch() { kernel<<<1, 1>>>(side()); }
