// RUN: %expect_clean

#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <string>
#include <thrust/complex.h>

struct Empty { int x; __device__ Empty() {} __device__ ~Empty() {} };
struct Nested : Empty { Empty part[2]; __device__ Nested() : Empty() {} };
struct Later { int x; __device__ Later(); };
struct Defaulted { int x = 1; };
struct Constexpr { int x; constexpr __host__ __device__ Constexpr(int x = 1) : x(x) {} };
struct Stateless { __device__ virtual int get() { return 1; } };
template <class T> struct Generic { T x; __device__ Generic() {} };
union Storage { Defaulted object; int raw; __device__ Storage() {} };
struct Stages { cuda::barrier<cuda::thread_scope_block> ready[2]; int data[4]; };
__device__ int twice(int x) { return 2 * x; }
const float ratio = 2.f;

__device__ Empty a, b{}, c[2] = {};
__constant__ Nested d;
__device__ Later e;
__device__ Later::Later() {}
__device__ Defaulted f;
__constant__ Constexpr g[2] = {2, 3};
__managed__ Constexpr h;
__device__ Stateless i;
__constant__ float j[] = {ratio * 2, INFINITY, NAN};
__device__ int k, *l = &k, (*m)(int) = twice;
__constant__ dim3 n(1, 2, 3);
__constant__ cuda::std::complex<float> o[2];
__device__ cuda::atomic<int> p{0};
extern __device__ Defaulted q;
std::string on_host = "dynamic";

template <class T> __global__ void kernel() {
  __shared__ T plain[4];
  __shared__ Nested nested;
  __shared__ Generic<T> generic;
  __shared__ Storage storage;
  __shared__ thrust::complex<float> complex[2];
  __shared__ __half2 half[2];
  __shared__ __nv_bfloat16 brain[2];
  __shared__ curandState state;
  __shared__ cuda::std::array<int, 4> array;
  __shared__ cuda::atomic<int, cuda::thread_scope_block> atomic;
  __shared__ typename cub::BlockReduce<Defaulted, 32>::TempStorage temporary;
  __shared__ cooperative_groups::block_tile_memory<256> tiles;
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> pipeline;
  __shared__ Stages stages;
  extern __shared__ Defaulted dynamic[];
  static int counter = 3, *address = &counter;
  static const char *text = "constant";
  static Defaulted constant;
  static constexpr int table[] = {1, 2};
}
void launch() {
  static std::string name = on_host;
  kernel<int><<<1, 1>>>();
}
__host__ __device__ int guarded() {
#ifndef __CUDA_ARCH__
  static std::string name = on_host;
#endif
  return 0;
}
