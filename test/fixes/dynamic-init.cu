// RUN: %expect_fix
#include <cuda/std/complex>
#include <math.h>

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
  __host__ __device__ Line(int slope = 1, int offset = 0) : slope(slope), offset(offset) {}
};
__host__ __device__ int dozen() { return 12; }
__constant__ Line line(2, dozen());

// These cannot.
struct Ratio {
  int value;
  __host__ __device__ Ratio(int value) : value(value) {}
};
__constant__ Ratio one(1);
struct Zeroed {
  int value;
  __host__ __device__ Zeroed(int start = 0) { value = start; }
};
struct Level {
  int value;
  __host__ __device__ Level() { value = 7; }
};
__constant__ Zeroed table[3];
__device__ Level level;
__device__ const float root = sqrtf(16.0f);

__device__ int first(const Zeroed *values) { return values->value; }

__global__ void read_globals() {
  static const float ninth = powf(3.0f, 2.0f);
  result = one.value * line.offset + first(table) + table[2].value + level.value + root + lroundf(ninth);
}

struct Best {
  int price = 1000;
};

__global__ void in_shared() {
  __shared__ int count = 5; // It starts at five.
  __shared__ Best best;
  __shared__ cuda::std::complex<float> tile[2][32];
  __shared__ int bins[4] = {0};
  atomicAdd(&count, 1);
  atomicMin(&best.price, 2000 - threadIdx.x);
  atomicAdd(&bins[threadIdx.x % 4], 1);
  __syncthreads();
  if (threadIdx.x == 0)
    result = count + best.price + tile[1][31].real() + bins[3] + sizeof(tile);
}

// No barrier may go after the return.
__global__ void after_a_return(int skipped) {
  if (threadIdx.x < skipped)
    return;
  __shared__ Level top;
  if (threadIdx.x == skipped)
    result = top.value;
}

int main() {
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
