// RUN: %expect_findings
// RUN: exits 2 cutidy %s -- -DBROKEN 2>&1 | FileCheck %s --check-prefix=BROKEN

__host__ __device__ void sides(int n) {
#if __CUDA_ARCH__ >= 700
  int on_device[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound of 'on_device'{{.*}} [cutidy-device-vla]
#else
  int on_host[n];
#endif
}

struct Next {
  int n;
  __device__ int operator()() { return n++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Next' changes{{.*}} [cutidy-mutated-state]
};
struct CountsOnHost {
  int calls;
  __host__ __device__ int operator()() {
#ifndef __CUDA_ARCH__
    calls++;
#endif
    return 0;
  }
};
__global__ void fill(int *out, Next f, CountsOnHost g) { *out = f() + g(); }

#ifndef __CUDA_ARCH__
void launch(int *out) { fill<<<1, 32>>>(out, Next{}, CountsOnHost{}); }
#ifdef BROKEN
int broken = ;
// BROKEN: :[[@LINE-1]]:{{.*}} error: expected expression
#endif
#endif
