#include <cuda/std/complex>
#include <cutidy/shared_arrays.h>
#include <cutidy/upload.h>

using complex = cuda::std::complex<float>;

__constant__ cutidy::uninitialized<complex> turn;
__device__ float result;

__global__ void rotate() {
  __shared__ cutidy::uninitialized<complex[2][16]> tile;
  cutidy::construct_in_block(tile, 3.0F, 0.0F);
  const auto [parts, flags] = cutidy::shared_arrays<float, bool>(32, 32);
  const unsigned t = threadIdx.x;
  parts[t] = (tile[t / 16][t % 16] * *turn).imag();
  flags[t] = parts[t] > 0;
  __syncthreads();
  if (t == 0 && flags[31])
    result = parts[31];
}

int main() {
  cutidy::upload(turn, complex(0, 1));
  rotate<<<1, 32, cutidy::shared_bytes<float, bool>(32, 32)>>>();
  float got = 0;
  cudaMemcpyFromSymbol(&got, result, sizeof got);
  return got == 3 ? 0 : 1;
}
