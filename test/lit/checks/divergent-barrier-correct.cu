// RUN: %expect_clean

__global__ void spare_threads_return(float *data, int n) {
  __shared__ float raw[128];
  const int t = threadIdx.x;
  if (t >= n)
    return;
  raw[t] = data[t];
  __syncthreads();
  data[t] = raw[0];
}

__global__ void whole_block(int *out, const int *sizes, bool twice) {
  if (blockIdx.x % 2 == 0 || twice)
    __syncthreads();
  for (int i = 0; i < sizes[blockIdx.x]; ++i)
    __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

__global__ void by_vote(const int *in, int *out) {
  for (int i = threadIdx.x; __syncthreads_or(i < in[0]); i += blockDim.x)
    __syncthreads();
  out[threadIdx.x] = 1;
}

__global__ void even_loop(int *out) {
  for (int i = threadIdx.x; i < 256; i += blockDim.x)
    __syncthreads();
  out[threadIdx.x] = 1;
}

void start(float *data, int *out) {
  spare_threads_return<<<1, 128>>>(data, 100);
  even_loop<<<1, 128>>>(out);
}

__device__ float total_of_warp(float value) {
  for (int gap = 16; gap > 0; gap /= 2)
    value += __shfl_xor_sync(~0U, value, gap);
  return value;
}
// Every thread gets the same total, so all leave the loop together.
__global__ void until_small(float *data) {
  __shared__ float totals[8];
  float value = data[threadIdx.x], total;
  do {
    value /= 2;
    const float own = total_of_warp(value);
    __syncthreads();
    if (threadIdx.x % 32 == 0)
      totals[threadIdx.x / 32] = own;
    __syncthreads();
    total = total_of_warp(threadIdx.x % 32 < 8 ? totals[threadIdx.x % 32] : 0);
  } while (total > 1);
  data[threadIdx.x] = value;
}
void start_until_small(float *data) { until_small<<<1, 256>>>(data); }

// Each thread begins with another length, and all end with the largest.
__global__ void to_longest(const int *lengths, int *out) {
  int longest = lengths[threadIdx.x / 32];
  for (int row = 0; row < 8; ++row)
    longest = max(longest, lengths[row]);
  for (int step = 0; step < longest; ++step)
    __syncthreads();
  out[threadIdx.x] = longest;
}
void start_to_longest(const int *lengths, int *out) { to_longest<<<1, 256>>>(lengths, out); }
