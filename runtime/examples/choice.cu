#include <cutidy/choice.h>
#include <thrust/device_vector.h>
#include <thrust/transform.h>

struct scale {
  const float factor;
  __device__ float operator()(float x) const { return x * factor; }
};

struct clamp {
  const float low, high;
  __device__ float operator()(float x) const {
    return fminf(fmaxf(x, low), high);
  }
};

int main(int count, char **arguments) {
  const auto step = cutidy::choice<scale, clamp>::from_name(
      count > 1 ? arguments[1] : "clamp",
      {{"scale", scale{2}}, {"clamp", clamp{0, 1}}});
  thrust::device_vector<float> values(1000, 0.5F);
  thrust::transform(values.begin(), values.end(), values.begin(), step);
  return values[0] == (step.holds<scale>() ? 1 : 0.5F) ? 0 : 1;
}
