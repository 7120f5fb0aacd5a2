// 2^20 threads each write h doubles, and read them back in reverse.
#include "timing.h"
#include <cutidy/dispatch_length.h>
#include <cutidy/for_each_with_scratch.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>

constexpr int threads = 1 << 20;
constexpr int block = 256;

template <class Array> __device__ double smooth(Array &&window, int h, int id) {
  double x = id % 97;
  for (int i = 0; i < h; ++i)
    window[i] = x = x / 2 + i;
  double sum = 0;
  for (int i = h - 1; i >= 0; --i)
    sum = sum / 2 + window[i];
  return sum;
}

__device__ int thread_id() {
  return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

template <int Capacity> __global__ void run_time_bound(int h, double *out) {
  double window[Capacity];
  out[thread_id()] = smooth(window, h, thread_id());
}

template <int H> __global__ void constant_size(int, double *out) {
  double window[H];
  out[thread_id()] = smooth(window, H, thread_id());
}

__global__ void with_new(int h, double *out) {
  auto *window = new double[h];
  out[thread_id()] = smooth(window, h, thread_id());
  delete[] window;
}

template <class Array> __global__ void with_array(int h, double *out) {
  Array window(h);
  out[thread_id()] = smooth(window, h, thread_id());
}

__global__ void dispatched(int h, double *out) {
  out[thread_id()] = cutidy::dispatch_length<4, 8, 16>(
      h,
      [](auto n) {
        double window[n.value];
        return smooth(window, n.value, thread_id());
      },
      [](int n) {
        return smooth(cutidy::local_array<double>(n), n, thread_id());
      });
}

template <int H> __global__ void specialised(double *out) {
  double window[H];
  out[thread_id()] = smooth(window, H, thread_id());
}

struct strided {
  double *first;
  int stride;
  __device__ double &operator[](int i) const {
    return first[static_cast<std::ptrdiff_t>(i) * stride];
  }
};

__global__ void in_shared(int h, double *out) {
  extern __shared__ double memory[];
  out[thread_id()] =
      smooth(strided{memory + threadIdx.x, static_cast<int>(blockDim.x)}, h,
             thread_id());
}

__global__ void in_global(int h, double *out, double *workspace) {
  const int resident = static_cast<int>(gridDim.x * blockDim.x);
  for (int id = thread_id(); id < threads; id += resident)
    out[id] = smooth(strided{workspace + thread_id(), resident}, h, id);
}

struct with_scratch {
  int h;
  double *out;
  __device__ void operator()(int id,
                             cutidy::strided_span<double> window) const {
    out[id] = smooth(window, h, id);
  }
};

int main() {
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, std::size_t{8} << 30);
  timing::print_heading();
  int processors = 0;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  thrust::device_vector<double> results(threads);
  thrust::device_vector<double> workspace(std::size_t{2048} * processors * 256);
  double *const out = results.data().get();
  const auto launch = [=](void (*kernel)(int, double *), int h) {
    return timing::action([=] { kernel<<<threads / block, block>>>(h, out); });
  };
  const auto at = [](const char *what, int h) {
    return what + (", h = " + std::to_string(h));
  };

  using local = cutidy::local_array<double>;
  using interleaved = cutidy::interleaved_array<double>;
  for (const int h : {4, 16, 32}) {
    timing::compare(at("`local_array` inline", h), launch(with_array<local>, h),
                    {launch(run_time_bound<32>, h)});
    timing::compare(at("`interleaved_array` inline", h),
                    launch(with_array<interleaved>, h),
                    {launch(run_time_bound<32>, h)});
  }
  timing::compare(at("`local_array` spilling", 256),
                  launch(with_array<local>, 256), {launch(with_new, 256)}, 3,
                  1);
  timing::compare(at("`interleaved_array` spilling", 256),
                  launch(with_array<interleaved>, 256), {launch(with_new, 256)},
                  3, 1);

  const auto on_host = [=](int h) {
    return [=] {
      cutidy::dispatch_length<4, 16, 64, 256>(
          h,
          [=](auto n) {
            specialised<n.value><<<threads / block, block>>>(out);
          },
          [=](int n) {
            with_array<local><<<threads / block, block>>>(n, out);
          });
    };
  };
  const std::pair<int, void (*)(int, double *)> constants[] = {
      {4, constant_size<4>},
      {16, constant_size<16>},
      {64, constant_size<64>},
      {256, constant_size<256>}};
  for (const auto &[h, kernel] : constants) {
    timing::compare(at("`dispatch_length` on the host", h), on_host(h),
                    {launch(kernel, h)});
    if (h <= 16)
      timing::compare(at("`dispatch_length` in the kernel", h),
                      launch(dispatched, h), {launch(kernel, h)});
  }

  const thrust::counting_iterator<int> ids(0);
  for (const int h : {4, 16, 64, 256}) {
    std::vector<timing::action> layouts = {
        launch(run_time_bound<256>, h), [&, h] {
          in_global<<<processors * 8, block>>>(h, out, workspace.data().get());
        }};
    for (const int size : {64, 128, 256})
      if (const std::size_t bytes = sizeof(double) * h * size;
          bytes <= 48 << 10)
        layouts.emplace_back(
            [=] { in_shared<<<threads / size, size, bytes>>>(h, out); });
    timing::compare(
        at("`for_each_with_scratch`", h),
        [=] {
          cutidy::for_each_with_scratch<double>(thrust::cuda::par_nosync, ids,
                                                ids + threads, h,
                                                with_scratch{h, out});
        },
        layouts);
  }
}
