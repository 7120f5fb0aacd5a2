// RUN: %expect_clean

#include <cub/block/block_reduce.cuh>

__device__ void clear(int *cells, int n);

__global__ void cleared_elsewhere(int *out) {
  __shared__ int bins[16];
  clear(bins, 16);
  atomicAdd(&bins[threadIdx.x % 16], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x % 16];
}

__global__ void value_goes_nowhere(int *data) {
  __shared__ int staged[64];
  if (threadIdx.x < 32)
    staged[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  const int value = staged[threadIdx.x];
  if (threadIdx.x < 32)
    data[threadIdx.x] = value;
}

void start(int *data) { value_goes_nowhere<<<1, 64>>>(data); }

__global__ void read_in_halves(const int *in, short *out) {
  __shared__ int words[32];
  words[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = reinterpret_cast<short *>(words)[threadIdx.x];
}

void start_halves(int *in, short *out) { read_in_halves<<<1, 32>>>(in, out); }

__global__ void reduces_two(const int *in, int *out) {
  __shared__ int totals[64];
  __shared__ cub::BlockReduce<int, 64>::TempStorage storage;
  if (threadIdx.x % 32 == 0)
    totals[threadIdx.x / 32] = in[threadIdx.x];
  __syncthreads();
  const int sum = cub::BlockReduce<int, 64>(storage).Sum(totals[threadIdx.x], 2);
  if (threadIdx.x == 0)
    *out = sum;
}

// The last cell spoils one more at each step, and only good ones are kept. The
// run ends in the middle of a statement, where it has too many accesses.
__global__ void spoilt_apron(float *data) {
  __shared__ float even[1025], odd[1025];
  even[threadIdx.x] = data[threadIdx.x];
#define STEP(to, from) __syncthreads(); to[threadIdx.x] = from[threadIdx.x + 1] + from[threadIdx.x];
#define FOUR(code) code code code code
  FOUR(FOUR(FOUR(STEP(odd, even) STEP(even, odd)) STEP(odd, even) STEP(even, odd)))
  if (threadIdx.x < 512)
    data[threadIdx.x] = even[threadIdx.x];
}

void start_more(int *in, int *out, float *data) {
  reduces_two<<<1, 64>>>(in, out);
  spoilt_apron<<<1, 1024>>>(data);
}

// The halves are sorted, so the ranks fill every cell.
__global__ void merge_by_rank(const int *in, int *out) {
  __shared__ int merged[64];
  const int t = threadIdx.x;
  int low = 0, high = 0;
  for (int step = 32; step > 0; step /= 2) {
    if (low + step <= 32 && in[31 + low + step] < in[t])
      low += step;
    if (high + step <= 32 && in[high + step - 1] <= in[32 + t])
      high += step;
  }
  merged[t + low] = in[t];
  merged[t + high] = in[32 + t];
  __syncthreads();
  out[t] = merged[t] + merged[32 + t];
}
void start_merge(const int *in, int *out) { merge_by_rank<<<1, 32>>>(in, out); }
