// RUN: %expect_clean

__global__ void first_warp(int *data) {
  int value = data[threadIdx.x];
  if (threadIdx.x < 32)
    for (int gap = 16; gap > 0; gap /= 2)
      value += __shfl_down_sync(0xffffffff, value, gap);
  data[threadIdx.x] = value;
}

__global__ void from_ballot(int *data) {
  int value = data[threadIdx.x];
  const unsigned mask = __ballot_sync(0xffffffff, value > 0);
  if (value > 0)
    value = __any_sync(mask, value > 9);
  data[threadIdx.x] = value;
}

__global__ void on_both_sides(int *data) {
  if (threadIdx.x % 2)
    __syncwarp();
  else
    __syncwarp();
  data[threadIdx.x] = 0;
}

// Only --strict reports lockstep.
__global__ void lockstep(int *data) {
  __shared__ volatile int sums[64];
  sums[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 32) {
    sums[threadIdx.x] += sums[threadIdx.x + 32];
    sums[threadIdx.x] += sums[threadIdx.x + 16];
  }
  if (threadIdx.x == 0)
    data[0] = sums[0];
}

// The constant mask shows that it is meant for a smaller block than any that is tried.
__global__ void half_warp(int *data) { data[threadIdx.x] = __shfl_xor_sync(0xffff, data[threadIdx.x], 1); }
