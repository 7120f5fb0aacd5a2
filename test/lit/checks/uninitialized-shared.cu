// RUN: %expect_findings

#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>

__global__ void counter(const int *in, int *out) {
  __shared__ int count;
  if (in[threadIdx.x] > 0)
    atomicAdd(&count, 1);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this reads shared memory that nothing has written{{.*}} [cutidy-uninitialized-shared]
    // CHECK: note: thread 0 reads 'count'
  __syncthreads();
  if (threadIdx.x == 0)
    *out = count;
}

__global__ void half_written(int *data) {
  __shared__ int staged[64];
  if (threadIdx.x < 32)
    staged[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = staged[threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this reads shared memory
  // CHECK: note: thread 32 reads 'staged[32]'
}

void start(int *data) { half_written<<<1, 64>>>(data); }

__global__ void accumulate(const float *frames, int count, float *sums) {
  __shared__ float own[64];
  for (int frame = 0; frame < count; ++frame)
    own[threadIdx.x] += frames[frame * 64 + threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this reads shared memory
  sums[threadIdx.x] = own[threadIdx.x];
}

// Only two warps leave a total, and the reduction takes a value from each lane.
__global__ void totals_of_warps(const int *in, int *out) {
  __shared__ int totals[64];
  __shared__ cub::BlockReduce<int, 64>::TempStorage storage;
  if (threadIdx.x % 32 == 0)
    totals[threadIdx.x / 32] = in[threadIdx.x];
  __syncthreads();
  const int own = totals[threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this reads shared memory
  // CHECK: note: thread 2 reads 'totals[2]'
  const int sum = cub::BlockReduce<int, 64>(storage).Sum(own);
  if (threadIdx.x == 0)
    *out = sum;
}

__global__ void totals_by_tile(const int *in, int *out) {
  namespace cg = cooperative_groups;
  __shared__ int totals[64];
  if (threadIdx.x % 32 == 0)
    totals[threadIdx.x / 32] = in[threadIdx.x];
  __syncthreads();
  const int sum = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), totals[threadIdx.x], cg::plus<int>());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this reads shared memory
  if (threadIdx.x == 0)
    *out = sum;
}

void start_totals(const int *in, int *out) {
  totals_of_warps<<<1, 64>>>(in, out);
  totals_by_tile<<<1, 64>>>(in, out);
}
