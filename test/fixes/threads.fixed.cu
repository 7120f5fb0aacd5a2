// RUN: %expect_fix --strict --fix-notes --checks=-cutidy-unchecked-error,-cutidy-index-overflow
#include "expect.h"

constexpr int size = 256;

__global__ void mirror(int *row) {
  __shared__ int staged[size];
  staged[threadIdx.x] = row[threadIdx.x];
  __syncthreads();
  row[threadIdx.x] = staged[size - 1 - threadIdx.x];
}

__global__ void sum_mirrored_rows(const int *rows, int *sums, int count) {
  __shared__ int staged[size];
  int sum = 0;
  for (int row = 0; row < count; ++row) {
    __syncthreads();
    staged[threadIdx.x] = rows[row * size + threadIdx.x];
    __syncthreads();
    sum += staged[size - 1 - threadIdx.x];
  }
  sums[threadIdx.x] = sum;
}

__global__ void rotate(int *row, int n) {
  __shared__ int staged[size];
  const int t = threadIdx.x;
  if (t < n) {
    staged[t] = row[t];
  }
  __syncthreads();
  if (t < n) {
    row[t] = staged[(t + 1) % n];
  }
  __syncthreads();
}

__global__ void summarise(const int *in, int *total, int *largest, int *bins) {
  const int value = in[blockIdx.x * blockDim.x + threadIdx.x];
  atomicAdd(total, value);
  atomicMax(largest, value);
  atomicAdd(&bins[value % 4], 1);
}

__global__ void count_down(int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  out[i] = n - i;
}

__global__ void count_odd(const int *in, int *out) {
  __shared__ int odd;
  if (threadIdx.x == 0) odd = 0;
  __syncthreads();
  if (in[threadIdx.x] % 2 > 0)
    atomicAdd(&odd, 1);
  __syncthreads();
  if (threadIdx.x == 0)
    *out = odd;
}

__global__ void vote(int *row) {
  int value = row[threadIdx.x];
  const unsigned lanes = __ballot_sync(0xffffffff, threadIdx.x < 20);
  if (threadIdx.x < 20) {
    value = __any_sync(lanes, value == 7);
  }
  row[threadIdx.x] = value;
}

__global__ void sum_warp(const int *in, int *out) {
  __shared__ volatile int sums[64];
  const int t = threadIdx.x;
  sums[t] = in[t];
  __syncthreads();
  if (t < 32) {
    { const auto value2 = sums[t + 32]; __syncwarp(); sums[t] += value2; __syncwarp(); }
    { const auto value3 = sums[t + 16]; __syncwarp(); sums[t] += value3; __syncwarp(); }
    { const auto value4 = sums[t + 8]; __syncwarp(); sums[t] += value4; __syncwarp(); }
    { const auto value5 = sums[t + 4]; __syncwarp(); sums[t] += value5; __syncwarp(); }
    { const auto value6 = sums[t + 2]; __syncwarp(); sums[t] += value6; __syncwarp(); }
    { const auto value7 = sums[t + 1]; __syncwarp(); sums[t] += value7; __syncwarp(); }
  }
  if (t == 0)
    *out = sums[0];
}

__global__ void add_all(const int *in, int *out) {
  __shared__ int staged[size];
  int sum = 0;
  staged[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
#pragma unroll 8
  for (int i = 0; i < size; ++i)
    sum += staged[i];
  out[threadIdx.x] = sum;
}

__global__ void maybe_mirror(int *row, int count) {
  __shared__ int staged[size];
  int first = 0;
  staged[threadIdx.x] = row[threadIdx.x];
  __syncthreads();
  if (count > 0) {
    first = staged[0];
  }
  row[threadIdx.x] = first + staged[size - 1 - threadIdx.x];
}
void start_maybe_mirror(int *row) { maybe_mirror<<<1, size>>>(row, row[0]); }

__global__ void scan_in_place(int *row) {
  __shared__ int sums[size];
  const int t = threadIdx.x;
  sums[t] = row[t];
  for (int gap = 1; gap < size; gap *= 2) {
    __syncthreads();
    const auto operand = (t >= gap) ? sums[t - gap] : 0;
    __syncthreads();
    if (t >= gap)
      sums[t] += operand;
  }
  row[t] = sums[t];
}

__global__ void mirror_in_place(int *row) {
  __shared__ int staged[size];
  staged[threadIdx.x] = row[threadIdx.x];
  __syncthreads();
  const auto operand2 = staged[size - 1 - threadIdx.x];
  __syncthreads();
  staged[threadIdx.x] = operand2;
  row[threadIdx.x] = staged[threadIdx.x];
}

__global__ void scan_warp(int *row) {
  int sum = row[threadIdx.x];
  for (int gap = 1; gap < 32; gap *= 2) {
    const auto below = __shfl_up_sync(0xffffffff, sum, gap);
    if (threadIdx.x >= gap)
      sum += below;
  }
  row[threadIdx.x] = sum;
}

int main() {
  int *in, *out;
  if (cudaMallocManaged(&in, 4 * size * sizeof(int)) || cudaMallocManaged(&out, 4 * size * sizeof(int)))
    return 1;
  const auto reset = [&] {
    for (int i = 0; i < 4 * size; ++i)
      in[i] = i, out[i] = 0;
  };
  const auto waits = [] { return cudaDeviceSynchronize() == cudaSuccess; };

  reset();
  mirror<<<1, size>>>(in);
  EXPECT(waits() && in[0] == size - 1 && in[size - 1] == 0);
  reset();
  sum_mirrored_rows<<<1, size>>>(in, out, 4);
  EXPECT(waits() && out[size - 1] == 6 * size && out[0] == 10 * size - 4);
  reset();
  rotate<<<1, size>>>(in, 100);
  EXPECT(waits() && in[31] == 32 && in[99] == 0 && in[100] == 100);
  reset();
  summarise<<<4, size>>>(in, out, out + 1, out + 2);
  EXPECT(waits() && out[0] == 1023 * 512 && out[1] == 1023 && out[5] == size);
  const int n = 1000;
  int *counts;
  if (cudaMallocManaged(&counts, (n + 1) * sizeof(int)))
    return 1;
  counts[n] = 7;
  count_down<<<(n + size - 1) / size, size>>>(counts, n);
  EXPECT(waits() && counts[n - 1] == 1 && counts[n] == 7);
  reset();
  count_odd<<<1, size>>>(in, out);
  EXPECT(waits() && out[0] == size / 2);
  sum_warp<<<1, 64>>>(in, out);
  EXPECT(waits() && out[0] == 63 * 32);
  add_all<<<1, size>>>(in, out);
  EXPECT(waits() && out[0] == size * (size - 1) / 2 && out[size - 1] == out[0]);
  start_maybe_mirror(in);
  EXPECT(waits() && in[0] == size - 1 && in[size - 1] == 0);
  reset();
  vote<<<1, 32>>>(in);
  EXPECT(waits() && in[19] == 1 && in[20] == 20);
  reset();
  scan_in_place<<<1, size>>>(in);
  EXPECT(waits() && in[32] == 16 * 33 && in[size - 1] == size * (size - 1) / 2);
  reset();
  mirror_in_place<<<1, size>>>(in);
  EXPECT(waits() && in[0] == size - 1 && in[size - 1] == 0);
  reset();
  scan_warp<<<1, 32>>>(in + 1);
  EXPECT(waits() && in[2] == 3 && in[32] == 16 * 33);
  return failures;
}
