// RUN: %expect_clean

#include <cooperative_groups.h>
#include <cuda/barrier>

__global__ void own_column(const float *in, float *out) {
  __shared__ float columns[4][64];
  for (int row = 0; row < 4; ++row)
    columns[row][threadIdx.x] = in[row * 64 + threadIdx.x];
  out[threadIdx.x] = columns[0][threadIdx.x] + columns[3][threadIdx.x];
}

__global__ void same_value(const int *in, int *out) {
  __shared__ int found;
  found = 0;
  __syncthreads();
  if (in[threadIdx.x] > 0)
    found = 1;
  __syncthreads();
  out[threadIdx.x] = found;
}

__global__ void two_buffers(int *data) {
  __shared__ int steps[2][64];
  const int t = threadIdx.x;
  int side = 0;
  steps[side][t] = data[t];
  for (int gap = 1; gap < 64; gap *= 2, side ^= 1) {
    __syncthreads();
    steps[side ^ 1][t] = steps[side][t] + (t >= gap ? steps[side][t - gap] : 0);
  }
  data[t] = steps[side][t];
}

__global__ void within_warps(int *data) {
  __shared__ int staged[64];
  staged[threadIdx.x] = data[threadIdx.x];
  __syncwarp();
  data[threadIdx.x] = staged[threadIdx.x ^ 1];
}

__global__ void by_other_barriers(int *data, cuda::barrier<cuda::thread_scope_block> *gate) {
  __shared__ int staged[64];
  staged[threadIdx.x] = data[threadIdx.x];
  gate->arrive_and_wait();
  const int other = staged[63 - threadIdx.x];
  asm volatile("bar.sync 0;");
  staged[threadIdx.x] = other;
  cooperative_groups::this_thread_block().sync();
  data[threadIdx.x] = staged[threadIdx.x ^ 32];
}

__global__ void by_free_function(int *data) {
  __shared__ int staged[64];
  const cooperative_groups::thread_block block = cooperative_groups::this_thread_block();
  staged[block.thread_rank()] = data[block.thread_rank()];
  cooperative_groups::sync(block);
  data[block.thread_rank()] = staged[63 - block.thread_rank()];
}

__global__ void own_bins(const unsigned char *text, int *out) {
  __shared__ int bins[4 * 64];
  for (int bin = 0; bin < 4; ++bin)
    bins[bin * 64 + threadIdx.x] = 0;
  bins[text[threadIdx.x] % 4 * 64 + threadIdx.x] += 1;
  out[threadIdx.x] = bins[threadIdx.x];
}

// A start is never negative, so no thread reads the other half.
__global__ void within_segments(const int *starts, int *data) {
  __shared__ int halves[128];
  const int t = threadIdx.x;
  halves[64 + t] = data[t];
  __syncthreads();
  halves[t] = t - starts[t] >= 2 ? halves[64 + t - 2] : 0;
}
void start(int *starts, int *data) { within_segments<<<1, 64>>>(starts, data); }

// Its rows would overlap in a block that is more than 8 wide.
__global__ void narrow_block(float *data) {
  __shared__ float cells[16 * 64];
  float *own = cells + threadIdx.y * 64 + threadIdx.x;
  for (int i = 0; i < 8; ++i)
    own[i * 8] = data[threadIdx.y * 64 + threadIdx.x + i * 8];
  for (int i = 0; i < 8; ++i)
    own[i * 8] *= own[0];
}

// What is left for the last block is less than a block.
__global__ void last_rows(float *data, int rows) {
  __shared__ float halves[128];
  const int t = threadIdx.x;
  const int last = blockIdx.x + 1 == gridDim.x ? rows - 63 * blockIdx.x : 63;
  halves[t] = data[blockIdx.x * 64 + t];
  __syncthreads();
  if (t < last)
    halves[64 + t] = halves[t + 1];
}
void start_rows(float *data, int rows) { last_rows<<<2, 64>>>(data, rows); }

// The ranks are a permutation, whatever the data.
template <int Count> __global__ void sort_by_rank(int *data) {
  __shared__ int sorted[Count];
  const int own = data[threadIdx.x];
  int rank = 0;
  for (int other = 0; other < Count; ++other)
    rank += data[other] < own || (data[other] == own && other < threadIdx.x);
  sorted[rank] = own;
  __syncthreads();
  data[threadIdx.x] = sorted[threadIdx.x];
}
void start_ranks(int *data) {
  sort_by_rank<32><<<1, 32>>>(data);
  sort_by_rank<256><<<1, 256>>>(data);
}

// The rounds that are not followed have barriers too.
__global__ void odd_rounds(float *data) {
  __shared__ float staged[2][64];
  float sum = 0;
  for (int round = 0; round < 63; ++round) {
    staged[round % 2][threadIdx.x] = data[round * 64 + threadIdx.x];
    __syncthreads();
    sum += staged[round % 2][63 - threadIdx.x];
  }
  staged[1][threadIdx.x] = sum;
}
__global__ void late_barrier(const float *in, float *out) {
  __shared__ float staged[64];
  staged[threadIdx.x] = in[threadIdx.x];
  for (int round = 0; round < 100; ++round)
    if (round % 64 == 63)
      __syncthreads();
  out[threadIdx.x] = staged[63 - threadIdx.x];
}
void start_rounds(float *in, float *out) {
  odd_rounds<<<1, 64>>>(in);
  late_barrier<<<1, 64>>>(in, out);
}

// Each step reads and writes in lockstep, which only --strict reports.
__global__ void least_of_warp(const float *in, int *out) {
  __shared__ float least[64];
  __shared__ int where[64];
  const int t = threadIdx.x;
  least[t] = in[t];
  where[t] = t;
  __syncthreads();
  if (t < 32)
    for (int step = 32; step > 0; step /= 2) {
      if (least[t] > least[t + step]) {
        where[t] = where[t + step];
        least[t] = least[t + step];
      }
      __syncwarp();
    }
  if (t == 0)
    *out = where[0];
}
void start_least(const float *in, int *out) { least_of_warp<<<1, 64>>>(in, out); }
