#include <cutidy/dispatch_length.h>
#include <cutidy/for_each_with_scratch.h>
#include <cutidy/local_array.h>
#include <thrust/device_vector.h>

template <class Array> __device__ int fibonacci(Array &&terms, int length) {
  for (int i = 0; i < length; ++i)
    terms[i] = i < 2 ? 1 : terms[i - 1] + terms[i - 2];
  return terms[length - 1];
}

int main() {
  const int length = 8;
  thrust::device_vector<int> out(1000);
  thrust::for_each(out.begin(), out.end(), [=] __device__(int &x) {
    x = cutidy::dispatch_length<4, 8>(
        length,
        [](auto n) {
          int terms[n.value];
          return fibonacci(terms, n.value);
        },
        [](int n) { return fibonacci(cutidy::local_array<int>(n), n); });
  });
  cutidy::for_each_with_scratch<int>(
      out.begin(), out.end(), length,
      [=] __device__(int &x, cutidy::strided_span<int> terms) {
        x += fibonacci(terms, length);
      });
  return out[999] == 42 ? 0 : 1;
}
