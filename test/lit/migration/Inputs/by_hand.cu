// The removed forms that have no fix, and that a name alone does not show.
#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <cuda.h>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/optional.h>
#include <thrust/pair.h>
#include <thrust/tuple.h>
#include <thrust/type_traits/logical_metafunctions.h>

int cooperates(const cudaDeviceProp &properties) { return properties.cooperativeMultiDeviceLaunch; }
int category = cub::Traits<int>::CATEGORY;
int primitive = cub::Traits<int>::PRIMITIVE;
int null_type = cub::NumericTraits<int>::NULL_TYPE;
int has_index = cub::BinaryOpHasIdxParam<int, thrust::plus<int>>::HAS_PARAM;
using Radix = cub::DispatchRadixSort<false, int, int, unsigned>;
using SegmentedRadix = cub::DispatchSegmentedRadixSort<false, int, int, int *, int *, int>;
using Segmented = cub::DispatchSegmentedSort<false, int, int, int, int *, int *>;
using Select = cub::DispatchSelectIf<int *, int *, int *, int *, int, int, int, false>;
using Scan = cub::DispatchScan<int *, int *, thrust::plus<int>, int, int, int, void>;

void of_optional(thrust::optional<int> value, int (&f)(int), int (&g)()) {
  value.map(f); // compiles, as far as nvcc can tell, and so do the rest
  value.map_or(f, 0); // compiles
  value.map_or_else(f, g); // compiles
  value.conjunction(1); // compiles
  value.disjunction(value); // compiles
  value.take(); // compiles
}

struct Own {};
namespace thrust {
template <> struct pair<Own, Own> {};
template <> struct tuple<Own> {};
template <> struct iterator_traits<Own> {};
template <> struct plus<Own> {};
template <> struct minus<Own> {};
template <> struct multiplies<Own> {};
template <> struct divides<Own> {};
template <> struct modulus<Own> {};
template <> struct negate<Own> {};
template <> struct equal_to<Own> {};
template <> struct not_equal_to<Own> {};
template <> struct less<Own> {};
template <> struct greater<Own> {};
template <> struct less_equal<Own> {};
template <> struct greater_equal<Own> {};
template <> struct logical_and<Own> {};
template <> struct logical_or<Own> {};
template <> struct logical_not<Own> {};
template <> struct bit_and<Own> {};
template <> struct bit_or<Own> {};
template <> struct bit_xor<Own> {};
} // namespace thrust
