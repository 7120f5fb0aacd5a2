// RUN: %expect_clean

__global__ void elected(int *total, const int *keys, int wanted) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0)
    total[0] += 1;
  if (keys[i] == wanted)
    total[1] += i;
}

// It reads no block index, so it is meant for one block.
__global__ void one_block(int *total) { total[threadIdx.x] += 1; }

// It reads no thread index, so it is meant for one thread in each.
__global__ void one_thread(int *total) { total[blockIdx.x] += 1; }

__global__ void same_flag(const int *in, int *flag) {
  if (in[threadIdx.x] > 0 && !*flag)
    *flag = 1;
}

__global__ void permuted(const int *order, int *data) { data[order[threadIdx.x]] += 1; }

__global__ void spares_an_atomic(const int *in, int *record) {
  if (in[threadIdx.x] > *record)
    atomicMax(record, in[threadIdx.x]);
}

__global__ void under_lock(int *lock, int *total) {
  if (threadIdx.x != 0)
    return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total += blockIdx.x;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void launched_alone(int *total) { *total += threadIdx.x + blockIdx.x; }
void start(int *total) { launched_alone<<<1, 1>>>(total); }

__global__ void plain_or_atomic(int *total, bool is_alone) {
  if (is_alone)
    total[threadIdx.x] += blockIdx.x;
  else
    atomicAdd(&total[threadIdx.x], blockIdx.x);
}

__global__ void for_one_row(int *total) { total[threadIdx.x] += blockIdx.y; }
void start_rows(int *total, unsigned rows) {
  if (rows == 1)
    for_one_row<<<dim3(1, rows), 64>>>(total);
}

__global__ void own_part(const int *byte_offsets, int *data) {
  data[byte_offsets[blockIdx.x] / 4 + threadIdx.x] += 1;
}

struct Pair {
  int given, result;
};
__global__ void copies_more_than_it_uses(Pair *pairs) {
  const Pair first = pairs[0];
  pairs[threadIdx.x].result = first.given;
}

struct Body {
  float position, force;
};

// The members that others use are stored again as they were.
__global__ void stores_whole_body(Body *bodies, int n) {
  Body own = bodies[threadIdx.x];
  for (int j = 0; j < n; ++j) {
    const Body other = bodies[j];
    own.force += other.position - own.position;
  }
  bodies[threadIdx.x] = own;
}

// The lanes of a warp all copy the same number.
__global__ void shortens_path(int *parent) {
  const int node = threadIdx.x / 32;
  const int above = parent[parent[node]];
  parent[node] = above;
}
