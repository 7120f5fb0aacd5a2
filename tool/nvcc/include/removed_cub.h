// The parts of CUB that CCCL 3 removed. See removed_apis.h.
#pragma once
#pragma clang system_header

#include <cstddef>
#include <iterator>
#include <type_traits>

#define CUB_MAX(a, b) (((b) > (a)) ? (b) : (a))
#define CUB_MIN(a, b) (((b) < (a)) ? (b) : (a))
#define CUB_QUOTIENT_FLOOR(x, y) ((x) / (y))
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define CUB_ROUND_DOWN_NEAREST(x, y) (CUB_QUOTIENT_FLOOR(x, y) * (y))
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * (y))

namespace __cutidy_removed::cub {

#define CUTIDY_OPERATOR(Name, ...)                                             \
  struct Name {                                                                \
    template <class T, class U>                                                \
    __host__ __device__ auto operator()(T &&a, U &&b) const                    \
        -> ::std::decay_t<decltype(__VA_ARGS__)> {                             \
      return __VA_ARGS__;                                                      \
    }                                                                          \
  }
CUTIDY_OPERATOR(Sum, a + b);
CUTIDY_OPERATOR(Difference, a - b);
CUTIDY_OPERATOR(Division, a / b);
CUTIDY_OPERATOR(Equality, a == b);
CUTIDY_OPERATOR(Inequality, a != b);
CUTIDY_OPERATOR(Max, b > a ? b : a);
CUTIDY_OPERATOR(Min, b < a ? b : a);
#undef CUTIDY_OPERATOR

template <int Value> struct Int2Type {
  enum { VALUE = Value };
};

template <class N, class D>
__host__ __device__ constexpr N DivideAndRoundUp(N n, D d) {
  return static_cast<N>(n / d + (n % d != 0));
}

__device__ unsigned LaneId();
__device__ unsigned WarpId();
__device__ unsigned LaneMaskLt();
__device__ unsigned LaneMaskLe();
__device__ unsigned LaneMaskGt();
__device__ unsigned LaneMaskGe();
__device__ void CTA_SYNC();
__device__ int CTA_SYNC_AND(int);
__device__ int CTA_SYNC_OR(int);
__device__ void WARP_SYNC(unsigned);
__device__ int WARP_ALL(int, unsigned);
__device__ int WARP_ANY(int, unsigned);
__device__ int WARP_BALLOT(int, unsigned);
__device__ void ThreadTrap();

template <class Self, class Value, class Offset> struct __iterator {
  using difference_type = Offset;
  using value_type = Value;
  using pointer = Value *;
  using reference = Value;
  using iterator_category = ::std::random_access_iterator_tag;

  __host__ __device__ Value operator*() const;
  __host__ __device__ Value operator[](Offset) const;
  __host__ __device__ Self &operator++();
  __host__ __device__ Self operator++(int);
  __host__ __device__ Self &operator+=(Offset);
  __host__ __device__ Self &operator-=(Offset);
  __host__ __device__ Self operator+(Offset) const;
  __host__ __device__ Self operator-(Offset) const;
  __host__ __device__ Offset operator-(const Self &) const;
  __host__ __device__ bool operator==(const __iterator &) const;
  __host__ __device__ bool operator!=(const __iterator &) const;
};

template <class Value, class Offset = ptrdiff_t>
struct CountingInputIterator
    : __iterator<CountingInputIterator<Value, Offset>, Value, Offset> {
  __host__ __device__ CountingInputIterator(const Value &);
};

template <class Value, class Offset = ptrdiff_t>
struct ConstantInputIterator
    : __iterator<ConstantInputIterator<Value, Offset>, Value, Offset> {
  __host__ __device__ ConstantInputIterator(Value, Offset = 0);
};

template <class Value, class Function, class Input, class Offset = ptrdiff_t>
struct TransformInputIterator
    : __iterator<TransformInputIterator<Value, Function, Input, Offset>, Value,
                 Offset> {
  __host__ __device__ TransformInputIterator(Input, Function);
};

struct __sink {
  template <class T> __host__ __device__ void operator=(const T &) const;
};

template <class Offset = ptrdiff_t>
struct DiscardOutputIterator
    : __iterator<DiscardOutputIterator<Offset>, __sink, Offset> {
  using value_type = void;
  __host__ __device__ DiscardOutputIterator(Offset = 0);
};

} // namespace __cutidy_removed::cub
