// Code that nvcc accepts and stock Clang does not.
// RUN: exits 0 same-with-cache %s -- --extended-lambda -rdc=true -arch=sm_90 2>&1 | count 0
// RUN: %if nvcc %{ nvcc -w --extended-lambda -rdc=true -arch=sm_90 -ptx %s -o %t.ptx %}

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
#include <mma.h>

#if !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 12 || __CUDACC_VER_BUILD__ < 1 || !defined(__CUDACC_RDC__) || !defined(__CUDACC_EXTENDED_LAMBDA__)
#error "nvcc's macros are missing"
#endif
#ifdef __CUDA_ARCH__
#define UNROLL #pragma unroll
#else
#define UNROLL
#endif

__managed__ int counter;
int on_host() { return max(1, min(counter, 256)); }
__host__ __device__ int calls_host() { return on_host(); }

struct Scale {
  __host__ __device__ float operator()(float x) const;
  __device__ int device_only() const { return 1; }
};
float Scale::operator()(float x) const { return x; }
int result_size() { return sizeof(decltype(Scale{}.device_only())); }

template <class T> struct Box;
template <class T> int operator<<(int, const Box<T> &);
template <class T> struct Box { friend int operator<< <T>(int, const Box &); };

__global__ void child(int *out) { *out = 1; }
__global__ void __launch_bounds__(128, 2) parent(int *out, const __grid_constant__ int n, cudaTextureObject_t texture) {
  auto thread = threadIdx;
  int2 narrowed = {thread.x, threadIdx.y};
  __shared__ alignas(16) float aligned[4];
  extern __shared__ __align__(16) char bytes[];
  auto not_captured = [](int i) { aligned[i] = 0; };
#pragma unroll
  int total = __ldca(out);
  UNROLL
  for (int i = 0; i < 4; ++i) __stcs(out + i, total + tex2D<int>(texture, 0, 0));
  _Pragma("unroll") total += __match_any_sync(~0u, total) + __reduce_add_sync(~0u, total);
  asm volatile("mov.f32 %0, %1;" : "=f"(aligned[0]) : "f"(std::sqrt(2.f)));
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> tile;
  nvcuda::wmma::fill_fragment(tile, 0.f);
  auto warp = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
  total = cooperative_groups::reduce(warp, total, cooperative_groups::plus<int>());
  __builtin_assume(__isGlobal(out));
#if __CUDACC_VER_MAJOR__ > 12 || __CUDACC_VER_MINOR__ >= 8
  total += __nv_atomic_fetch_add(out, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
#endif
  __syncthreads();
  child<<<1, 32>>>(out);
}

template <class F> __global__ void each(F f) { f(); }
void launch(int *out, int blocks) {
  dim3 grid{blocks, 1, 1};
  child << <grid, 32 >> > (out);
  child << <(blocks >> 1),
             32 >> >(out);
  auto body = [=] __device__ { *out = 1; };
  static_assert(__nv_is_extended_device_lambda_closure_type(decltype(body)), "");
  each<<<1, 1>>>(body);
}

template <class T> struct Slot {
  static constexpr bool is_wide = sizeof(T) > 4;
  T value;
  __device__ int words() const {
    if constexpr (this->is_wide) return value.count;
    else return 1;
  }
};
__global__ void static_through_this(Slot<int> slot, int *out) {
  asm volatile("st.global.u32 [%1], %0;" :: "r"(slot.words()) "l"(out) : "memory");
}

template <class... Steps> struct Policy {};
using EndsInComma = Policy<Slot<int>, Policy<Slot<char>, >,
                           >;
EndsInComma policy;
