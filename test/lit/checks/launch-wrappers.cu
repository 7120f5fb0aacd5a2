// RUN: exits 1 same-with-cache %s --config="{CheckOptions: {cutidy.LaunchWrappers: 'my::submit'}}" \
// RUN:   -- --extended-lambda 2>&1 | %only_checked %s

namespace Kokkos {
struct Serial {};
template <class> struct RangePolicy {};
template <class Policy, class F> void parallel_for(const Policy &, const F &);
} // namespace Kokkos
namespace RAJA {
template <int> struct cuda_exec {};
struct seq_exec {};
template <class Policy, class F> void forall(int, F &&);
} // namespace RAJA
namespace my {
template <class F> void submit(F);
template <class F> void unlisted(F);
} // namespace my

struct Solver {
  int *values;
  void run() {
    Kokkos::parallel_for(9, [=] __host__ __device__(int i) { values[i] = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'
    RAJA::forall<RAJA::cuda_exec<256>>(9, [](int) {});
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda has no __device__
    my::submit([=] __device__ { values[0] = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'

    Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(), [=] __host__ __device__(int i) { values[i] = 0; });
    RAJA::forall<RAJA::seq_exec>(9, [&](int i) { values[i] = 0; });
    my::unlisted([=] __host__ __device__ { values[0] = 0; });
  }
};
