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

__global__ void whole_rounds(const int *start, const int *values, int *out) {
  const int row = threadIdx.x / 32, lane = threadIdx.x % 32;
  int sum = 0;
  for (int base = start[row]; base < start[row + 1]; base += 32)
    sum += __shfl_xor_sync(0xffffffff, base + lane < start[row + 1] ? values[base + lane] : 0, 1);
  out[threadIdx.x] = sum;
}

__global__ void rounded_bounds(const int *start, int *values, int n, int unit) {
  const int row = threadIdx.x / 32, lane = threadIdx.x % 32;
  const int first = start[row], length = start[row + 1] - first;
  for (int entry = first + lane; entry < first + ((length + 31) & ~31); entry += 32)
    __syncwarp();
  for (int entry = lane; entry < (length + unit - 1) / unit * unit; entry += 32)
    __syncwarp();
  if (threadIdx.x < (n + 31) / 32 * 32)
    __syncwarp();
  values[threadIdx.x] = 0;
}
void start_rounded(const int *start, int *values, int n, int unit) { rounded_bounds<<<1, 128>>>(start, values, n, unit); }
