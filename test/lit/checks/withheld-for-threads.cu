// RUN: %expect_findings

__global__ void closes_the_list(int *starts, int *sizes, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  sizes[i] = 4;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
  // CHECK: note: there is no automatic fix: a spare thread may have work of its own
  if (i == n)
    starts[n] = 4 * n;
}

void start(int *starts, int *sizes, int n) { closes_the_list<<<n / 256 + 1, 256>>>(starts, sizes, n); }

__global__ void keeps_an_address(int *out) {
  const int *kept;
  if (threadIdx.x < 8) {
    const int own = out[threadIdx.x];
    kept = &own;
    __syncthreads();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: only some threads reach this barrier
    // CHECK: note: there is no automatic fix: a variable of the branch is used across the barrier
    out[threadIdx.x] = *kept + 1;
  }
  out[64 + threadIdx.x] = 0;
}

__global__ void keeps_the_place_too(const int *in, int *best) {
  if (in[threadIdx.x] > best[0]) {
    best[0] = in[threadIdx.x];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
    // CHECK: note: there is no automatic fix: no one atomic does this
    best[1] = threadIdx.x;
  }
}

__global__ void appends(const int *in, int *queue, int *count) {
  if (in[threadIdx.x] > 0) {
    queue[*count] = threadIdx.x;
    (*count)++;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
    // CHECK: note: there is no automatic fix: other code reads or writes the place meanwhile
  }
}

__global__ void skips_a_round(const int *in, int *out, int rounds) {
  __shared__ int staged[64];
  for (int round = 0; round < rounds; ++round) {
    staged[threadIdx.x] = in[round * 64 + threadIdx.x];
    const bool skip = in[threadIdx.x] < 0;
    if (skip)
      continue;
    out[threadIdx.x] += staged[63 - threadIdx.x];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
    // CHECK: note: there is no automatic fix: no statement between the two is reached by the whole block
  }
}

__global__ void strides(const int *in, int *out, int n) {
  __shared__ int staged[64];
  for (int i = threadIdx.x; i < n; i += 64) {
    staged[threadIdx.x] = in[i];
    out[i] = staged[threadIdx.x ^ 1];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
    // CHECK: note: there is no automatic fix: no statement between the two is reached by the whole block
  }
  __syncthreads();
  out[n + threadIdx.x] = staged[0];
}

__global__ void checks_in_debug(const int *in, int *out) {
  __shared__ int staged[64];
  staged[threadIdx.x] = in[threadIdx.x];
#ifndef NDEBUG
  out[64 + threadIdx.x] = staged[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
  // CHECK: note: there is no automatic fix: it would be under an #if
#endif
  out[threadIdx.x] = staged[63 - threadIdx.x];
}

__global__ void fills(int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = n;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
  // CHECK: note: there is no automatic fix: the grid of another launch is not rounded up from 'n'
}

__global__ void clears_bins(int *out, int *bins, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = n;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
  // CHECK: note: there is no automatic fix: a spare thread may have work of its own
  bins[i] = 0;
}

__global__ void offsets(int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = n - i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the spare threads
  // CHECK: note: --fix-notes has a fix, in which 'n' is the number of elements, and not the last index
}

void start_others(int *in, int *out, int n) {
  skips_a_round<<<1, 64>>>(in, out, n);
  strides<<<1, 64>>>(in, out, n);
  checks_in_debug<<<1, 64>>>(in, out);
  const int blocks = (n + 255) / 256;
  fills<<<blocks, 256>>>(out, n);
  fills<<<4, 256>>>(in, 0);
  int *bins;
  cudaMalloc(&bins, blocks * 256 * sizeof(int));
  clears_bins<<<blocks, 256>>>(out, bins, n);
  offsets<<<(n + 1 + 255) / 256, 256>>>(out, n);
}

__global__ void may_weigh(const int *in, int *sum) {
  *sum += in[threadIdx.x]
  // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
  // CHECK: note: there is no automatic fix: the statement has an #if or a comment
#ifdef BIAS
          + BIAS
#endif
      ;
}

__global__ void may_mask(const int *in, int *out) {
  __shared__ int staged[64];
  staged[threadIdx.x] = in[threadIdx.x];
#ifdef MASKED
  if (threadIdx.x < 40)
#endif
    out[threadIdx.x] = staged[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
  // CHECK: note: there is no automatic fix: in another build the statement may begin earlier
}

template <class T> __global__ void adds_any(const T *in, int *sum) { *sum += in[threadIdx.x]; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
// CHECK: note: there is no automatic fix: no one atomic does this

void start_more(int *in, float *reals, int *out) {
  may_mask<<<1, 64>>>(in, out);
  adds_any<<<1, 64>>>(in, out);
  adds_any<<<1, 64>>>(reals, out);
}

__global__ void scans_by_data(int *row) {
  __shared__ int sums[64];
  sums[threadIdx.x] = row[threadIdx.x];
  __syncthreads();
  if (sums[threadIdx.x] > 0)
    sums[threadIdx.x] += sums[threadIdx.x ^ 32];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this races with another thread
  // CHECK: note: there is no automatic fix: the test may change meanwhile
}

__global__ void shuffles_a_load(int *row) {
  if (threadIdx.x > 0)
    row[64 + threadIdx.x] = __shfl_up_sync(0xffffffff, row[threadIdx.x - 1], 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the mask names lanes
  // CHECK: note: there is no automatic fix: lanes would read from those
  row[128 + threadIdx.x] = 0;
}
void start_steps(int *row) {
  scans_by_data<<<1, 64>>>(row);
  shuffles_a_load<<<1, 32>>>(row);
}
