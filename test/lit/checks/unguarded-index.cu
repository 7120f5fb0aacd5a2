// RUN: %expect_findings

__global__ void no_guard(int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = n - i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads of the last block index past the count{{.*}} [cutidy-unguarded-index]
  // CHECK: note: with a count such as
  // CHECK: note: the grid is rounded up here
}

__global__ void late_guard(const int *in, int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int value = in[i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
  // CHECK: note: with the count of 1000, thread 232 of block 3 has the index 1000 in x
  if (i < n)
    out[i] = value;
}

__global__ void columns_only(float *image, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width)
    image[y * width + x] = height;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
}

__global__ void not_told(int *out) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
}

void start(int *in, int *out, int n, float *image) {
  no_guard<<<(n + 255) / 256, 256>>>(out, n);
  late_guard<<<(1000 + 255) / 256, 256>>>(in, out, 1000);
  const int width = 100, height = 70;
  columns_only<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(image, width, height);
  int *sized;
  cudaMalloc(&sized, n * sizeof(int));
  not_told<<<(n + 127) / 128, 128>>>(sized);
  cudaFree(sized);
}

__global__ void four_each(int *data, int n) {
  const int first = blockIdx.x * 256 + threadIdx.x;
  if (first >= n)
    return;
  for (int k = 0; k < 4; ++k)
    data[first + 64 * k] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
}

__global__ void by_ceil(int *out, int n) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = n;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
}

void start_more(int *data, int n) {
  four_each<<<(n + 255) / 256, 64>>>(data, n);
  by_ceil<<<ceil(n / 256.0), 256>>>(data, n);
}

__global__ void first_of_four(int *data, int n) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
  if (first < n)
    for (int k = 0; k < 4; ++k)
      data[first + k] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
  // CHECK: note: with the count of 1001, thread 58 of block 3 has the index 1001 in x
}

void start_sized() {
  int *data;
  cudaMalloc(&data, 1001 * sizeof(int));
  const int n = 1001;
  first_of_four<<<(n + 255) / 256, 64>>>(data, n);
  cudaFree(data);
}
