// RUN: %expect_findings

#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>

__global__ void in_range(float *data, int n) {
  __shared__ float raw[128];
  const int t = threadIdx.x;
  if (t < n) {
    raw[t] = data[t];
    __syncthreads();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads reach this barrier{{.*}} [cutidy-divergent-barrier]
    // CHECK: note: thread 96 gets there, and thread 100 does not
  }
  __syncthreads();
  data[t] = raw[0];
}

__device__ void settle() {
  cooperative_groups::this_thread_block().sync();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads reach this barrier
  // CHECK: note: called from here
}

__global__ void in_callee(int *out) {
  if (threadIdx.x % 2 == 0)
    settle();
  out[threadIdx.x] = 1;
}

__global__ void by_data(const int *in, int *out) {
  if (in[threadIdx.x] > 0)
    __syncthreads();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads reach this barrier
  out[threadIdx.x] = 1;
}

__global__ void uneven_loop(int *out) {
  for (int i = threadIdx.x; i < 200; i += blockDim.x)
    __syncthreads();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads reach this barrier
  out[threadIdx.x] = 1;
}

__global__ void after_return(int *out, int n) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x >= n)
    return;
  const int sum = Reduce(storage).Sum(1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads of the block make this collective call
  if (threadIdx.x == 0)
    *out = sum;
}

void start(float *data, int *out) {
  in_range<<<1, 128>>>(data, 100);
  uneven_loop<<<1, 128>>>(out);
  after_return<<<1, 128>>>(out, 100);
}

__global__ void first_block_only(int *out) {
  if (blockIdx.x == 0)
    cooperative_groups::this_grid().sync();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads reach this barrier
  // CHECK: note: thread 0 of block 0 gets there, and thread 0 of block 1 does not
  out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

__global__ void up_to_own_length(const int *lengths, int *out) {
  if (threadIdx.x < lengths[blockIdx.x])
    __syncthreads();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads reach this barrier
  out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

// The race that follows from it is not a second finding.
__global__ void skips_barrier(const int *in, int *out) {
  __shared__ int row[64];
  for (int round = 0; round < 4; ++round) {
    row[threadIdx.x] = in[round * 64 + threadIdx.x];
    __syncthreads();
    out[threadIdx.x] += row[63 - threadIdx.x];
    const bool is_masked = in[round * 64 + threadIdx.x] < 1;
    if (is_masked)
      continue;
    __syncthreads();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads reach this barrier
  }
}
void start_skipping(const int *in, int *out) { skips_barrier<<<1, 64>>>(in, out); }
