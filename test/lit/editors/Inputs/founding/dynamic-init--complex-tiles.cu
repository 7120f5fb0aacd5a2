// Rotates a signal by constant twiddle factors, staged through a three-dimensional shared tile.
#include <thrust/complex.h>

struct Phasor {
  float re, im;
  __host__ __device__ Phasor(float r = 0, float i = 0) { re = r, im = i; }
  __host__ __device__ Phasor operator*(Phasor o) const {
    return {re * o.re - im * o.im, re * o.im + im * o.re};
  }
};

__device__ __constant__ Phasor twiddle[16];

__global__ void rotate(Phasor *signal) {
  __shared__ Phasor tile[2][4][32];
  __shared__ thrust::complex<float> gain[1]; // its constructor is trivial in current Thrust
  const int t = threadIdx.x, u = 255 - t;
  tile[t / 128][t / 32 % 4][t % 32] = signal[t];
  if (t == 0)
    gain[0] = thrust::complex<float>(2, 0);
  __syncthreads();
  signal[t] = tile[u / 128][u / 32 % 4][u % 32] * twiddle[t % 16] * Phasor(gain[0].real());
}

int main() {
  Phasor factors[16], host[256], *signal;
  for (int i = 0; i < 16; ++i)
    factors[i] = Phasor(0, i);
  for (int i = 0; i < 256; ++i)
    host[i] = Phasor(i, 0);
  cudaMemcpyToSymbol(twiddle, factors, sizeof(factors));
  cudaMalloc(&signal, sizeof(host));
  cudaMemcpy(signal, host, sizeof(host), cudaMemcpyHostToDevice);
  rotate<<<1, 256>>>(signal);
  if (cudaMemcpy(host, signal, sizeof(host), cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  for (int i = 0; i < 256; ++i)
    if (host[i].re != 0 || host[i].im != 2 * (255 - i) * (i % 16))
      return 1;
  return 0;
}
