// Each side has its own definition, and the host's says nothing of the device.
// RUN: %expect_clean
#ifdef __CUDA_ARCH__
__device__ inline int lowest_bit(int x) { return __ffs(x); }
#else
int from_a_library(int);
inline int lowest_bit(int x) { return from_a_library(x); }
#endif
__global__ void find(int *x) { *x = lowest_bit(*x); }
void launch(int *x) { find<<<1, 1>>>(x); }
