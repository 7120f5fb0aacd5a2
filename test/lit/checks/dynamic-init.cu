// RUN: %expect_findings

#include <cuda/std/complex>
#include <cuda_fp16.h>
#include <thrust/device_vector.h>

struct Zeroed { int x; __host__ __device__ Zeroed() : x(0) {} };
struct Defaulted { int x = 1; };
struct Constexpr { int x; constexpr __host__ __device__ Constexpr() : x(1) {} };
struct Parameters { int x; __device__ Parameters(int = 0) {} };
struct Destroys { int x; __device__ ~Destroys() { x = 0; } };
struct Virtual { int x; __device__ virtual int get(); };
struct Elsewhere { __device__ Elsewhere(); };
struct Holder { int id; Zeroed part[2]; };
struct Child : Defaulted {};
struct HoldsComplex { cuda::std::complex<float> z; };
struct HoldsDestroys { Destroys part; };
struct HalfSet { int x = 1, y; };
__host__ __device__ int compute();

__device__ Zeroed a;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'a' needs a constructor to run{{.*}}initialises member 'x' of 'Zeroed'{{.*}} [cutidy-dynamic-init]
// CHECK: note: the cause is here
__constant__ Holder b[4];
// CHECK: :[[@LINE-1]]:{{.*}} warning: __constant__ variable 'b'{{.*}}reached through member 'part' of 'Holder'{{.*}} [cutidy-dynamic-init]
__device__ __managed__ Parameters c;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __managed__ variable 'c'{{.*}}takes parameters{{.*}} [cutidy-dynamic-init]
__device__ Destroys d;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'd' needs a destructor{{.*}} [cutidy-dynamic-init]
__device__ HoldsDestroys e;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'e'{{.*}}member 'part' of 'HoldsDestroys'{{.*}} [cutidy-dynamic-init]
__device__ Virtual f;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'f'{{.*}}virtual function{{.*}} [cutidy-dynamic-init]
__device__ Elsewhere g;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'g'{{.*}}not defined in this file{{.*}} [cutidy-dynamic-init]
__device__ HalfSet h;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'h'{{.*}}default member initialiser{{.*}} [cutidy-dynamic-init]
__device__ int i = compute();
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'i' has an initialiser that is not a constant{{.*}} [cutidy-dynamic-init]
__device__ int j = i;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'j'{{.*}} [cutidy-dynamic-init]
__constant__ float k = fabsf(-2.f);
// CHECK: :[[@LINE-1]]:{{.*}} warning: __constant__ variable 'k'{{.*}} [cutidy-dynamic-init]
__constant__ float3 l = make_float3(1, 2, 3);
// CHECK: :[[@LINE-1]]:{{.*}} warning: __constant__ variable 'l'{{.*}} [cutidy-dynamic-init]
__device__ __half m = 1.0f;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'm'{{.*}} [cutidy-dynamic-init]
__device__ thrust::device_vector<int> n;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __device__ variable 'n'{{.*}} [cutidy-dynamic-init]
__shared__ Defaulted o;
// CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 'o'{{.*}} [cutidy-dynamic-init]

__global__ void kernel(int *out) {
  __shared__ int p = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 'p' has an initialiser{{.*}} [cutidy-dynamic-init]
  __shared__ float q[4] = {};
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 'q' has an initialiser{{.*}} [cutidy-dynamic-init]
  __shared__ float2 r{};
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 'r' has an initialiser{{.*}} [cutidy-dynamic-init]
  __shared__ Constexpr s;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 's' needs a constructor{{.*}} [cutidy-dynamic-init]
  static __shared__ Child t[2][2];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 't'{{.*}}base 'Defaulted' of 'Child'{{.*}} [cutidy-dynamic-init]
  __shared__ HoldsComplex u;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 'u'{{.*}}member 'z' of 'HoldsComplex'{{.*}} [cutidy-dynamic-init]
  __shared__ Destroys v;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 'v' needs a destructor{{.*}} [cutidy-dynamic-init]
  static int w = *out;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: static variable 'w' in device code{{.*}} [cutidy-dynamic-init]
  *out = n[0];
}
inline __host__ __device__ int both_sides() {
  static Zeroed x;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: static variable 'x' in device code{{.*}} [cutidy-dynamic-init]
  return x.x;
}
template <class T> __device__ void helper() {
  __shared__ T y[4];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable 'y'{{.*}}'Zeroed'{{.*}} [cutidy-dynamic-init]
  // CHECK: note: passed to 'thrust::for_each'
}
template <class T> struct Functor {
  __device__ void operator()(int) const { helper<int>(), helper<T>(); }
};
void run(thrust::device_vector<int> &values) {
  thrust::for_each(values.begin(), values.end(), Functor<Zeroed>{});
}
