// RUN: %expect_findings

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

struct Views {
  cutidy::device_view<const int> table;
  explicit Views(const Ints &from) : table(from) {}
  __device__ void operator()(int &x) const { x = table[x]; }
};

Reads made_inside() {
  const Ints table(4);
  return {table.data().get()};
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this points into a vector{{.*}} [cutidy-dangling-view]
  // CHECK: note: 'table' is destroyed here
}

void run(Ints &v) {
  thrust::for_each(v.begin(), v.end(), made_inside());

  Reads outlives;
  {
    const Ints table(4);
    outlives.table = thrust::raw_pointer_cast(table.data());
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this points into a vector{{.*}} [cutidy-dangling-view]
    // CHECK: note: 'table' is destroyed here
  }
  thrust::for_each(v.begin(), v.end(), outlives);

  const Views of_temporary(Ints(4));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this points into a vector{{.*}} [cutidy-dangling-view]
  // CHECK: note: this temporary is destroyed
  thrust::for_each(v.begin(), v.end(), of_temporary);

  Ints grown(4);
  const Views before_growth(grown);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this points into a vector{{.*}} [cutidy-dangling-view]
  // CHECK: note: 'grown' is reallocated here
  grown.resize(400);
  thrust::for_each(v.begin(), v.end(), before_growth);

  Ints pushed(4);
  const int *elements = thrust::raw_pointer_cast(&pushed[0]);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this points into a vector{{.*}} [cutidy-dangling-view]
  // CHECK: note: 'pushed' is reallocated here
  pushed.push_back(1);
  thrust::for_each(v.begin(), v.end(), [=] __device__(int &x) { x = elements[x]; });
}

void doubled(Ints &v, int width, int height) {
  Ints grid(width * height);
  const Views cells(grid);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this points into a vector{{.*}} [cutidy-dangling-view]
  grid.resize(2 * width * height);
  thrust::for_each(v.begin(), v.end(), cells);
}

struct BuildsItsTable {
  const int *table;
  explicit BuildsItsTable(int size) {
    Ints entries(size);
    table = entries.data().get();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this points into a vector{{.*}} [cutidy-dangling-view]
    // CHECK: note: 'entries' is destroyed here
  }
  __device__ void operator()(int &x) const { x = table[x]; }
};
void in_constructor(Ints &v) { thrust::for_each(v.begin(), v.end(), BuildsItsTable(8)); }
