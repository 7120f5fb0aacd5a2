// Faults that must end the kernel with a message. CMakeLists.txt has the texts.
#define CUTIDY_SPILL_WAIT_SECONDS 1
#include <cutidy/choice.h>
#include <cutidy/local_array.h>
#include <cutidy/shared_arrays.h>

__device__ int sink;

__global__ void __launch_bounds__(1024) use_array(int length, int index) {
  cutidy::local_array<int> array(length);
  array[index] = 1;
  __syncthreads();
  sink = array[index];
}

__global__ void use_shared() {
  cuda::std::get<0>(cutidy::shared_arrays<int>(100))[0] = 1;
}

struct one {
  __device__ int operator()() const { return 1; }
};

__global__ void use_choice(cutidy::choice<one> chosen) { sink = chosen(); }

int main(int count, char **arguments) {
  const std::string_view name = count > 1 ? arguments[1] : "";
  if (name == "long")
    use_array<<<64, 64>>>(1 << 28, 0);
  else if (name == "block")
    use_array<<<4, 1024>>>(1 << 16, 0);
  else if (name == "negative")
    use_array<<<1, 1>>>(-1, 0);
  else if (name == "index")
    use_array<<<1, 1>>>(4, 4);
  else if (name == "shared")
    use_shared<<<1, 1, 399>>>();
  else if (name == "choice")
    use_choice<<<1, 1>>>({});
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
