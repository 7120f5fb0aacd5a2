// RUN: %expect_clean

#include <algorithm>
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/span>
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/random.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

using Ints = thrust::device_vector<int>;
template <class F> void apply(Ints &v, F f) { thrust::transform(v.begin(), v.end(), v.begin(), f); }

struct Counter {
  int n;
  __host__ __device__ int operator()(int = 0) { return n++; }
};
__global__ void serial_in_thread(int *p) { thrust::generate(thrust::device, p, p + 4, Counter{}); }
void serial(Ints &v, thrust::host_vector<int> &h, std::vector<int> &s, int *raw) {
  thrust::generate(h.begin(), h.end(), Counter{});
  thrust::generate(s.rbegin(), s.rend(), Counter{});
  thrust::generate(raw, raw + 4, Counter{});
  thrust::generate(thrust::host, raw, raw + 4, Counter{});
  thrust::generate(thrust::seq, raw, raw + 4, Counter{});
  std::generate(s.begin(), s.end(), Counter{});
  thrust::transform(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(4), h.begin(), Counter{});
  auto on_host = thrust::make_transform_iterator(h.begin(), Counter{});
  thrust::copy(on_host, on_host + 4, v.begin());
}
void as_elements(thrust::device_vector<Counter> &all) {
  thrust::fill(all.begin(), all.end(), Counter{});
  thrust::for_each(all.begin(), all.end(), [] __device__(Counter &each) { each(); });
}

template <class T> struct Span {
  T *data;
  __device__ T &operator[](int i) { return data[i]; }
};
struct WritesThrough {
  int *raw, &reference;
  int *rows[2];
  Span<int> own;
  cuda::std::span<int> span;
  Ints::iterator iterator;
  thrust::device_ptr<int> pointer;
  thrust::device_reference<int> proxy;
  cuda::atomic_ref<int> atomic;
  thrust::tuple<int &, int &> tied;
  curandState *states;
  template <class T> __device__ T operator()(T i) {
    raw[i]++, *raw += i, reference += i, rows[0][i]++, own[i]++, span[i] += i, iterator[i] = i;
    *pointer += i, proxy += i, proxy = i, atomic.fetch_add(i), thrust::get<0>(tied) += i;
    atomicAdd(raw, i), atomicAdd(&raw[i], 1), atomicAdd(raw + i, 1), memset(raw, 0, i);
    int *moved = raw;
    *++moved = i;
    return curand(states + i) + curand(&states[i]) + curand(states);
  }
};
void through(Ints &v, WritesThrough f, Span<int> span) {
  apply(v, f);
  apply(v, [=] __device__(int i) mutable { return span[i] = i; });
}

__device__ void fill_elsewhere(int *out);
__device__ void split(int x, int &high, int &low) { high = x >> 8, low = x & 255; }
struct Scratch {
  int plain, branched, guarded, early, high, low, looped, chosen;
  int buffer[8], packed[8], sorted[4], external[4], by_lambda;
  float sine, cosine;
  float2 pair;
  cuda::std::array<int, 4> array;
  union { float f; int i; } pun;
  __device__ void reset() { looped = 0; }
  __device__ int operator()(int x) {
    plain = x;
    plain *= 2;
    if (x > 0) branched = 1; else branched = 2;
    if (x > 5) guarded = x;
    if (x < 0) return 0;
    else early = x;
    split(x, high, low);
    reset();
    int kept = 0;
    for (int i = 0; i < 8; ++i) {
      buffer[i] = i * x;
      if (i % 2) packed[kept++] = i;
    }
    for (int i = 0; i < kept; ++i) looped += buffer[i] + packed[i];
    switch (x) { case 0: chosen = 1; break; default: chosen = 2; }
    for (int &slot : sorted) slot = x--;
    thrust::sort(thrust::seq, sorted, sorted + 4);
    fill_elsewhere(external);
    external[0] += 1;
    auto get = [&] { return by_lambda++; };
    by_lambda = x;
    sincosf(x, &sine, &cosine);
    pair.x = x, pair.y = -x;
    array.fill(0);
    array[x % 4]++;
    pun.f = x;
    if (x > 5) x += guarded;
    const float2 copy = pair;
    return plain + branched + early + high + low + looped + chosen + sorted[0] + external[0] +
           get() + sine + copy.x + array[0] + pun.i + x;
  }
};

struct Reseeds {
  thrust::default_random_engine engine, assigned;
  thrust::uniform_int_distribution<int> dice;
  curandState state;
  __device__ int operator()(int i) {
    engine.seed(7);
    engine.discard(i);
    assigned = thrust::default_random_engine(i);
    curand_init(7, i, 0, &state);
    return dice(engine) + assigned() + curand(&state);
  }
};
__device__ int by_value(Counter counter) { return counter(); }
struct Copies {
  Counter counter;
  thrust::minstd_rand seeded;
  thrust::normal_distribution<float> normal;
  __device__ int operator()(int i) {
    auto local = seeded;
    local.discard(i);
    Copies self = *this;
    auto own = [copy = counter]() mutable { return copy(); };
    return normal(local) + self.counter() + by_value(counter) + own();
  }
};
struct Overloaded {
  int n;
  __host__ __device__ int operator()() { return n++; }
  __host__ __device__ int operator()(int i) const { return n + i; }
};
struct HostOnlyChange {
  int calls;
  __host__ __device__ int operator()(int x) {
#ifndef __CUDA_ARCH__
    ++calls;
#endif
    return x;
  }
};
template <bool Counts> struct Optional {
  int calls;
  template <class T> __device__ T operator()(T x) {
    if constexpr (Counts) ++calls;
    return x;
  }
};
template <bool Counts> struct Switched {
  int calls;
  __device__ int operator()(int x) {
    if (Counts) ++calls;
    return x;
  }
};
void stateless_in_effect(Ints &v) {
  apply(v, Scratch{}), apply(v, Reseeds{}), apply(v, Copies{}), apply(v, Overloaded{});
  apply(v, HostOnlyChange{}), apply(v, Optional<false>{}), apply(v, Switched<false>{});
}

struct Walk {
  thrust::minstd_rand engine;
  __device__ unsigned operator()() { return engine(); }
};
struct Window { int offset; };
__global__ void own_copy(int *out, Walk walk, Counter counter, Window window, Counter *shared) {
  walk.engine.discard(threadIdx.x * 8);
  window.offset += threadIdx.x;
  for (int i = 0; i < 8; ++i) out[window.offset + i] = walk() + counter();
  shared[threadIdx.x]();
}
int launch(int *out, Counter *shared) {
  Window window{4};
  own_copy<<<1, 32>>>(out, Walk{}, Counter{}, window, shared);
  return window.offset;
}

struct Running {
  int sum;
  __device__ int operator()(int x) { return sum += x; }
};
__global__ void along_own_row(int *rows, Running running) {
  for (int i = 0; i < 8; ++i) rows[threadIdx.x * 8 + i] = running(i);
}
__global__ void partial_sums(int *in, int n, int *total, Running running) {
  for (int i = threadIdx.x; i < n; i += gridDim.x * blockDim.x) running(in[i]);
  atomicAdd(total, running.sum);
}
template <class F> __global__ void one_each(F f) { f(threadIdx.x); }
void per_thread_state(int *out, int offset) {
  along_own_row<<<1, 32>>>(out, Running{});
  partial_sums<<<1, 32>>>(out, 1000, out, Running{});
  one_each<<<1, 32>>>([=] __device__(int i) mutable { offset += i, out[offset] = i; });
}

struct Sequence {
  unsigned long position;
  __host__ __device__ void skip(unsigned long count) { position = position + count; }
  __host__ __device__ unsigned next() { return ++position * 2654435761u; }
};
__global__ void draw(Sequence sequence, unsigned *out) {
  sequence.skip(threadIdx.x);
  out[threadIdx.x] = sequence.next();
}
unsigned host_keeps_in_step(Sequence &sequence, unsigned *out) {
  draw<<<1, 32>>>(sequence, out);
  sequence.skip(32);
  return sequence.next();
}
