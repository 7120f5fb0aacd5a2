// A repair must not cost the code around it, nor move it.
// RUN: %expect_findings

#define UNROLL #pragma unroll
struct Next {
  int n;
  __device__ int operator()() { return n++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Next' changes{{.*}} [cutidy-mutated-state]
};
template <class F> __global__ void fill(int *out, F f) { *out = f(); }
void launch(int *out) { fill << <1, 32 >> > (out, Next{}); }
// CHECK: :[[@LINE-1]]:51: note: passed to the kernel 'fill'
// CHECK-NEXT: fill << <1, 32 >> > (out

__device__ void loop(int n) {
  UNROLL
  for (int i = 0; i < 4; ++i) { int a[n]; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'a'{{.*}} [cutidy-device-vla]
}
