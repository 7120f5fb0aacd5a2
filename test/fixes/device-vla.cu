// RUN: %expect_fix
#include <cstring>

#include "expect.h"

__device__ int result;

int run() {
  int value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

template <class T> __host__ __device__ T sum(const T *values, int count) {
  T total = 0;
  for (int i = 0; i < count; ++i)
    total += values[i];
  return total;
}

__global__ void really_constant() {
  int side = 2;
  const int cells = side * side;
  int grid[cells];
  result = sizeof grid;
}

__global__ void keeps_meanings(int n) {
  int ones[n], plain = 1, twos[n + 1]; // Two arrays, and one that is none.
  for (int &one : ones)
    one = plain;
  for (unsigned i = 0; i < sizeof(twos) / sizeof(twos[0]); ++i)
    twos[i] = 2;
  int zeros[n] = {0};
  result = sum(ones, n) + sum(twos + 1, n) + sum(zeros, n);
}

template <class T> __global__ void two_dimensions(int rows, int columns) {
  T grid[rows][columns];
  memset(grid, 0, sizeof grid);
  grid[rows - 1][1] = 5;
  result = sum(grid[rows - 1], columns) + sizeof(grid[0]);
}

__global__ void mirror(int extra) {
  const int count = blockDim.x + extra;
  __shared__ int staged[count];
  staged[threadIdx.x + extra] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0)
    result = staged[count - 1] + sizeof(staged);
}

template <class T> __global__ void transpose() {
  __shared__ T tile[blockDim.y][blockDim.x];
  tile[threadIdx.y][threadIdx.x] = 10 * threadIdx.y + threadIdx.x;
  __syncthreads();
  if (threadIdx.x + threadIdx.y == 0)
    result = tile[2][3];
}

__global__ void pair(int n) {
  __shared__ char flags[n];
  __shared__ double values[2 * n];
  flags[threadIdx.x] = 1;
  values[n + threadIdx.x] = 2;
  __syncthreads();
  if (threadIdx.x == 0)
    result = sum(flags, n) + sum(values + n, n);
}

int main() {
  really_constant<<<1, 1>>>();
  EXPECT(run() == 16);
  for (int n : {3, 300}) {
    keeps_meanings<<<1, 1>>>(n);
    EXPECT(run() == 3 * n);
    two_dimensions<short><<<1, 1>>>(n, 7);
    EXPECT(run() == 19);
  }
  mirror<<<1, 64>>>(2);
  EXPECT(run() == 63 + 66 * 4);
  const dim3 block(4, 3);
  mirror<<<1, block, 0, cudaStreamPerThread>>>(0);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess && run() == 3 + 16);
  transpose<float><<<1, block>>>();
  EXPECT(run() == 23);
  pair<<<1, 5>>>(5);
  EXPECT(run() == 15);
  return failures;
}
