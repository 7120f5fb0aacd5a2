// RUN: %expect_findings

#include <curand_kernel.h>
#include <thrust/device_vector.h>

using Ints = thrust::device_vector<int>;
template <class F> void apply(Ints &v, F f) { thrust::transform(v.begin(), v.end(), v.begin(), f); }
template <class F> __global__ void each_element(int *out, int n, F f) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = f(out[i]);
}
__device__ int slow(int x) { return x * x % 97; }

// No call can tell which calls came before it.
struct Memo {
  int key = -1, value;
  __device__ int operator()(int x) {
    if (x / 32 != key) { key = x / 32; value = slow(key); }
    return value + x;
  }
};
struct LazyTable {
  bool ready; int scale, table[8];
  __device__ void fill() { for (int i = 0; i < 8; ++i) table[i] = slow(i) * scale; ready = true; }
  __device__ int operator()(int x) {
    if (x < 0) return 0;
    if (!ready) fill();
    return table[x % 8];
  }
};
struct Prepared {
  bool ready; float root;
  __device__ void prepare() { if (!ready) { root = sqrtf(2); ready = true; } }
  __device__ int operator()(int x) { prepare(); return x * root; }
};
struct Clamped {
  int low;
  __device__ int operator()(int x) { if (low < 0) low = 0; return max(x, low); }
};
struct Nested {
  int depth;
  __device__ int operator()(int x) { ++depth; const int y = x << depth; --depth; return y; }
};
struct Restored {
  int offset;
  __device__ int shifted(int x) { offset += x; return slow(offset); }
  __device__ int operator()(int x) { const int old = offset; x = shifted(x); offset = old; return x; }
};
// These count on a copy for each thread.
struct Tickets {
  unsigned issued;
  __device__ int operator()(int) {
    const unsigned ticket = issued + blockIdx.x * blockDim.x + threadIdx.x;
    issued += gridDim.x * blockDim.x;
    return ticket;
  }
};
struct OwnStream {
  bool seeded; curandState stream;
  __device__ int operator()(int x) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (!seeded) { curand_init(7, thread, 0, &stream); seeded = true; }
    return x + curand(&stream);
  }
};
void harmless(Ints &v, int *raw, int limit) {
  apply(v, Memo{}), apply(v, LazyTable{}), apply(v, Prepared{});
  apply(v, Clamped{}), apply(v, Nested{}), apply(v, Restored{});
  apply(v, Tickets{}), apply(v, OwnStream{});
  each_element<<<2, 32>>>(raw, 1000, Memo{});
  apply(v, [=] __device__(int x) mutable { if (limit < 1) limit = 1; return x % limit; });
}

// Each of these is one step from a harmless one.
struct KeyTooShort {
  int key, value;
  __device__ int operator()(int x, int y) { if (x != key) { key = x; value = x * y; } return value; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'KeyTooShort' changes {{.*}} [cutidy-mutated-state]
};
struct FirstElement {
  bool ready; int base;
  __device__ int operator()(int x) { if (!ready) { base = x; ready = true; } return x - base; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'FirstElement' changes {{.*}} [cutidy-mutated-state]
};
struct CountsRuns {
  int key, runs;
  __device__ int operator()(int x) { if (x != key) { key = x; ++runs; } return runs; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'CountsRuns' changes {{.*}} [cutidy-mutated-state]
};
struct MarksHeads {
  int key;
  __device__ int operator()(int x) { int head = 0; if (x != key) { key = x; head = 1; } return head; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'MarksHeads' changes {{.*}} [cutidy-mutated-state]
};
struct LooksFirst {
  int key;
  __device__ int operator()(int x) { const int step = x - key; if (x != key) key = x; return step; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'LooksFirst' changes {{.*}} [cutidy-mutated-state]
};
struct Latches {
  bool seen;
  __device__ int operator()(int x) { if (x > 5) { if (!seen) seen = true; } return seen; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Latches' changes {{.*}} [cutidy-mutated-state]
};
struct OnlyOnce {
  bool done; int *count;
  __device__ int operator()(int x) { if (!done) { done = true; atomicAdd(count, 1); } return x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'OnlyOnce' changes {{.*}} [cutidy-mutated-state]
};
struct LeavesEarly {
  int depth;
  __device__ int operator()(int x) { ++depth; if (x) return depth; --depth; return 0; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'LeavesEarly' changes {{.*}} [cutidy-mutated-state]
};
struct StepsTwice {
  int depth;
  __device__ int operator()(int) { ++depth; ++depth; --depth; return depth; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'StepsTwice' changes {{.*}} [cutidy-mutated-state]
};
struct StepsBackTwice {
  int depth;
  __device__ int operator()(int) { ++depth; --depth; --depth; return depth; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'StepsBackTwice' changes {{.*}} [cutidy-mutated-state]
};
struct RestoresAnother {
  int total;
  __device__ int operator()(int x) { int old = total; old += x; total = old; return old; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'RestoresAnother' changes {{.*}} [cutidy-mutated-state]
};
struct SameStream {
  bool seeded; curandState stream;
  __device__ int operator()(int) {
    if (!seeded) { curand_init(7, 0, 0, &stream); seeded = true; }
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'SameStream' changes {{.*}} [cutidy-mutated-state]
    return curand(&stream);
  }
};
struct Winner {
  int best, thread;
  __device__ int operator()(int x) { if (x > best) { best = x; thread = threadIdx.x; } return best; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Winner' changes {{.*}} [cutidy-mutated-state]
};
void harmful(Ints &v) {
  apply(v, SameStream{}), apply(v, Winner{});
  thrust::transform(v.begin(), v.end(), v.begin(), v.begin(), KeyTooShort{});
  apply(v, FirstElement{}), apply(v, CountsRuns{}), apply(v, MarksHeads{}), apply(v, LooksFirst{});
  apply(v, Latches{}), apply(v, OnlyOnce{}), apply(v, LeavesEarly{}), apply(v, StepsTwice{});
  apply(v, StepsBackTwice{}), apply(v, RestoresAnother{});
}
