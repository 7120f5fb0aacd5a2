// REQUIRES: kokkos
// RUN: exits 1 same-on-isystem %s -- %kokkos 2>&1 | %only_checked %s
#include <Kokkos_Core.hpp>
#include <vector>
using Field = Kokkos::View<float *>;
using Mirror = Field::HostMirror;

struct Grid {
  Field cells;
  float scale;
  void by_count() { Kokkos::parallel_for(9, KOKKOS_LAMBDA(int i) { cells(i) = 0; }); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'
  void by_range(float &total) const {
    Kokkos::parallel_reduce("sum", Kokkos::RangePolicy<>(0, 9), KOKKOS_LAMBDA(int, float &s) { s += scale; }, total);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'
  }
  void by_tiles() {
    Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {3, 3}), KOKKOS_LAMBDA(int i, int) { cells(i) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'
  }
  void by_teams(Field out) {
    using Teams = Kokkos::TeamPolicy<>;
    Kokkos::parallel_for(Teams(4, 32), KOKKOS_LAMBDA(const Teams::member_type &team) {
      // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this'
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8), [&](int j) { out(j) = scale; });
    });
  }
};

void scan(Field out) {
  std::vector<float> weights(9);
  Kokkos::parallel_scan(9, KOKKOS_LAMBDA(int i, float &s, bool) { out(i) = s += weights[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the captured 'weights' brings a 'std::vector'
}
void host_parameter(Mirror given) { Kokkos::parallel_for(9, KOKKOS_LAMBDA(int i) { given(i) = 0; }); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'given' leads to host memory
void part_of_mirror(Field cells) {
  auto part = Kokkos::subview(Kokkos::create_mirror_view(cells), Kokkos::make_pair(0, 3));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'part' leads to host memory
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { cells(i) = part(i); });
}
void unmanaged(std::vector<float> &values) {
  Kokkos::View<float *, Kokkos::MemoryUnmanaged> wrapped(values.data(), 9);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'wrapped' leads to host memory
  Kokkos::parallel_for(9, KOKKOS_LAMBDA(int i) { wrapped(i) = 0; });
}
void atomic() {
  int *count = static_cast<int *>(Kokkos::kokkos_malloc<Kokkos::HostSpace>(4));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'count' leads to host memory
  Kokkos::parallel_for(9, KOKKOS_LAMBDA(int) { Kokkos::atomic_add(count, 1); });
}

struct Clear {};
struct Fill {};
struct Steps {
  Field cells;
  KOKKOS_FUNCTION void operator()(Clear, int i) const { cells(i) = 0; }
  void operator()(Fill, int i) const { cells(i) = 1; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Steps::operator()' has no __device__
};
void tagged(Steps steps) { Kokkos::parallel_for(Kokkos::RangePolicy<Fill>(0, 9), steps); }

float peek(Field cells) { return cells(0); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: the host follows a pointer to device memory
void serial(Field cells) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, 9), KOKKOS_LAMBDA(int i) { cells(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host follows a pointer to device memory
}
void raw() { *static_cast<int *>(Kokkos::kokkos_malloc(4)) = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: the host follows a pointer to device memory

void lose_updates(Field in, Field total, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { total(0) += in(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: many threads update this place
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&total(0), in(i)); });
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { total(0) += in(i); });
}
