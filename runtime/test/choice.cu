#include "testing.h"
#include <cutidy/choice.h>
#include <cutidy/functor.h>
#include <cutidy/owning_view.h>
#include <thrust/count.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

using ints = thrust::device_vector<int>;

struct scale {
  const int factor;
  explicit scale(int factor) : factor(factor) {}
  __host__ __device__ int operator()(int x) const { return x * factor; }
};

struct shift {
  const int first, second;
  shift(int first, int second) : first(first), second(second) {}
  __host__ __device__ long operator()(int x) { return x + first + second; }
};

struct look_up {
  cutidy::owning_view<int> table;
  __host__ __device__ int operator()(int x) const { return table[x]; }
};

using step = cutidy::choice<scale, shift, look_up>;

template <class Function> ints applied(Function function) {
  ints values{0, 1, 2};
  thrust::transform(values.begin(), values.end(), values.begin(), function);
  return values;
}

TEST(it_is_assigned_despite_const_members) {
  step chosen;
  EXPECT(!chosen.has_value());
  chosen = scale(3);
  EXPECT(chosen.holds<scale>() && applied(chosen) == ints{0, 3, 6});
  chosen = shift(1, 2);
  EXPECT(applied(chosen) == ints{3, 4, 5});
  chosen = look_up{{7, 8, 9}};
  const step copy = chosen;
  chosen = step();
  EXPECT(!chosen && applied(copy) == ints{7, 8, 9});
}

TEST(it_works_inside_an_iterator) {
  const ints values{1, 2, 3};
  const auto first = thrust::make_transform_iterator(
      values.begin(), cutidy::choice<scale, shift>(scale(2)));
  EXPECT(thrust::reduce(first, first + 3) == 12);
}

step named(std::string_view name) {
  return step::from_name(name, {{"scale", scale(2)}, {"shift", shift(1, 0)}});
}

TEST(it_is_chosen_by_name) {
  EXPECT(applied(named("shift")) == ints{1, 2, 3});
  EXPECT(testing::contains(
      testing::thrown<std::invalid_argument>([] { named("spin"); }),
      "no 'spin'; the names are 'scale', 'shift'"));
}

TEST(a_visit_gets_the_functor_itself) {
  EXPECT(named("scale").visit([](const auto &functor) {
    return std::is_same_v<decltype(functor), const scale &>;
  }));
  EXPECT(named("scale").visit([](auto functor) { return applied(functor); }) ==
         ints{0, 2, 4});
}

TEST(an_empty_one_says_so) {
  using testing::thrown;
  EXPECT(
      testing::contains(thrown<std::logic_error>([] { step()(1); }), "empty"));
  EXPECT(testing::contains(
      thrown<std::logic_error>([] { step().visit([](auto) {}); }), "empty"));
}

__host__ __device__ int twice(int x) { return 2 * x; }
__host__ __device__ int negated(int x) { return -x; }
__host__ __device__ int squared(int x) { return x * x; }

TEST(functions_become_functors) {
  using either = cutidy::function_choice<twice, negated>;
  EXPECT(applied(cutidy::functor<squared>{}) == ints{0, 1, 4});
  EXPECT(applied(either(twice)) == ints{0, 2, 4});
  EXPECT(applied(either(negated)) == ints{0, -1, -2});
  EXPECT(!either(nullptr));
  EXPECT(!testing::thrown<std::logic_error>([] { either()(1); }).empty());
  EXPECT(!testing::thrown<std::invalid_argument>([] {
            return either(squared);
          }).empty());
}

#if ON_GPU
__device__ int halved(int x) { return x / 2; }

struct lane {
  __device__ int operator()(int) const { return static_cast<int>(threadIdx.x); }
};

template <class Function> __global__ void apply(Function function, int *out) {
  out[threadIdx.x] = function(8);
}

TEST(kernels_and_device_only_functors_work) {
  ints out(2);
  cutidy::choice<lane, cutidy::functor<halved>> chosen = lane{};
  apply<<<1, 2>>>(chosen, out.data().get());
  EXPECT(out == ints{0, 1});
  chosen = cutidy::functor<halved>{};
  EXPECT(applied(chosen) == ints{0, 0, 1});
}
#endif

int main() { return testing::run_all(); }
