#include "testing.h"
#include <cutidy/dispatch_length.h>
#include <cutidy/for_each_with_scratch.h>
#include <cutidy/local_array.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>

/// Fills an array with values of the call's own, and reads them back.
template <class Array>
__host__ __device__ bool keeps(Array &&array, int length, int id) {
  for (int i = 0; i < length; ++i)
    array[i] = id * 1024.0 + i;
  bool right = array.size() == static_cast<std::size_t>(length);
  for (int i = length - 1; i >= 0; --i)
    right &= array[i] == id * 1024.0 + i;
  int seen = 0;
  for (const double value : array)
    right &= value == id * 1024.0 + seen++;
  return right && seen == length;
}

const thrust::counting_iterator<int> ids(0);
const int calls = ON_GPU && testing::runs_large_sizes() ? 1 << 20 : 2000;

template <class Predicate> bool holds_for_all(Predicate predicate) {
  return thrust::count_if(thrust::device, ids, ids + calls, predicate) == calls;
}

template <class Array> struct keeps_length {
  int length;
  int spread;
  __host__ __device__ bool operator()(int id) const {
    const int own = length + id * 7 % spread;
    return keeps(Array(own), own, id);
  }
};

TEST(arrays_keep_their_values_at_every_length) {
  for (const int length : {0, 1, 4, 16, 32, 33, 64, 256})
    for (const int spread : {1, 100}) {
      EXPECT(holds_for_all(
          keeps_length<cutidy::local_array<double>>{length, spread}));
      EXPECT(holds_for_all(
          keeps_length<cutidy::interleaved_array<double>>{length, spread}));
    }
}

struct has_builtin_layout {
  int rows;
  __host__ __device__ bool operator()(int id) const {
    cutidy::local_array<int, 3> cube(rows, 3, 5U);
    cube.fill(-1);
    cube[rows - 1][2][1] = id;
    const int *const flat = cube;
    const int *const line = cube[rows - 1][2];
    return flat[(rows - 1) * 15 + 11] == id && line[1] == id && line[0] == -1 &&
           cube.size_bytes() == sizeof(int) * rows * 15 &&
           cube[0].size_bytes() == 15 * sizeof(int) && cube[0].size() == 3;
  }
};

TEST(dimensions_are_laid_out_as_built_in_ones) {
  EXPECT(holds_for_all(has_builtin_layout{2}));
  EXPECT(holds_for_all(has_builtin_layout{20}));
}

struct alignas(128) tracked {
  int value = 7;
  int *destroyed = nullptr;
  __host__ __device__ ~tracked() { ++*destroyed; }
};

struct lives_and_dies {
  int length;
  __host__ __device__ bool operator()(int) const {
    int destroyed = 0;
    bool right = true;
    {
      cutidy::local_array<tracked> array(length);
      for (tracked &element : array) {
        right &= element.value == 7;
        element.destroyed = &destroyed;
      }
      right &= reinterpret_cast<std::uintptr_t>(array.data()) % 128 == 0;
    }
    return right && destroyed == length;
  }
};

TEST(elements_are_constructed_aligned_and_destroyed) {
  EXPECT(holds_for_all(lives_and_dies{2}));
  EXPECT(holds_for_all(lives_and_dies{5}));
}

TEST(bad_lengths_and_indices_throw_on_the_host) {
  using testing::thrown;
  using square = cutidy::local_array<int, 2>;
  const volatile std::size_t huge = std::size_t{1} << 40;
  EXPECT(!thrown<std::length_error>([] { square(2, -1); }).empty());
  EXPECT(!thrown<std::bad_alloc>([&] { square(huge + 0, huge + 0); }).empty());
  EXPECT(!thrown<std::out_of_range>([] { square(2, 3)[1][3]; }).empty());
}

struct names_its_branch {
  __host__ __device__ bool operator()(int id) const {
    const int length = id % 10;
    const int got = cutidy::dispatch_length<2, 4, 8>(
        length, [](auto n) { return static_cast<int>(sizeof(char[n.value])); },
        [](std::size_t n) { return -static_cast<int>(n); });
    return got ==
           (length == 2 || length == 4 || length == 8 ? length : -length);
  }
};

TEST(dispatch_takes_the_listed_length_or_the_fallback) {
  EXPECT(holds_for_all(names_its_branch{}));
}

struct marks_if_kept {
  int length;
  __host__ __device__ void
  operator()(int &id, cutidy::strided_span<double> scratch) const {
    id = keeps(scratch, length, id) ? -1 : 0;
  }
};

TEST(for_each_hands_out_scratch_of_every_size) {
  for (const int length : {0, 4, 16, 64, 256, 450, 1000}) {
    thrust::device_vector<int> marks(ids, ids + calls + 3);
    cutidy::for_each_with_scratch<double>(marks.begin(), marks.end() - 1,
                                          length, marks_if_kept{length});
    EXPECT(thrust::count(marks.begin(), marks.end(), -1) == calls + 2);
  }
}

TEST(for_each_follows_its_policy) {
  std::vector<int> marks{1, 2};
  cutidy::for_each_with_scratch<double>(thrust::host, marks.data(),
                                        marks.data(), 9, marks_if_kept{9});
  EXPECT(marks[0] == 1);
  cutidy::for_each_with_scratch<double>(marks.begin(), marks.end(), 99,
                                        marks_if_kept{99});
  EXPECT(marks == std::vector<int>{-1, -1});
}

#if ON_GPU
TEST(for_each_runs_on_a_stream_and_past_2_to_the_31) {
  const std::size_t count = testing::runs_large_sizes() ? (1ULL << 31) + 5 : 99;
  thrust::device_vector<char> marks(count);
  cudaStream_t stream = nullptr;
  cudaDeviceSynchronize();
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cutidy::for_each_with_scratch<char>(
      thrust::cuda::par.on(stream), marks.begin(), marks.end(), 1,
      [] __device__(char &mark, cutidy::strided_span<char> scratch) {
        scratch[0] = 1;
        mark = static_cast<char>(mark + scratch[0]);
      });
  EXPECT(cudaStreamQuery(stream) == cudaSuccess);
  EXPECT(static_cast<std::size_t>(
             thrust::count(marks.begin(), marks.end(), 1)) == count);
  cudaStreamDestroy(stream);
}

TEST(a_workspace_that_does_not_fit_throws) {
  if (!testing::runs_large_sizes())
    return; // compute-sanitizer reports the failed allocation.
  thrust::device_vector<int> marks(1);
  EXPECT(!testing::thrown<std::bad_alloc>([&] {
            cutidy::for_each_with_scratch<double>(marks.begin(), marks.end(),
                                                  1ULL << 40, marks_if_kept{0});
          }).empty());
}
#endif

int main() { return testing::run_all(); }
