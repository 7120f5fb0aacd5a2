// Device code in which nvcc asks for less than the standard does.
// RUN: exits 1 same-with-cache %s -- -std=c++17 2>&1 | %only_checked %s
// RUN: %if nvcc %{ nvcc -w -std=c++17 -arch=sm_90 -DVALID -c %s -o %t.o %}

#include <cuda_fp16.h>

struct Tile {
  static constexpr int width = 4;
  using value = int;
  template <class T> using same = T;
  template <int N> __device__ static int scaled(int x) { return N * x; }
  template <int N> __device__ int operator()(int x) const { return N + x; }
  __device__ static constexpr int rows() { return 2; }
};

template <class T, int N> __global__ void few_keywords(T tile, int *out) {
  typename T::same<int> first = T::value(1);
  *out = T::scaled<2>(first) + tile.scaled<N>(1) + tile.operator()<N>(2);
}
void launch(int *out) { few_keywords<Tile, 3><<<{2, 2}, {8, 4}>>>(Tile(), out); }

template <class T> struct Base { __device__ T twice(T x) { return 2 * x; } };
template <class T> struct Derived : Base<T> { __device__ T run(T x) { return twice(x); } };
__global__ void inherits(int *out) { *out = Derived<int>().run(1); }

template <int N> __device__ int constant() { return N; }
__device__ int through_reference(const Tile &tile) {
  __shared__ int shared[tile.width];
  int local[tile.width];
  constexpr int rows = tile.rows();
  return shared[0] + local[0] + constant<rows>();
}

template <int N> __device__ int as_in_c(void *bytes, int *cells, int n) {
  constexpr int largest = (1 << 31) - 1, mask = ~0 << 4;
  constexpr float infinite = 1.f / 0.f;
  int lane = largest & mask & (infinite > 0);
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  switch (n) {
  case 0: int skipped = 1; return skipped;
  case 1: return *static_cast<int *>(bytes + 4);
  }
  for (int N = 0; N < 1; ++N) lane += [n](int n) { return n; }(N);
  lane += reinterpret_cast<unsigned>(cells + 1) + int(cells);
  return cells > 0 ? (unsigned)cells & 15 : lane;
}
__global__ void uses_c(int *out) { *out = as_in_c<1>(out, out, 2); }

template <class T> struct Unrolled {
  template <int Step, int Unused = 0> struct Loop;
  template <int Step, int Unused> struct Loop { static constexpr int value = Step; };
  __device__ static int run() { return Loop<1>::value; }
};
__global__ void unrolls(int *out) { *out = Unrolled<int>::run(); }

template <int N> __device__ int never_instantiated(int vote) {
#if __CUDA_ARCH__ >= 200
  return __ballot_sync(vote);
#else
  return 0;
#endif
}

template <class To, class From> struct Converter {
  template <int Count> __device__ static void convert(To *, const From *) {}
};
template <class To, class From, int Count> __device__ void convert_all(To *to, const From *from) {
  Converter<To, From>::convert<Count>(
      to, const_cast<From *>(from));
}
template <class T> __device__ void zero(T *pairs) { pairs[1] = {}; }
__global__ void uses_halves(half2 *pairs, float *out) {
  convert_all<float, half2, 2>(out, pairs);
  half2 sum;
  sum = {};
  zero(pairs);
  zero(out);
  pairs[0] = sum;
}

#ifndef VALID
// What is inserted for Clang moves no finding.
template <class T> __device__ int faulty(T tile, int n) { int a[T::value(1) + tile.scaled<2>(n)], b[n]; return 0; }
// CHECK: :[[@LINE-1]]:63: warning: the array bound of 'a'
// CHECK: :[[@LINE-2]]:99: warning: the array bound of 'b'
__global__ void uses_faulty(int n) { faulty(Tile(), n); }
#endif

extern "C"__global__ void macro_after_string(const char **out) { *out = "in "__FILE__; }
