// RUN: %expect_clean

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

using Ints = thrust::device_vector<int>;

#include <cutidy/device_view.h>

struct Reads {
  const int *table;
  __device__ void operator()(int &x) const { x = table[x]; }
};

Reads of(const Ints &table) { return {table.data().get()}; }

void run(Ints &v, Ints &keeper) {
  thrust::for_each(v.begin(), v.end(), of(Ints(4)));

  Ints shrunk(400);
  const Reads still_there = of(shrunk);
  shrunk.resize(4);
  thrust::for_each(v.begin(), v.end(), still_there);

  Ints roomy;
  roomy.reserve(100);
  const Reads has_room = of(roomy);
  roomy.push_back(1);
  thrust::for_each(v.begin(), v.end(), has_room);

  Ints grown(4);
  Reads renewed = of(grown);
  grown.resize(400);
  renewed.table = grown.data().get();
  thrust::for_each(v.begin(), v.end(), renewed);
  grown.resize(4000);

  Reads handed_over;
  {
    Ints inner(4);
    handed_over = of(inner);
    keeper.swap(inner);
  }
  thrust::for_each(v.begin(), v.end(), handed_over);
}
