// Views, state, storage and choice, each beside the code that it stands for.
#include "timing.h"
#include <cutidy/choice.h>
#include <cutidy/ordered.h>
#include <cutidy/owning_view.h>
#include <cutidy/upload.h>
#include <thrust/random.h>
#include <thrust/sequence.h>

using timing::compare;
using words = thrust::device_vector<unsigned>;
constexpr int count = 1 << 27;

/// Keeps cudaMalloc out of the times, on both sides of a comparison.
struct fixed_allocator {
  using value_type = char;
  thrust::device_vector<char> memory = thrust::device_vector<char>(1 << 26);
  char *allocate(std::ptrdiff_t) { return memory.data().get(); }
  void deallocate(char *, std::size_t) {}
};

template <class Table> struct look_up {
  Table table;
  __device__ unsigned operator()(unsigned x) const { return table[x % 4096]; }
};

template <class Vector, class Function>
timing::action transforming(const Vector &in, Vector &out, Function function) {
  return [&in, &out, function] {
    thrust::transform(thrust::cuda::par_nosync, in.begin(), in.end(),
                      out.begin(), function);
  };
}

void time_views(const words &in, words &out) {
  const words table(in.begin(), in.begin() + 4096);
  const auto raw =
      transforming(in, out, look_up<const unsigned *>{table.data().get()});
  compare("`device_view`",
          transforming(in, out,
                       look_up<cutidy::device_view<const unsigned>>{table}),
          {raw});
  compare("`owning_view`",
          transforming(in, out, look_up<cutidy::owning_view<unsigned>>{table}),
          {raw});
}

struct ramp {
  unsigned factor;
  __device__ unsigned operator()(unsigned x) { return x * factor++; }
  __host__ __device__ void discard(std::size_t calls) { factor += calls; }
};

struct running_total {
  unsigned total = 0;
  __device__ unsigned operator()(unsigned x) { return total += x; }
  __host__ __device__ auto running() { return cutidy::sum_of(total); }
};

struct final_total {
  unsigned total = 0;
  __device__ void operator()(unsigned x) { total += x; }
  __host__ __device__ auto results() { return cutidy::sum_of(total); }
};

struct times_index {
  __device__ unsigned operator()(unsigned x, unsigned i) const {
    return x * (2 + i);
  }
};

void time_state(const words &in, words &out) {
  namespace ordered = cutidy::ordered;
  fixed_allocator allocator;
  const auto policy = thrust::cuda::par_nosync(allocator);
  const auto first = in.begin();
  const auto last = in.end();
  compare(
      "`ordered::transform`, a counter",
      [&] { ordered::transform(policy, first, last, out.begin(), ramp{2}); },
      {[&] {
        thrust::transform(policy, first, last,
                          thrust::counting_iterator<unsigned>(0), out.begin(),
                          times_index{});
      }});
  compare("`ordered::transform`, a running total",
          [&] {
            ordered::transform(policy, first, last, out.begin(),
                               running_total{});
          },
          {[&] { thrust::inclusive_scan(policy, first, last, out.begin()); }});
  final_total sum;
  compare("`ordered::for_each`, a sum read back",
          [&] { ordered::for_each(policy, first, last, std::ref(sum)); },
          {[&] { sum.total = thrust::reduce(policy, first, last); }});
}

struct alignas(8) phasor {
  float x, y;
  __host__ __device__ phasor(float x = 0, float y = 0) : x(x), y(y) {}
};

__constant__ float2 plain_factors[16];
__constant__ cutidy::uninitialized<phasor[16]> stored_factors;

template <class T, class Tile, class Factors>
__device__ void rotate(T *signal, Tile &tile, const Factors &factors) {
  const unsigned t = threadIdx.x;
  const unsigned u = 255 - t;
  signal += std::size_t{blockIdx.x} * 256;
  tile[t / 128][t / 32 % 4][t % 32] = signal[t];
  __syncthreads();
  const T a = tile[u / 128][u / 32 % 4][u % 32];
  const T b = factors[blockIdx.x % 16];
  signal[t] = {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

__global__ void rotate_plain(void *signal) {
  __shared__ float2 tile[2][4][32];
  rotate(static_cast<float2 *>(signal), tile, plain_factors);
}

__global__ void rotate_stored(void *signal) {
  __shared__ cutidy::uninitialized<phasor[2][4][32]> tile;
  rotate(static_cast<phasor *>(signal), tile, stored_factors);
}

void time_storage(void *signal) {
  const std::vector<phasor> factors(16, phasor(0.6F, 0.8F));
  cutidy::upload(stored_factors, factors.data(), 16);
  cudaMemcpyToSymbol(plain_factors, factors.data(), sizeof plain_factors);
  cudaFuncAttributes plain{};
  cudaFuncAttributes stored{};
  cudaFuncGetAttributes(&plain, rotate_plain);
  cudaFuncGetAttributes(&stored, rotate_stored);
  compare("`uninitialized`, " + std::to_string(stored.sharedSizeBytes) +
              " shared bytes against " + std::to_string(plain.sharedSizeBytes),
          [=] { rotate_stored<<<count / 512, 256>>>(signal); },
          {[=] { rotate_plain<<<count / 512, 256>>>(signal); }});
}

struct damp {
  const float rate;
  __device__ float operator()(float x) const { return x - rate * x; }
};

struct boost {
  const float rate, bias;
  __device__ float operator()(float x) const { return x + rate * x + bias; }
};

int main() {
  timing::print_heading();
  words in(count);
  words out(count);
  thrust::sequence(in.begin(), in.end(), 1U, 2654435761U);
  time_views(in, out);
  time_state(in, out);

  thrust::device_vector<float> signal = in;
  thrust::device_vector<float> result(count);
  time_storage(signal.data().get());
  compare(
      "`choice`",
      transforming(signal, result, cutidy::choice<damp, boost>(boost{2, 1})),
      {transforming(signal, result, boost{2, 1})});
}
