// RUN: %expect_clean

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

using Ints = thrust::device_vector<int>;

struct Flagged {
  int *table;
  bool owns;
  ~Flagged() { if (owns) cudaFree(table); }
};
struct Counted {
  int *table, *count;
  ~Counted() { if (--*count == 0) cudaFree(table); }
};
struct Deep {
  int *table;
  Deep(const Deep &);
  ~Deep() { cudaFree(table); }
};
struct Owner {
  int *table;
  ~Owner() { cudaFree(table); }
};
struct Wraps {
  Owner owner;
  Wraps(const Wraps &);
};
template <class T> __global__ void takes(T) {}

void run(Flagged &flagged, Counted &counted, Deep &deep, Owner *owner, Wraps &wraps) {
  takes<<<1, 1>>>(flagged);
  takes<<<1, 1>>>(counted);
  takes<<<1, 1>>>(deep);
  takes<<<1, 1>>>(owner);
  takes<<<1, 1>>>(wraps);
}

struct Barrier { int *flags; };
struct OwnsBarrier : Barrier { ~OwnsBarrier() { cudaFree(flags); } };
template <int N> __global__ void takes_base(Barrier) {}
template <int N> void sliced(OwnsBarrier &barrier) { takes_base<N><<<1, 1>>>(barrier); }
template void sliced<1>(OwnsBarrier &);
