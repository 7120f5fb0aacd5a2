// Picks one of two functors with different constructors at run time, then uses it.
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/transform.h>

struct Damp {
  const float rate;
  Damp(float r) : rate(r) {}
  __host__ __device__ float operator()(const float &x, const float &y) const {
    return x - rate * y;
  }
};

struct Boost {
  const float rate, bias;
  Boost(float r, float b) : rate(r), bias(b) {}
  __host__ __device__ float operator()(const float &x, const float &y) const {
    return x + rate * y + bias;
  }
};

bool gives(int mode, float want) {
  const int n = 100000;
  thrust::device_vector<float> x(n, 8), y(n, 4), r(n);
  switch (mode) {
  case 1: {
    Damp step(0.25f);
    break;
  }
  case 2: {
    Boost step(0.5f, 1);
    break;
  }
  }
  thrust::transform(x.begin(), x.end(), y.begin(), r.begin(), step);
  return thrust::count(r.begin(), r.end(), want) == n;
}

int main() { return gives(1, 7) && gives(2, 11) ? 0 : 1; }
