// RUN: %expect_fix
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sequence.h>
#include <vector>

#include "expect.h"

using Ints = thrust::device_vector<int>;

template <class F> Ints applied(F functor) {
  Ints values{2, 0, 1};
  thrust::transform(values.begin(), values.end(), values.begin(), functor);
  return values;
}

// The vector outlives the call, and stays as it is.
struct Borrows {
  thrust::device_vector<int> table; // This comment stays.
  explicit Borrows(const Ints &from) : table(from) {}
  __host__ __device__ int operator()(int i) const { return table[i] + table.size(); }
};

// The source changes while the functor lives, so the copy matters.
struct Snapshot {
  Ints table;
  __device__ int operator()(int i) const { return table.data().get()[i]; }
};

// It builds its own data, on the host.
struct Squares {
  thrust::device_vector<int> table, offsets;
  explicit Squares(int n) : table(n) {
    for (int i = 0; i < n; ++i)
      table[i] = i * i;
    offsets.resize(n);
    thrust::sequence(offsets.begin(), offsets.end());
  }
  __device__ int operator()(int i) const { return table[i] + offsets[i]; }
};

// The host calls it too.
struct FromHost {
  std::vector<int> edges;
  __host__ __device__ int operator()(int x) const {
    int below = 0;
    for (int edge : edges)
      below += edge <= x;
    return below + edges.at(0);
  }
};

struct Indirect {
  const thrust::device_vector<int> &in;
  thrust::device_vector<int> *out;
  __device__ void operator()(int i) const { (*out)[i] = in[i] + out->size(); }
};

// The host reads what the device wrote.
struct Marks {
  thrust::device_vector<int> seen;
  Marks() : seen(3) {}
  __device__ void operator()(int i) { seen[i] = i + 1; }
};

template <class Table> struct Generic {
  Table table;
  __device__ int operator()(int i) const { return table[i]; }
};

__global__ void add(thrust::device_vector<int> &to, const std::vector<int> &from);
__global__ void add(thrust::device_vector<int> &to, const std::vector<int> &from) {
  to[threadIdx.x] += from[threadIdx.x];
}

template <class T> __global__ void negate(thrust::device_vector<T> &values) {
  values[threadIdx.x] = -values[threadIdx.x];
}

struct Model {
  Ints weights{1, 2, 3};
  int bias_ = 10;
  void apply(Ints &values) const {
    thrust::transform(values.begin(), values.end(), values.begin(),
                      [=] __device__(int i) { return weights[i] + bias_; });
  }
};

int main() {
  Ints table{5, 6, 7};
  Ints values{2, 0, 1};
  thrust::transform(values.begin(), values.end(), values.begin(), Borrows(table));
  EXPECT(values == Ints{10, 8, 9});

  Snapshot snapshot{table};
  table[0] = 0;
  EXPECT(applied(snapshot) == Ints{7, 5, 6});
  EXPECT(applied(Squares(3)) == Ints{6, 0, 2});

  const FromHost rank{{1, 2}};
  EXPECT(applied(rank) == Ints{3, 1, 2} && rank(1) == 2);

  const Ints indices{0, 1, 2};
  thrust::for_each(indices.begin(), indices.end(), Indirect{table, &values});
  EXPECT(values == Ints{3, 9, 10});

  Marks marks;
  thrust::for_each(indices.begin(), indices.end(), marks);
  const thrust::host_vector<int> seen = marks.seen;
  EXPECT(seen[2] == 3 && marks.seen[0] == 1);

  EXPECT(applied(Generic<Ints>{table}) == Ints{7, 0, 6});

  add<<<1, 3>>>(values, std::vector<int>{1, 1, 1});
  negate<<<1, 3>>>(values);
  EXPECT(values == Ints{-4, -10, -11});

  const std::vector<int> bonus{100, 200, 300};
  thrust::transform(indices.begin(), indices.end(), values.begin(),
                    [table, bonus] __device__(int i) { return table[i] + bonus[i]; });
  EXPECT(values == Ints{100, 206, 307});
  thrust::transform(indices.begin(), indices.end(), values.begin(),
                    [=] __device__(int i) { return 2 * table[i]; });
  EXPECT(values == Ints{0, 12, 14});

  values = indices;
  Model().apply(values);
  EXPECT(values == Ints{11, 12, 13});
  return failures;
}
