// RUN: %expect_clean

#include <cutidy/choice.h>
#include <functional>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>

using Step = void (*)(int &);
__host__ __device__ void twice(int &x) { x *= 2; }
__device__ Step on_device = twice;
__device__ Step table[] = {twice};

struct Calls {
  Step step;
  __device__ void operator()(int &x) const { step(x); }
};

__global__ void calls_pointer(Step step, int *x) { step(*x); }
__global__ void calls_table(int *x) {
  table[0](*x);
  Calls{twice}(*x);
}

void addresses_from_the_device(thrust::device_vector<int> &values, int *x) {
  Step step = nullptr;
  cudaMemcpyFromSymbol(&step, on_device, sizeof step);
  calls_pointer<<<1, 1>>>(step, x);
  thrust::for_each(values.begin(), values.end(), Calls{step});
  thrust::for_each(values.begin(), values.end(), step);
}

void stays_on_the_host(int *x) {
  thrust::for_each(thrust::host, x, x + 1, twice);
  const std::function<void(int &)> action = twice;
  thrust::for_each(x, x + 1, action);
}

struct Shape {
  __host__ __device__ virtual void operator()(int &) const {}
};
struct Square : Shape {
  __host__ __device__ void operator()(int &x) const override { x *= x; }
};
struct Renamed : Shape {};

__global__ void build(Shape *where) { new (where) Square; }
__global__ void use(const Shape *shape, int *x) { (*shape)(*x); }

void polymorphic(thrust::device_vector<int> &values, int *x, const Shape &unknown) {
  Shape *shape;
  cudaMalloc(&shape, sizeof(Square));
  build<<<1, 1>>>(shape);
  use<<<1, 1>>>(shape, x);
  thrust::for_each(values.begin(), values.end(), Square());
  const Shape &nothing_is_lost = Renamed();
  thrust::for_each(values.begin(), values.end(), nothing_is_lost);
  thrust::for_each(values.begin(), values.end(), unknown);
}

void chosen_well(thrust::device_vector<int> &values, bool squares) {
  cutidy::choice<Square, Shape> step;
  if (squares) {
    Square inner;
    step = inner;
  }
  thrust::for_each(values.begin(), values.end(), step);
}

__host__ __device__ int halve(int x) { return x / 2; }
struct BuiltThere { int (*step)(int) = halve; };
struct LivesThere { int (*step)(int) = halve; };
__device__ LivesThere resident;
__device__ void through_base(const Shape &shape, int &x) { shape(x); }
__global__ void own_addresses(int *x) {
  BuiltThere built;
  int (*next)(int) = [](int y) { return y + 1; };
  *x = next(built.step(resident.step(*x)));
  Square square;
  through_base(square, *x);
}

struct Stage {
  __host__ __device__ virtual int apply(int x) const { return x; }
};
__host__ __device__ int run_stage(const Stage &stage, int x) { return stage.apply(x); }
struct Pipeline {
  Stage stage;
  __host__ __device__ void operator()(int &x) const { x = run_stage(stage, x); }
};
__global__ void built_here(int *x) { thrust::for_each(thrust::device, x, x + 4, Pipeline()); }
void on_each_side(int *x) {
  built_here<<<1, 1>>>(x);
  thrust::for_each(thrust::host, x, x + 4, Pipeline());
}
