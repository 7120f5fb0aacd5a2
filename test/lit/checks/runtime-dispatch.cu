// RUN: %expect_findings

#include <functional>
#include <memory>
#include <thrust/device_vector.h>

using Ints = thrust::device_vector<int>;

struct Add {
  const int *amount;
  __device__ void operator()(int &x) const { x += *amount; }
};

void from_branches(Ints &values, int mode) {
  if (mode == 0) {
    const Ints amounts(1);
    Add step{amounts.data().get()};
  } else if (mode == 1) {
    Add step{nullptr};
  }
  thrust::for_each(values.begin(), values.end(), step);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the functor 'step' is declared in branches{{.*}} [cutidy-runtime-dispatch]
  // CHECK: note: it is used here too
  // CHECK: note: there is no automatic fix: a functor is made from a local of its branch
  thrust::for_each(values.begin(), values.end(), step);
}

void host_only(int &x) { ++x; }

template <class F> void wrapper(Ints &values, F function) {
  thrust::for_each(values.begin(), values.end(), function);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this is the host's address of a function{{.*}} [cutidy-runtime-dispatch]
  // CHECK: note: the host takes the address here
  // CHECK: note: there is no automatic fix
}
void through_a_wrapper(Ints &values) { wrapper(values, host_only); }

struct Filter {
  __host__ __device__ virtual void operator()(int &) const {}
};
struct Invert : Filter {
  __host__ __device__ void operator()(int &x) const override { x = -x; }
};

void sliced(Ints &values) {
  const std::unique_ptr<Filter> filter = std::make_unique<Invert>();
  thrust::for_each(values.begin(), values.end(), *filter);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: only the 'Filter' part of this object{{.*}} [cutidy-runtime-dispatch]
}

struct Holds {
  std::function<void(int &)> action;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a 'std::function' is taken to the device{{.*}} [cutidy-runtime-dispatch]
  __device__ void operator()(int &x) const { action(x); }
};
void holds_a_function(Ints &values, Holds functor) {
  thrust::for_each(values.begin(), values.end(), functor);
}

__host__ __device__ void twice(int &x) { x *= 2; }
__global__ void calls_pointer(void (*function)(int &), int *x) { function(*x); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'function' holds the host's address{{.*}} [cutidy-runtime-dispatch]

__global__ void calls_virtual(const Filter *filter, int *x) { (*filter)(*x); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'filter' leads to an object that the host built{{.*}} [cutidy-runtime-dispatch]
// CHECK: note: the host builds it here

void launches(int *x) {
  calls_pointer<<<1, 1>>>(twice, x);
  Invert on_host;
  Filter *copy;
  cudaMalloc(&copy, sizeof on_host);
  cudaMemcpy(copy, &on_host, sizeof on_host, cudaMemcpyHostToDevice);
  calls_virtual<<<1, 1>>>(copy, x);
}

struct Defaulted {
  void (*step)(int &) = twice;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'step' holds the host's address{{.*}} [cutidy-runtime-dispatch]
  __device__ void operator()(int &x) const { step(x); }
};
__device__ void through_base(const Filter &filter, int &x) { filter(x); }
__global__ void by_value(Invert invert, int *x) { through_base(invert, *x); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'invert' leads to an object that the host built{{.*}} [cutidy-runtime-dispatch]

void more_addresses(Ints &values, int *x, bool up) {
  thrust::for_each(values.begin(), values.end(), Defaulted{});
  by_value<<<1, 1>>>(Invert(), x);
  int (*move)(int) = [](int y) { return y + 1; };
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'move' holds the host's address{{.*}} [cutidy-runtime-dispatch]
  if (!up) move = +[](int y) { return y - 1; };
  thrust::for_each(values.begin(), values.end(), [=] __device__(int &y) { y = move(y); });
}

// Neither of these can give an object the device's vtable.
template <class T> __device__ T from_bits(int bits) {
  T value;
  memcpy(&value, &bits, sizeof(value));
  return value;
}
__global__ void unrelated_bytes(float *out) { new (out) float(from_bits<float>(1)); }

__device__ void run_stage(const Filter &filter, int &x) { filter(x); }
struct Pipeline {
  Invert stage;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'stage' leads to an object that the host built{{.*}} [cutidy-runtime-dispatch]
  __device__ void operator()(int &x) const { run_stage(stage, x); }
};
void as_member(Ints &values) { thrust::for_each(values.begin(), values.end(), Pipeline()); }
