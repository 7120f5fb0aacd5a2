// RUN: %expect_fix
#include <cuda/std/complex>
#include <math.h>
#include <cutidy/uninitialized.h>
#include <cutidy/upload.h>

#include "expect.h"

__device__ int result;

int run() {
  int value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

// These two can be constexpr.
struct Line {
  int slope, offset;
  __host__ __device__ constexpr Line(int slope = 1, int offset = 0) : slope(slope), offset(offset) {}
};
__host__ __device__ constexpr int dozen() { return 12; }
__constant__ Line line(2, dozen());

// These cannot.
struct Ratio {
  int value;
  __host__ __device__ Ratio(int value) : value(value) {}
};
__constant__ cutidy::uninitialized<Ratio> one;
struct Zeroed {
  int value;
  __host__ __device__ Zeroed(int start = 0) { value = start; }
};
struct Level {
  int value;
  __host__ __device__ Level() { value = 7; }
};
__constant__ cutidy::uninitialized<Zeroed[3]> table;
__device__ cutidy::uninitialized<Level> level;
__device__ float root;

__device__ int first(const Zeroed *values) { return values->value; }

__global__ void read_globals() {
  const float ninth = powf(3.0f, 2.0f);
  result = one->value * line.offset + first(table.get()) + table[2].value + level->value + root + lroundf(ninth);
}

struct Best {
  int price = 1000;
};

__global__ void in_shared() {
  __shared__ int count; // It starts at five.
  if (threadIdx.x == 0 && threadIdx.y == 0 && threadIdx.z == 0) count = 5;
  __syncthreads();
  __shared__ cutidy::uninitialized<Best> best;
  cutidy::construct_in_block(best);
  __shared__ cutidy::uninitialized<cuda::std::complex<float>[2][32]> tile;
  cutidy::construct_in_block(tile);
  __shared__ cutidy::uninitialized<int[4]> bins;
  cutidy::construct_in_block(bins);
  atomicAdd(&count, 1);
  atomicMin(&best->price, 2000 - threadIdx.x);
  atomicAdd(&bins[threadIdx.x % 4], 1);
  __syncthreads();
  if (threadIdx.x == 0)
    result = count + best->price + tile[1][31].real() + bins[3] + sizeof(tile);
}

// No barrier may go after the return.
__global__ void after_a_return(int skipped) {
  __shared__ cutidy::uninitialized<Level> top;
  cutidy::construct_in_block(top);
  if (threadIdx.x < skipped)
    return;
  if (threadIdx.x == skipped)
    result = top->value;
}

int main() {
  cutidy::upload(root, sqrtf(16.0f));
  cutidy::upload(level, Level());
  cutidy::upload(one, Ratio(1));
  read_globals<<<1, 1>>>();
  EXPECT(run() == 12 + 7 + 4 + 9);
  const Zeroed values[3] = {100, 200, 300};
  cudaMemcpyToSymbol(table, values, sizeof(table));
  read_globals<<<1, 1>>>();
  EXPECT(run() == 432);
  in_shared<<<1, 64>>>();
  EXPECT(run() == 69 + 1000 + 16 + 512);
  after_a_return<<<1, 64>>>(40);
  EXPECT(run() == 7);
  return failures;
}
