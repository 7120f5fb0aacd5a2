// RUN: %expect_findings

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>

__global__ void sum(const float *in, float *total, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    *total += in[i];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place{{.*}} [cutidy-lost-update]
    // CHECK: note: threads 0 and 1 both read '*total' before either writes it
}

__global__ void one_of_each_block(int *total) {
  if (threadIdx.x == 0)
    total[0] += blockIdx.x;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
    // CHECK: note: thread 0 of block 0 and thread 0 of block 1
}

__device__ void keep_larger(float &record, float candidate) {
  if (candidate > record)
    record = candidate;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
}

__global__ void largest(float *record) { keep_larger(*record, sinf(threadIdx.x)); }

__global__ void shift(int *data) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = data[i + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: one thread stores where another reads
}

void count(const unsigned *values, int n, int *bins) {
  thrust::for_each(thrust::device, values, values + n, [=] __device__(unsigned value) {
    ++bins[value % 16];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
  });
}

__global__ void before_break(const int *in, int *count) {
  for (int i = 0; i < 8; ++i)
    if (in[threadIdx.x * 8 + i] > 0) {
      ++*count;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
      break;
    }
}

__global__ void row_totals(const int *in, int *totals, int columns) {
  totals[threadIdx.x / columns] += in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
}

__device__ bool is_empty(int key) {
  if (key < 0)
    return true;
  return false;
}

__global__ void after_kept_tests(const int *keys, const float *in, float *total, int stage) {
  const bool is_early = stage > 3;
  bool is_small = false;
  if (in[threadIdx.x] < 0.5f)
    is_small = true;
  if (is_early || is_small || is_empty(keys[threadIdx.x]))
    return;
  *total += in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
}

__global__ void loop_in_branch(const float *in, float *moments) {
  if (in[threadIdx.x] > 0)
    for (int order = 0; order < 4; ++order)
      if (order > 2)
        moments[order] += in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
}

__global__ void shifts_pairs(float2 *pairs) {
  pairs[threadIdx.x] = pairs[threadIdx.x + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: one thread stores where another reads
}

#define LEAVE() do { return; } while (0)

__global__ void after_an_exit_in_a_macro(const float *in, float *total, int stage) {
  const bool is_early = stage > 3;
  if (is_early || in[threadIdx.x] < 0.5f)
    LEAVE();
  *total += in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
}

__device__ int grade(float value) { return value < 0.25f ? 2 : 1; }

__global__ void after_a_flag_from_a_helper(const float *in, float *total) {
  const float value = in[threadIdx.x];
  int flaw = 0;
  if (value < 0.5f)
    flaw = grade(value);
  if (flaw)
    return;
  *total += value;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
}

__global__ void after_a_switch_on_a_kept_test(const float *in, float *total) {
  const int sign = in[threadIdx.x] < 0 ? -1 : 1;
  switch (sign) {
  case -1:
    return;
  }
  *total += in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
}
