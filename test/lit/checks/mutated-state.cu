// RUN: %expect_findings

#include <cub/device/device_for.cuh>
#include <cuda/std/array>
#include <curand_kernel.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/generate.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/random.h>
#include <thrust/zip_function.h>

using Ints = thrust::device_vector<int>;
template <class F> void apply(Ints &v, F f) { thrust::transform(v.begin(), v.end(), v.begin(), f); }
template <class F> void twice(Ints &v, const F &f) { apply(v, f); }

struct Counter {
  int count, calls;
  __host__ __device__ int operator()(int) {
    ++calls;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Counter' changes its member 'calls', but each GPU thread{{.*}} [cutidy-mutated-state]
    // CHECK: note: it also changes its member 'count' here
    // CHECK: note: passed to 'thrust::transform' here, which runs on the device
    // CHECK: note: handed on through 'apply' from here
    // CHECK: note: handed on through 'twice' from here
    return count++;
  }
};
void through_wrappers(Ints &v) { twice(v, Counter{}); }

template <class T> struct Total {
  T sum;
  __device__ T operator()(T x) { return sum += x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Total' changes its member 'sum'{{.*}} [cutidy-mutated-state]
};
void two_instantiations(Ints &v) { apply(v, Total<int>{}), apply(v, Total<long>{}); }

template <class State> struct Generic {
  State state;
  template <class T> __device__ T operator()(T x) {
    state.last.value = state.last.value + x;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Generic' changes its member 'state'{{.*}} [cutidy-mutated-state]
    return x;
  }
};
struct Nest { struct { int value; } last; };
void template_operator(Ints &v) { apply(v, Generic<Nest>{}); }

template <class T> __device__ void bump(T &x) { ++x; }
__device__ void bump_through(int *p) { *p += 1; }
struct ByReference {
  int n;
  __device__ int operator()(int) { bump(n); return n; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ByReference' changes its member 'n'{{.*}} [cutidy-mutated-state]
  // CHECK: note: the change is made here
};
struct ByPointer {
  int n;
  __device__ int operator()(int) { bump_through(&n); return n; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ByPointer' changes its member 'n'{{.*}} [cutidy-mutated-state]
};
struct ByAlias {
  int window[3];
  __device__ int operator()(int x) {
    int *slot = window;
    int &first = slot[0];
    const int oldest = window[1];
    slot[1] = first;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ByAlias' changes its member 'window'{{.*}} [cutidy-mutated-state]
    first = x;
    return oldest;
  }
};
struct ByAccessor {
  int bins[4];
  __device__ int &bin(int i) { return bins[i]; }
  __device__ int operator()(int x) { return ++bin(x % 4); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ByAccessor' changes its member 'bins'{{.*}} [cutidy-mutated-state]
};
struct ByConstCast {
  int n;
  __device__ int operator()(int) const { return const_cast<ByConstCast *>(this)->n--; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ByConstCast' changes{{.*}} [cutidy-mutated-state]
};
struct ByLocalLambda {
  int n;
  __device__ int operator()(int x) {
    auto add = [&](int k) { n += k; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ByLocalLambda' changes its member 'n'{{.*}} [cutidy-mutated-state]
    add(x);
    return n;
  }
};
struct ByRangeFor {
  float weights[4];
  __device__ int operator()(int x) {
    for (float &w : weights) w *= 0.5f;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ByRangeFor' changes its member 'weights'{{.*}} [cutidy-mutated-state]
    return x * weights[0];
  }
};
struct ByAtomic {
  int hits;
  __device__ int operator()(int) { return atomicAdd(&hits, 1); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ByAtomic' changes its member 'hits'{{.*}} [cutidy-mutated-state]
};
void indirectly(Ints &v) {
  apply(v, ByReference{}), apply(v, ByPointer{}), apply(v, ByAlias{}), apply(v, ByAccessor{});
  apply(v, ByConstCast{}), apply(v, ByLocalLambda{}), apply(v, ByRangeFor{}), apply(v, ByAtomic{});
}

struct LastValid {
  int last;
  __device__ int operator()(int x) {
    if (x >= 0) last = x;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'LastValid' changes its member 'last'{{.*}} [cutidy-mutated-state]
    return last;
  }
};
struct Flag {
  bool found;
  __device__ int operator()(int x) {
    if (x < 0) found = true;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Flag' changes its member 'found'{{.*}}from a reduction{{.*}} [cutidy-mutated-state]
    return x;
  }
};
struct Cursor {
  int *out;
  __device__ int operator()(int x) { return *out++ = x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Cursor' changes its member 'out'{{.*}} [cutidy-mutated-state]
};
struct ScratchReadByHost {
  int latest;
  __device__ int operator()(int x) {
    latest = 2 * x;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ScratchReadByHost' changes{{.*}} [cutidy-mutated-state]
    // CHECK: note: the host reads its own, unchanged copy here
    return latest;
  }
  int result() const { return latest; }
};
int by_flow(Ints &v) {
  apply(v, LastValid{}), apply(v, Flag{}), apply(v, Cursor{});
  ScratchReadByHost f{};
  apply(v, f);
  return f.result();
}

struct Noise {
  thrust::default_random_engine engine;
  thrust::normal_distribution<float> normal;
  __device__ int operator()(int) { return normal(engine); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Noise' changes its member 'engine'{{.*}}local copy of the engine{{.*}} [cutidy-mutated-state]
};
struct Skips {
  thrust::minstd_rand engine;
  template <class T> __device__ T operator()(T i) {
    engine.discard(i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Skips' changes its member 'engine'{{.*}} [cutidy-mutated-state]
    return engine();
  }
};
struct Curand {
  curandState state;
  __device__ int operator()(int) { return curand_uniform(&state) * 6; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Curand' changes its member 'state'{{.*}} [cutidy-mutated-state]
};
struct InArray {
  cuda::std::array<int, 4> bins;
  __device__ int operator()(int x) { return bins[x % 4]++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'InArray' changes its member 'bins'{{.*}} [cutidy-mutated-state]
};
struct InTuple {
  thrust::tuple<int, float> sums;
  __device__ int operator()(int x) { return thrust::get<0>(sums) += x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'InTuple' changes its member 'sums'{{.*}} [cutidy-mutated-state]
};
struct Rotates {
  thrust::complex<float> phase, step;
  __device__ int operator()(int) { phase *= step; return phase.real(); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Rotates' changes its member 'phase'{{.*}} [cutidy-mutated-state]
};
struct Iterates {
  Ints::iterator next;
  __device__ int operator()(int) { return *next++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Iterates' changes its member 'next'{{.*}} [cutidy-mutated-state]
};
void library_state(Ints &v) {
  apply(v, Noise{}), apply(v, Skips{}), apply(v, Curand{}), apply(v, InArray{});
  apply(v, InTuple{}), apply(v, Rotates{}), apply(v, Iterates{});
  thrust::generate(v.begin(), v.end(), thrust::minstd_rand());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this engine changes its own state{{.*}} [cutidy-mutated-state]
}

struct Base {
  int id;
  __device__ int operator()(int) { return id++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Derived' changes its member 'id'{{.*}} [cutidy-mutated-state]
};
struct Derived : Base {};
struct Lcg {
  unsigned seed;
  __device__ unsigned next() { return seed = seed * 1664525u + 1013904223u; }
};
struct Composed {
  Lcg random;
  __device__ int operator()(int) { return random.next(); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Composed' changes its member 'random'{{.*}} [cutidy-mutated-state]
  // CHECK: note: the change is made here
};
struct Wrapped {
  mutable int n;
  __host__ __device__ int operator()(int) const { return n++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Wrapped' changes{{.*}}{{.*}} [cutidy-mutated-state]
  // CHECK: note: passed to 'thrust::reduce'
};
struct Zipped {
  mutable int n;
  __device__ void operator()(int &a, int b) const { a = b + n++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Zipped' changes{{.*}} [cutidy-mutated-state]
};
struct InCub {
  int n;
  __device__ void operator()(int &x) { x = n++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'InCub' changes{{.*}}{{.*}} [cutidy-mutated-state]
  // CHECK: note: passed to 'cub::DeviceFor::ForEachN'
};
struct Anywhere {
  int n;
  __device__ void operator()(int) { n++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Anywhere' changes{{.*}} [cutidy-mutated-state]
};
struct OnStream {
  int n;
  __device__ void operator()(int &x) { x = n++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'OnStream' changes{{.*}} [cutidy-mutated-state]
};
void routes(Ints &v, int *raw, cudaStream_t stream) {
  apply(v, Derived{}), apply(v, Composed{});
  auto it = thrust::make_transform_iterator(v.begin(), Wrapped{});
  thrust::reduce(it, it + 4);
  auto zip = thrust::make_zip_iterator(v.begin(), v.begin());
  thrust::for_each(zip, zip + 4, thrust::make_zip_function(Zipped{}));
  cub::DeviceFor::ForEachN(raw, 4, InCub{});
  thrust::for_each_n(thrust::counting_iterator<int>(0), 4, Anywhere{});
  thrust::for_each(thrust::cuda::par.on(stream), raw, raw + 4, OnStream{});
}

void lambdas(Ints &v, int start) {
  apply(v, [=] __device__(int) mutable { return start++; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda changes its copy of 'start'{{.*}} [cutidy-mutated-state]
  apply(v, [sum = 0] __device__(auto x) mutable { return sum += x; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda changes its copy of 'sum'{{.*}} [cutidy-mutated-state]
  Lcg random{1};
  apply(v, [=] __device__(int) mutable { return random.next(); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda changes its copy of 'random'{{.*}} [cutidy-mutated-state]
}

template <class F> __global__ void once(int *out, F f) { out[threadIdx.x] = f(out[threadIdx.x]); }
template <class F> __device__ int call_copy(F f, int x) { return f(x); }
template <class F> __global__ void via_helper(int *out, F f) { *out = call_copy(f, *out); }
template <class F> __global__ void strided(int *out, F f) {
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) f(out[i]);
}
struct NeverUsed {
  int next;
  __device__ int operator()(int) { return next++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'NeverUsed' changes{{.*}}{{.*}} [cutidy-mutated-state]
  // CHECK: note: passed to the kernel 'once'
};
struct LostInHelper {
  int next;
  __device__ int operator()(int) { return next++; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'LostInHelper' changes{{.*}} [cutidy-mutated-state]
};
struct Peak {
  int peak;
  __device__ void operator()(int x) { if (x > peak) peak = x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Peak' changes{{.*}}{{.*}} [cutidy-mutated-state]
  // CHECK: note: the host reads
};
struct OnlyAdds {
  int sum;
  __device__ void operator()(int x) { sum += x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'OnlyAdds' changes{{.*}} [cutidy-mutated-state]
};
int kernels(int *out) {
  once<<<1, 32>>>(out, NeverUsed{});
  via_helper<<<1, 32>>>(out, LostInHelper{});
  OnlyAdds adds{};
  void *arguments[] = {&out, &adds};
  cudaLaunchKernel((void *)strided<OnlyAdds>, 1, 32, arguments, 0, 0);
  Peak peak{};
  strided<<<1, 32>>>(out, peak);
  return peak.peak;
}

struct Indices {
  int first, last, step;
  struct Cursor {
    int at, step;
    __device__ int operator*() const { return at; }
    __device__ void operator++() { at += step; }
    __device__ bool operator!=(const Cursor &end) const { return at < end.at; }
  };
  __device__ Cursor begin() const { return {first, step}; }
  __device__ Cursor end() const { return {last, step}; }
};
__device__ Indices indices(int n) { return {int(threadIdx.x), n, int(gridDim.x * blockDim.x)}; }
template <class F> __global__ void each_index(int n, F f) { for (int i : indices(n)) f(i); }
template <class F> __global__ void each_element(int *out, int n, F f) {
  const int step = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step) out[i] = f(out[i]);
}
void own_parallel_loops(int *out, int gain) {
  each_index<<<2, 32>>>(1000, [=] __device__(int i) mutable { out[i] = gain *= 2; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} its copy of 'gain'{{.*}} [cutidy-mutated-state]
  each_element<<<2, 32>>>(out, 1000, [=] __device__(int x) mutable { return x + gain++; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} its copy of 'gain'{{.*}} [cutidy-mutated-state]
}

struct InGenericLambda {
  int seen;
  template <class T> __device__ T operator()(T x) {
    [&] { seen += x; }();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'InGenericLambda' changes its member 'seen'{{.*}} [cutidy-mutated-state]
    return seen;
  }
};
void in_generic_lambda(Ints &v) { thrust::transform(v.begin(), v.end(), v.begin(), InGenericLambda{}); }
