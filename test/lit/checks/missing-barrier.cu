// RUN: %expect_findings

#include <cub/block/block_scan.cuh>

__global__ void transpose(const float *in, float *out) {
  __shared__ float tile[32][32];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread in shared memory{{.*}} [cutidy-missing-barrier]
  // CHECK: note: thread ({{.*}}) writes 'tile[{{[0-9]+}}][{{[0-9]+}}]', and thread ({{.*}}) reads it, with no barrier between
}

__global__ void across_back_edge(const float *in, float *out, int rounds) {
  extern __shared__ float staged[];
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    staged[threadIdx.x] = in[round * blockDim.x + threadIdx.x];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
    __syncthreads();
    sum += staged[blockDim.x - 1 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

__global__ void broadcast(const float *in, float *out) {
  __shared__ float scale;
  if (threadIdx.x == 0)
    scale = in[0];
  out[threadIdx.x] *= scale;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
  // CHECK: note: thread 0 writes 'scale', and thread 1 reads it
}

__global__ void storage_twice(int *data) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage storage;
  int value = data[threadIdx.x];
  Scan(storage).InclusiveSum(value, value);
  Scan(storage).InclusiveSum(value, value);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this collective uses its storage again too soon
  data[threadIdx.x] = value;
}

void start(float *in, float *out, int *data) {
  transpose<<<1, dim3(32, 32)>>>(in, out);
  storage_twice<<<1, 128>>>(data);
}

__global__ void look_up(const int *table, const unsigned char *text, int *out) {
  __shared__ int staged[256];
  for (int i = threadIdx.x; i < 256; i += blockDim.x)
    staged[i] = table[i];
  out[threadIdx.x] = staged[text[threadIdx.x]];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
}

// Each step has its own places, so the barrier is missing, and no atomic.
__global__ void steps(int *data) {
  __shared__ int sums[128];
  sums[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  for (unsigned gap = 1; gap < 128; gap *= 2)
    if (const unsigned own = 2 * gap * threadIdx.x; own < 128)
      sums[own] += sums[own + gap];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
}
void start_steps(int *data) { steps<<<1, 128>>>(data); }

__global__ void by_intrinsics(int *data) {
  __shared__ int cells[256];
  const int own = __mul24(threadIdx.y, blockDim.x) + threadIdx.x;
  cells[own] = data[own];
  data[own] = cells[abs(own - __ffs(1 << 30) - __clz(1) - __popc(3))];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
  // CHECK: note: thread (0, 0) writes 'cells[0]', and thread (0, 2) reads it
}
void start_intrinsics(int *data) { by_intrinsics<<<1, dim3(32, 8)>>>(data); }

// The reader also writes the place, but only what it made of the other's value.
__global__ void scan_of_totals(int *data, int width) {
  __shared__ int totals[32];
  int value = data[threadIdx.x];
  for (int step = 1; step <= width; step *= 2)
    value += __shfl_up_sync(~0U, value, step, width);
  if (threadIdx.x % 32 == 31)
    totals[threadIdx.x / 32] = value;
  if (threadIdx.x < 8)
    totals[threadIdx.x] = totals[threadIdx.x] * 2;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
}
void start_totals(int *data, int width) { scan_of_totals<<<1, 256>>>(data, width); }

// The inner loop alone would use up the budget.
__global__ void behind_costly_loop(const float *in, float *out, int tiles) {
  __shared__ float staged[1024];
  float sum = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    staged[threadIdx.x] = in[tile * 1024 + threadIdx.x];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
    __syncthreads();
    for (int row = 0; row < 32; ++row)
      for (int column = 0; column < 32; ++column)
        sum += staged[row * 32 + column] * sum + sum * sum;
  }
  out[threadIdx.x] = sum;
}
void start_costly(const float *in, float *out, int tiles) { behind_costly_loop<<<1, 1024>>>(in, out, tiles); }

__global__ void only_warps_wait(const int *in, int *out) {
  __shared__ int sums[64];
  sums[threadIdx.x] = 0;
  for (int step = 0; step < 100; ++step) {
    sums[threadIdx.x] += in[step * 64 + threadIdx.x];
    __syncwarp();
  }
  out[threadIdx.x] = sums[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
}
void start_warps(const int *in, int *out) { only_warps_wait<<<1, 64>>>(in, out); }

__device__ void mix_ends(float *first, int step) {
  const float low = first[0], high = first[7 * step];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
  first[0] = low + high;
  first[7 * step] = low - high;
}

// The block is meant to be 8 wide. In a wider one, rows would also overlap.
__global__ void rows_then_columns(float *data) {
  __shared__ float cells[64 * 64];
  float *square = cells + threadIdx.y * 64;
  for (int i = 0; i < 8; ++i)
    square[threadIdx.x + i * 8] = data[threadIdx.y * 64 + threadIdx.x + i * 8];
  mix_ends(square + threadIdx.x * 8, 1);
  mix_ends(square + threadIdx.x, 8);
}
