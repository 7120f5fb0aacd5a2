// RUN: %expect_clean

#include <cub/block/block_reduce.cuh>

__global__ void fill(int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 1;
}

__global__ void mirror(float *row) {
  extern __shared__ float staged[];
  staged[threadIdx.x] = row[threadIdx.x];
  __syncthreads();
  row[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

__global__ void __launch_bounds__(128) bounded(int *out) { out[threadIdx.x] = 1; }

__global__ void total(int *out) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage storage;
  *out = Reduce(storage).Sum(1);
}

__global__ void stride(int *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = 1;
}

__global__ void partial(int *out) {
  using Reduce = cub::BlockReduce<int, 1024>;
  __shared__ Reduce::TempStorage storage;
  *out = Reduce(storage).Sum(1, blockDim.x);
}

__global__ void first_few(float *row, int few) {
  extern __shared__ float staged[];
  if (threadIdx.x < few)
    row[threadIdx.x] = staged[threadIdx.x] = 1;
}

void shapes(int *out, int n) {
  fill<<<1, dim3(32, 32)>>>(out, 1);
  bounded<<<1, 128>>>(out);
  total<<<1, 256>>>(out);
  partial<<<1, 64>>>(out);
  fill<<<(n + 255) / 256, 256>>>(out, n);
  fill<<<4096 / 256, 256>>>(out, 4096);
  stride<<<n / 256, 256>>>(out, n);
}

void tested(int *out, int n) {
  if (n % 256 == 0)
    fill<<<n / 256, 256>>>(out, n);
}

int most_threads;
static void if_it_fits(int *out, int n) {
  if (n <= most_threads)
    fill<<<1, n>>>(out, n);
}
void large(int *out) { if_it_fits(out, 1 << 20); }

static void unless_empty(int *out, int n) {
  if (n > 0)
    fill<<<(n + 255) / 256, 256>>>(out, n);
}
void empty(int *out) { unless_empty(out, 0); }

template <class Kernel> void opt_in(Kernel kernel, int bytes) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

void shared_bytes(float *row, int threads) {
  mirror<<<1, threads, threads * sizeof(float)>>>(row);
  first_few<<<1, 256, 8 * sizeof(float)>>>(row, 8);
  opt_in(mirror, 64 * 1024);
  mirror<<<1, 256, 64 * 1024>>>(row);
}

void only_if_it_fits(float *row) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (device.sharedMemPerBlock >= 65536)
    mirror<<<1, 32, 65536>>>(row);
}

int padded(int n);
void whole_blocks(int *out, int n) {
  const int count = padded(n);
  fill<<<count / 128, 128>>>(out, count);
}

// The conditions of so many cases outgrow what the analysis keeps.
template <int Threads> __global__ void fold(float *row) {
  extern __shared__ float staged[];
  staged[threadIdx.x] = row[threadIdx.x];
  __syncthreads();
  row[threadIdx.x] = staged[Threads - 1];
}
#define FOLD(n) case n: fold<n><<<1, threads, threads * sizeof(float)>>>(row); break
static void fold_by_size(float *row, int threads) {
  switch (threads) {
    FOLD(1024); FOLD(512); FOLD(256); FOLD(128); FOLD(64); FOLD(32); FOLD(16); FOLD(8); FOLD(4); FOLD(2); FOLD(1);
  }
}
void fold_any(float *row, int n, int most) {
  int threads = 1;
  if (n != 1)
    threads = n < most * 2 ? padded(n) : most;
  fold_by_size(row, threads);
}
