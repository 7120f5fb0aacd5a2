// RUN: %expect_clean

__global__ void no_guard(int *out, int n) { out[blockIdx.x * blockDim.x + threadIdx.x] = n; }

__global__ void clamped(const int *in, int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int value = in[min(i, n - 1)];
  if (i < n)
    out[i] = value;
}

__global__ void strided(int *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = 0;
}

void start(int *in, int *out, int n) {
  const int even = 1024;
  no_guard<<<(even + 255) / 256, 256>>>(out, even);
  const int blocks = (n + 255) / 256;
  int *padded;
  cudaMalloc(&padded, blocks * 256 * sizeof(int));
  no_guard<<<blocks, 256>>>(padded, n);
  cudaFree(padded);
  clamped<<<blocks, 256>>>(in, out, n);
  strided<<<blocks, 256>>>(out, n);
}

__global__ void in_range(int *out, int n, int begin, int end) {
  const int i = begin + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < end)
    out[i] = n;
}

__global__ void four_each(int *data, int n) {
  for (int i = blockIdx.x * 256 + threadIdx.x, k = 0; k < 4; ++k, i += 64)
    if (i < n)
      data[i] = 0;
}

void start_more(int *out, int n, int begin, int end) {
  in_range<<<(n - 1) / 64 + 1, 64>>>(out, n, begin, end);
  four_each<<<(n + 255) / 256, 64>>>(out, n);
  int *masked;
  cudaMalloc(&masked, ((n + 127) & ~127) * sizeof(int));
  no_guard<<<(n + 63) / 64, 64>>>(masked, n);
  cudaFree(masked);
}

// The threads of a row load a tile together, whichever column each is for.
__global__ void tiled_product(const float *a, const float *b, float *c, int n) {
  __shared__ float left[16][16], right[16][16];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
  float sum = 0;
  for (int k = 0; k < n; k += 16) {
    left[y][x] = k + x < n && row < n ? a[row * n + k + x] : 0;
    right[y][x] = k + y < n && column < n ? b[(k + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < 16; ++i)
      sum += left[y][i] * right[i][x];
    __syncthreads();
  }
  if (row < n && column < n)
    c[row * n + column] = sum;
}
void start_tiled(const float *a, const float *b, float *c, int n) {
  tiled_product<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(a, b, c, n);
}
