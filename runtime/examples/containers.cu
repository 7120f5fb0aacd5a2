#include <cutidy/owning_view.h>
#include <thrust/transform.h>
#include <vector>

struct price_of {
  cutidy::device_view<const int> prices; // The caller keeps these alive.
  cutidy::owning_view<int> fees;         // The functor keeps these.
  __device__ int operator()(int code) const {
    return prices[code] + fees[code];
  }
};

int main() {
  const thrust::device_vector<int> prices{10, 20};
  thrust::device_vector<int> codes{1, 0};
  thrust::transform(codes.begin(), codes.end(), codes.begin(),
                    price_of{prices, std::vector<int>{1, 2}});
  return codes[0] == 22 && codes[1] == 11 ? 0 : 1;
}
