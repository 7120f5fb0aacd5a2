// RUN: %expect_clean

#include <type_traits>

constexpr __host__ __device__ int padded(int n) { return n + 1; }
const double ratio = 2.5;
__constant__ const int in_constant = 4;
struct Shape {
  static constexpr int size = 4;
  enum { rank = 2 };
};

template <int N, class Size> __global__ void kernel(Size size, Shape shape, const Shape *pointer) {
  const int local = 4;
  const int scaled = ratio * 2;
  int a[N], b[local], c[padded(N)], d[scaled], e[in_constant], f[sizeof(size)];
  int g[shape.size], h[pointer->size], i[Shape::rank], j[size], k[Size::value];
  extern __shared__ int dynamic[];
}
void launch() { kernel<2><<<1, 1>>>(std::integral_constant<int, 2>{}, Shape{}, nullptr); }

int on_host(int n) {
  int plain[n], zeroed[n] = {0};
  auto lambda = [&] { int inner[n]; };
  return plain[0] + zeroed[0];
}
__host__ __device__ int guarded(int n) {
#ifdef __CUDA_ARCH__
  int buffer[64];
#else
  int buffer[n];
#endif
  return buffer[0];
}
template <bool OnHost> __host__ __device__ void discarded(int n) {
  if constexpr (OnHost) { int buffer[n]; }
}
__device__ void use() { discarded<false>(4); }
