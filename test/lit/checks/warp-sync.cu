// RUN: %expect_findings

__global__ void absent_lanes(int *data) {
  int value = data[threadIdx.x];
  if (threadIdx.x < 20)
    value = __any_sync(0xffffffff, value < 0);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the mask names lanes that do not make this call{{.*}} [cutidy-warp-sync]
    // CHECK: note: thread 0 names thread 20, which does not get there
  data[threadIdx.x] = value;
}

__global__ void outside_mask(int *data) {
  const unsigned mask = __ballot_sync(0xffffffff, threadIdx.x < 16);
  if (threadIdx.x <= 16)
    __syncwarp(mask);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: a lane makes this call that its mask does not name
    // CHECK: note: thread 16 gets there
  data[threadIdx.x] = 0;
}

__global__ void ragged_rows(const int *start, const int *values, int *out) {
  const int row = threadIdx.x / 32;
  int sum = 0;
  for (int entry = start[row] + threadIdx.x % 32; entry < start[row + 1]; entry += 32)
    sum += __shfl_xor_sync(0xffffffff, values[entry], 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the mask names lanes that do not make this call
  out[threadIdx.x] = sum;
}
