// RUN: %expect_fix
#include <algorithm>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/random.h>

#include "expect.h"

using Host = thrust::host_vector<int>;
using Device = thrust::device_vector<int>;

struct Ramp {
  unsigned factor;
  __host__ __device__ int operator()(int x) { return x * factor++ % 1000; }
};

class Strides {
public:
  explicit Strides(int step) : step_(step) {}
  __host__ __device__ int operator()(int x) {
    advance();
    left_ -= 2;
    position_ += 0.5 * step_;
    return x + up_ + left_ + static_cast<int>(position_);
  }

private:
  __host__ __device__ void advance() { up_ = up_ + step_; }
  const int step_;
  int up_ = 0, left_ = 9;
  double position_ = 0;
};

struct Dice {
  thrust::default_random_engine engine{7};
  int throws = 3;
  __host__ __device__ int operator()(int x) {
    thrust::uniform_int_distribution<int> die(1, 6);
    thrust::normal_distribution<float> noise;
    noise(engine);
    for (int i = 0; i < throws; ++i)
      x += die(engine);
    return x;
  }
};

struct Offsets {
  int cursor = 4;
  __host__ __device__ int operator()(int size) {
    const int start = cursor;
    cursor = start + size;
    return start;
  }
};

template <class T> struct Mixed {
  mutable T peak = 0, previous = 0;
  mutable int odd = 0;
  __host__ __device__ T operator()(T x) const {
    const T change = x - previous;
    previous = x;
    peak = x > peak ? x : peak;
    if (x % 2)
      ++odd;
    return change + peak + odd;
  }
};

struct Summary {
  long sum = 0;
  int low = 1000;
  bool any_zero = false;
  __host__ __device__ void operator()(int x) {
    sum += x;
    if (x < low) low = x;
    if (x == 0) any_zero = true;
  }
};

struct InPlace {
  int total = 0;
  __host__ __device__ void operator()(int &x) {
    total += x;
    x = total;
  }
};

Host input() {
  Host values(50000);
  for (int i = 0; i < 50000; ++i)
    values[i] = (i * 7 + 3) % 101;
  return values;
}

template <class F> bool matches_serial(const Device &got, F functor) {
  Host wanted = input();
  std::transform(wanted.begin(), wanted.end(), wanted.begin(), functor);
  return Host(got) == wanted;
}

int main() {
  const Device in = input();
  Device out(in.size());
  thrust::transform(in.begin(), in.end(), out.begin(), Ramp{2});
  EXPECT(matches_serial(out, Ramp{2}));
  thrust::transform(thrust::device, in.begin(), in.end(), out.begin(), Strides(-3));
  EXPECT(matches_serial(out, Strides(-3)));
  thrust::transform(in.begin(), in.end(), out.begin(), Dice());
  EXPECT(matches_serial(out, Dice()));
  thrust::transform(in.begin(), in.end(), out.begin(), Offsets());
  EXPECT(matches_serial(out, Offsets()));
  thrust::transform(in.begin(), in.end(), out.begin(), Mixed<int>());
  EXPECT(matches_serial(out, Mixed<int>()));

  Summary summary;
  thrust::for_each(in.begin(), in.end(), summary);
  const Host values = input();
  const Summary serial = std::for_each(values.begin(), values.end(), Summary());
  EXPECT(summary.sum == serial.sum && summary.low == 0 && summary.any_zero);

  out = in;
  thrust::for_each(out.begin(), out.end(), InPlace());
  EXPECT(out.back() == serial.sum);

  int next = 500;
  thrust::generate(out.begin(), out.end(), [=] __device__() mutable { return next++; });
  EXPECT(out[0] == 500 && out.back() == 50499);

  thrust::minstd_rand engine;
  thrust::generate(out.begin(), out.end(), engine);
  EXPECT(out[9999] == 399268537); // The standard's value for this engine.
  return failures;
}
