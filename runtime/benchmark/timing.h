// Times two versions in turns, and prints a row of a Markdown table.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cutidy/detail/cuda_error.h>
#include <functional>
#include <string>
#include <vector>

namespace timing {

using action = std::function<void()>;

static __global__ void hold_back() {
  for (const long long start = clock64(); clock64() - start < 1000000;) {
  }
}

/// The launches queue up behind a kernel that waits, so that kernels of a few
/// microseconds are timed, and not the host.
inline float milliseconds(const action &run, int batch) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  hold_back<<<1, 1>>>();
  cudaEventRecord(start);
  for (int i = 0; i < batch; ++i)
    run();
  cudaEventRecord(stop);
  cutidy::detail::throw_on_error(cudaGetLastError(), "launch");
  cutidy::detail::throw_on_error(cudaEventSynchronize(stop), "benchmark");
  float elapsed = 0;
  cudaEventElapsedTime(&elapsed, start, stop);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  return elapsed / static_cast<float>(batch);
}

/// The baseline is the fastest of \p baselines.
inline void compare(const std::string &what, const action &ours,
                    std::vector<action> baselines, int rounds = 15,
                    int batch = 20) {
  baselines.push_back(ours);
  std::vector<std::vector<float>> times(baselines.size());
  for (int round = -1; round < rounds; ++round)
    for (std::size_t i = 0; i < baselines.size(); ++i)
      if (const float time = milliseconds(baselines[i], batch); round >= 0)
        times[i].push_back(time);
  std::vector<float> medians;
  for (std::vector<float> &each : times) {
    std::sort(each.begin(), each.end());
    medians.push_back(each[each.size() / 2]);
  }
  const float best = *std::min_element(medians.begin(), medians.end() - 1);
  std::printf("| %s | %.4f | %.4f | %.4g |\n", what.c_str(), medians.back(),
              best, medians.back() / best);
  std::fflush(stdout);
}

inline void print_heading() {
  cudaDeviceProp device{};
  cutidy::detail::throw_on_error(cudaGetDeviceProperties(&device, 0), "no GPU");
  std::printf("\n%s, CUDA %d.%d\n\n| What | ms | Baseline ms | Ratio |\n"
              "|---|---|---|---|\n",
              device.name, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
}

} // namespace timing
