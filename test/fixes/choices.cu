// RUN: %expect_fix --fix-notes
#include <thrust/device_vector.h>
#include <thrust/functional.h>

#include "expect.h"

using Ints = thrust::device_vector<int>;

struct WritesToCopy {
  Ints out;
  __device__ void operator()(int i) { out[i] = i + 1; }
};

__global__ void takes_copy(Ints values) { values[threadIdx.x] *= 2; }

struct Cell {
  int value;
  __device__ Cell(int value = 0) : value(value) {}
};

__device__ int neighbour(int value) {
  __shared__ Cell cells[32];
  cells[threadIdx.x] = Cell(value);
  __syncthreads();
  return cells[threadIdx.x ^ 1].value;
}

__global__ void swap_pairs(int *values) { values[threadIdx.x] = neighbour(values[threadIdx.x]); }

int main() {
  const Ints indices{0, 1};
  Ints values(2);
  thrust::for_each(indices.begin(), indices.end(), WritesToCopy{values});
  takes_copy<<<1, 2>>>(values);
  swap_pairs<<<1, 2>>>(values.data().get());
  EXPECT(values == Ints{4, 2});
  thrust::transform(values.begin(), values.end(), values.begin(), thrust::identity<long>());
  EXPECT(values == Ints{4, 2});
  return failures;
}
