// RUN: %expect_findings
// RUN: %fresh_folder && cp %s case.cu
// RUN: exits 1 cutidy --fix --fix-notes case.cu -- --extended-lambda && cmp %s case.cu

// A fix for any of these would change what the program means.
#include <thrust/device_vector.h>
#include <thrust/random.h>
#include <thrust/sort.h>
#include <vector>

#define COUNT(array) (sizeof(array) / sizeof(array[0]))
#define DECLARE(name, n) int name[n]

__device__ int macro_takes_size(int n) {
  int a[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: the array's type or address is used, or a macro
  return COUNT(a);
}

__device__ void declared_by_macro(int n) {
  DECLARE(a, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix
}

__device__ void take_rows(int (*)[4]);
__device__ void decays_to_rows(int n) {
  int a[n][4];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: the array decays to a pointer to its rows
  take_rows(a);
}

__global__ void length_changes(int n) {
  n *= 2;
  __shared__ int a[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: the launch cannot work out
}

__global__ void has_dynamic_memory(int n) {
  extern __shared__ int first[];
  __shared__ int second[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the array bound{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: the kernel uses dynamic shared memory already
  first[0] = 1;
}

__device__ void maybe_divergent() {
  __shared__ int count = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: __shared__ variable{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: its value needs a barrier
  atomicAdd(&count, 1);
}

struct WritesToHost {
  std::vector<int> &out;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'out'{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: the vector is changed through the member
  __device__ void operator()(int i) const { out[i] = i; }
};

struct Recurrence {
  int state = 1;
  __device__ void operator()(int &x) { x = state = state * 3 + x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Recurrence' changes{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: 'state' is neither
};

struct ResetsAtLimit {
  int total = 0;
  __device__ void operator()(int &x) {
    if (total < 100)
      total += x;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ResetsAtLimit' changes{{.*}} [cutidy-
      // CHECK: note: there is no automatic fix: 'total' is neither
    x = total;
  }
};

struct FeedsBack {
  int total = 0;
  __device__ void operator()(int &x) {
    int step = x;
    step += total;
    total += step;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'FeedsBack' changes{{.*}} [cutidy-
    // CHECK: note: there is no automatic fix: 'total' is neither
  }
};

struct Truncates {
  int total = 0;
  __device__ void operator()(int &x) { x = total += x * 0.5; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Truncates' changes{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: 'total' is neither
};

struct HasEffects {
  int total = 0;
  int *log;
  __device__ void operator()(int x) { atomicAdd(log, total += x); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'HasEffects' changes{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: a scan would call it twice
};

struct DrawsSometimes {
  thrust::minstd_rand engine;
  __device__ void operator()(int &x) { x = x > 0 ? engine() : 0; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'DrawsSometimes' changes{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: 'engine' is neither
};

struct Unordered {
  int calls = 0;
  __device__ bool operator()(int a, int b) { return a + calls++ < b; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Unordered' changes{{.*}} [cutidy-
  // CHECK: note: there is no automatic fix: only transform
};

template <class... F> void each(thrust::device_vector<int> &v, F... functors) {
  (thrust::for_each(v.begin(), v.end(), functors), ...);
}

void run(thrust::device_vector<int> &v, std::vector<int> &out) {
  length_changes<<<1, 1>>>(1);
  has_dynamic_memory<<<1, 1, 4>>>(1);
  each(v, WritesToHost{out}, Recurrence(), ResetsAtLimit(), FeedsBack(), Truncates(), HasEffects(), DrawsSometimes());
  thrust::sort(v.begin(), v.end(), Unordered());
}
