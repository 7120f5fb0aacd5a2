// RUN: %expect_findings

#include <cub/iterator/constant_input_iterator.cuh>
// CHECK: :[[@LINE-1]]:{{.*}} warning: <cub/iterator/constant_input_iterator.cuh> was removed{{.*}} [cutidy-removed-api]
#include <thrust/count.h>
#include <thrust/functional.h>

struct Unary : thrust::unary_function<int, int> {
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'thrust::unary_function' was removed{{.*}} [cutidy-removed-api]
  Unary() : thrust::unary_function<int, int>() {}
  bool operator()(argument_type) const;
};

template <class T> struct Binary : thrust::binary_function<T, T, T> {};
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'thrust::binary_function' was removed{{.*}} [cutidy-removed-api]
Binary<int> once_for_all_instantiations;
Binary<float> so_not_again;

struct Braced : thrust::unary_function<int, int> {
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'thrust::unary_function' was removed{{.*}} [cutidy-removed-api]
// CHECK: note: there is no automatic fix: braces
  int scale;
};
Braced braced{{}, 2};

using Base = thrust::unary_function<int, int>;
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'thrust::unary_function' was removed{{.*}} [cutidy-removed-api]
// CHECK: note: there is no automatic fix
auto negated = thrust::not1(Unary());
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'thrust::not1' was removed{{.*}}cuda::std::not_fn{{.*}} [cutidy-removed-api]
thrust::identity<float> converts;
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'thrust::identity' was removed{{.*}} [cutidy-removed-api]
// CHECK: note: --fix-notes has a fix, in which its replacement does not convert
long nonzero(int *p) { return thrust::count_if(p, p + 2, thrust::identity<bool>()); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'thrust::identity' was removed
// CHECK: note: --fix-notes has a fix, in which its replacement does not convert the argument to 'bool'
cub::Min smallest;
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'cub::Min' was removed{{.*}}cuda::minimum<>{{.*}} [cutidy-removed-api]
template <class T> auto sum() { return cub::Sum{}; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'cub::Sum' was removed{{.*}} [cutidy-removed-api]
cub::ConstantInputIterator<int> ones(1);
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'cub::ConstantInputIterator' was removed{{.*}} [cutidy-removed-api]
