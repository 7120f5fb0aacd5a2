// Each removed form that has a fix. On a GPU it exits with 0, under CUDA 12 as it is and under either once
// it is fixed. Link it with -lcuda. "compiles" marks what CUDA 13 accepts with another meaning or a warning.
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cub/block/block_shuffle.cuh>
#include <cub/cub.cuh>
#include <cub/host/mutex.cuh>
#include <cub/iterator/constant_input_iterator.cuh>
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/discard_output_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <cub/util_compiler.cuh>
#include <cuda.h>
#include <cuda_surface_types.h>
#include <cuda_texture_types.h>
#include <surface_functions.h>
#include <texture_fetch_functions.h>
#include <thrust/functional.h>
#include <thrust/limits.h>
#include <thrust/optional.h>
#include <thrust/tuple.h>
#include <thrust/type_traits/remove_cvref.h>
#include <thrust/type_traits/void_t.h>
#if CUDART_VERSION < 12080 || CUDART_VERSION >= 13000
#include <cub/iterator/tex_ref_input_iterator.cuh>
#include <cub/util_deprecated.cuh>
#endif

int failures;
void expect(bool holds, int line) {
  if (!holds)
    std::printf("line %d\n", line), ++failures;
}
#define EXPECT(...) expect((__VA_ARGS__), __LINE__)
#define OK(call) EXPECT((call) == 0)

struct Odd : thrust::unary_function<int, bool> {
  using argument_type = int;
  __host__ __device__ bool operator()(int x) const { return x % 2; }
};
struct Same : thrust::binary_function<int, int, bool> {
  using first_argument_type = int;
  using second_argument_type = int;
  __host__ __device__ bool operator()(int a, int b) const { return a == b; }
};
THRUST_INLINE_CONSTANT int seven = 7;
struct Limits {
  THRUST_INLINE_INTEGRAL_MEMBER_CONSTANT int most = 9;
};
THRUST_NODISCARD int three();

void of_thrust() {
  EXPECT(thrust::identity<int>()(4) == 4);
  EXPECT(thrust::not1(Odd())(2));
  EXPECT(thrust::not2(Same())(1, 2));
  EXPECT(sizeof(thrust::plus<char>::result_type) == 1); // compiles
  EXPECT(sizeof(thrust::negate<char>::argument_type) == 1); // compiles
  EXPECT(sizeof(thrust::less<short>::first_argument_type) == 2); // compiles
  EXPECT(sizeof(thrust::less<short>::second_argument_type) == 2); // compiles
  EXPECT(thrust::optional<int>(3).value() == 3);
  EXPECT(thrust::make_optional(2) == 2);
  EXPECT(sizeof(thrust::nullopt) == 1);
  EXPECT(sizeof(thrust::nullopt_t) == 1);
  EXPECT(sizeof(thrust::in_place) == 1);
  EXPECT(thrust::numeric_limits<short>::max() == 32767);
  EXPECT(std::is_void_v<thrust::void_t<int>>);
  EXPECT(std::is_same_v<thrust::remove_cvref_t<const int &>, int>);
  EXPECT(std::is_same_v<thrust::remove_cvref<const int &>::type, int>);
  EXPECT(sizeof(thrust::cuda_cub::identity) == 1);
  EXPECT(sizeof(thrust::tuple<int, thrust::null_type>) >= 4);
}

void of_cub() {
  EXPECT(cub::Sum()(1, 2) == 3);
  EXPECT(cub::Difference()(1, 2) == -1);
  EXPECT(cub::Division()(7, 2) == 3);
  EXPECT(cub::Equality()(1, 1));
  EXPECT(cub::Inequality()(1, 2));
  EXPECT(std::isnan(cub::Max()(NAN, 1.f)));
  EXPECT(cub::Min()(1.f, NAN) == 1); // Unfixed, CUDA 12.8 and 12.9 give a NaN.
  EXPECT(cub::CountingInputIterator<int>(4)[2] == 6);
  EXPECT(cub::ConstantInputIterator<int>(4)[2] == 4);
  int one = 1, two = 2;
  EXPECT(cub::TransformInputIterator<bool, Odd, int *>(&one, Odd())[0]);
  *cub::DiscardOutputIterator<>() = 1;
  EXPECT(2 * CUB_MAX(one + 1, 2.5) == 5);
  EXPECT(CUB_MIN(one | 2, 8u) == 3);
  EXPECT(CUB_QUOTIENT_FLOOR(one + 6, one + 1) == 3);
  EXPECT(CUB_QUOTIENT_CEILING(7, two) == 4);
  EXPECT(CUB_ROUND_UP_NEAREST(7, two) == 8);
  EXPECT(CUB_ROUND_DOWN_NEAREST(7, two) == 6);
  EXPECT((cub::max)(one, 2.5) == 2.5);
  EXPECT(cub::min(one, 2.5) == 1);
  EXPECT(cub::DivideAndRoundUp(7, size_t(2)) - 5 < 0);
  EXPECT(cub::Int2Type<3>::VALUE == 3);
  using Four = cub::Int2Type<4>;
  EXPECT(Four::VALUE == 4); // compiles, as far as nvcc can tell
  EXPECT(cub::FpLimits<float>::Lowest() == -FLT_MAX);
  cub::CachingDeviceAllocator sized(8, 3, 7, 1024, false, false);
  cub::CachingDeviceAllocator plain(false, false); // compiles
}

__global__ void of_device(int *wrong) {
  const unsigned lane = threadIdx.x % 32, all = ~0u;
  int right = 1;
  right &= cub::LaneId() == lane;
  right &= cub::WarpId() < 64;
  right &= cub::LaneMaskLt() == (1u << lane) - 1;
  right &= cub::LaneMaskLe() == (2u << lane) - 1;
  right &= cub::LaneMaskGt() == ~((2u << lane) - 1);
  right &= cub::LaneMaskGe() == ~((1u << lane) - 1);
  cub::CTA_SYNC();
  right &= !cub::CTA_SYNC_AND(lane);
  right &= !!cub::CTA_SYNC_OR(lane);
  cub::WARP_SYNC(all);
  right &= !cub::WARP_ALL(lane, all);
  right &= !!cub::WARP_ANY(lane, all);
  right &= cub::WARP_BALLOT(lane == 31, all) < 0;
  right &= cub::SHFL_IDX_SYNC(lane + 0.5f, 3, all) == 3;
  right &= cub::PRMT(0x80, 0, 0x4448) == 0xff;
  right &= cub::FMUL_RZ(2, 3) == 6;
  right &= cub::FFMA_RZ(2, 3, 1) == 7;
  unsigned bits = 1, other = 0;
  cub::Swap(bits, other);
  right &= other;
  cub::BFI(bits, 0xf00f, 3, 4, 2);
  if (bits != 0xf03f)
    cub::ThreadTrap();
  atomicAdd(wrong, !right);
}

using A = cub::WarpReduce<int, 32, 0>;
using S = cub::WarpExchange<int, 1, 32, 0>;
using U = cub::WarpExchange<int, 1, 32, 0, cub::WARP_EXCHANGE_SMEM>;
using B = cub::WarpScan<int, 32, 0>;
using C = cub::BlockRakingLayout<int, 32, 0>;
using D = cub::BlockAdjacentDifference<int, 32, 1, 1, 0>;
using E = cub::BlockDiscontinuity<int, 32, 1, 1, 0>;
using F = cub::BlockShuffle<int, 32, 1, 1, 0>;
using G = cub::WarpLoad<int, 1, cub::WARP_LOAD_DIRECT, 32, 0>;
using H = cub::WarpStore<int, 1, cub::WARP_STORE_DIRECT, 32, 0>;
using I = cub::WarpMergeSort<int, 1, 32, cub::NullType, 0>;
using J = cub::BlockReduce<int, 32, cub::BLOCK_REDUCE_RAKING, 1, 1, 0>;
using K = cub::BlockScan<int, 32, cub::BLOCK_SCAN_RAKING, 1, 1, 0>;
using L = cub::BlockExchange<int, 32, 1, false, 1, 1, 0>;
using M = cub::BlockLoad<int, 32, 1, cub::BLOCK_LOAD_DIRECT, 1, 1, 0>;
using N = cub::BlockStore<int, 32, 1, cub::BLOCK_STORE_DIRECT, 1, 1, 0>;
using O = cub::BlockRadixRankMatch<32, 4, false, cub::BLOCK_SCAN_RAKING, 1, 1, 0>;
using P = cub::BlockHistogram<int, 32, 1, 4, cub::BLOCK_HISTO_SORT, 1, 1, 0>;
using Q = cub::BlockRadixRank<32, 4, false, true, cub::BLOCK_SCAN_RAKING, cudaSharedMemBankSizeFourByte, 1, 1, 0>;
using R = cub::BlockRadixSort<int, 32, 1, int, 4, true, cub::BLOCK_SCAN_RAKING, cudaSharedMemBankSizeFourByte, 1, 1, 0>;

// It is never instantiated, as that would take minutes.
template <class T> void with_debugging(T *p, size_t &n, cudaStream_t s) {
  cub::DeviceAdjacentDifference::SubtractLeft(p, n, p, 1, thrust::minus<T>(), s, false); // compiles
  cub::DeviceHistogram::HistogramEven(p, n, p, p, 2, 0, 1, 1, s, false); // compiles
  cub::DeviceMergeSort::SortKeys(p, n, p, 1, thrust::less<T>(), s, false); // compiles
  cub::DevicePartition::Flagged(p, n, p, p, p, p, 1, s, false); // compiles
  cub::DeviceRadixSort::SortKeys(p, n, p, p, 1, 0, 8, s, false); // compiles
  cub::DeviceRunLengthEncode::Encode(p, n, p, p, p, p, 1, s, false); // compiles
  cub::DeviceScan::InclusiveSum(p, n, p, p, 1, 0, true); // compiles
  cub::DeviceSegmentedRadixSort::SortKeys(p, n, p, p, 1, 1, p, p, 0, 8, s, false); // compiles
  cub::DeviceSegmentedReduce::Sum(p, n, p, p, 1, p, p, s, false); // compiles
  cub::DeviceSegmentedSort::SortKeys(p, n, p, p, 1, 1, p, p, s, false); // compiles
  cub::DeviceSelect::Unique(p, n, p, p, p, 1, s, false); // compiles
}

int attribute(cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}
int clock_of(const cudaDeviceProp *properties) { return properties->clockRate; }

void of_runtime(int *managed) {
  size_t size = 0;
  OK(cub::DeviceReduce::Sum(nullptr, size, managed, managed, 1, cudaStreamLegacy, false));
  cudaFuncCache cache;
  OK(cudaThreadGetLimit(&size, cudaLimitStackSize));
  OK(cudaThreadSetLimit(cudaLimitStackSize, size));
  OK(cudaThreadGetCacheConfig(&cache));
  OK(cudaThreadSetCacheConfig(cache));
  cudaDeviceProp properties;
  OK(cudaGetDeviceProperties(&properties, 0));
  EXPECT(properties.clockRate == attribute(cudaDevAttrClockRate));
  EXPECT(properties.memoryClockRate == attribute(cudaDevAttrMemoryClockRate));
  EXPECT(properties.computeMode == attribute(cudaDevAttrComputeMode));
  EXPECT(properties.kernelExecTimeoutEnabled == attribute(cudaDevAttrKernelExecTimeout));
  EXPECT(properties.singleToDoublePrecisionPerfRatio == attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio));
  EXPECT(properties.maxTexture1DLinear == attribute(cudaDevAttrMaxTexture1DLinearWidth));
  EXPECT(properties.deviceOverlap == 1);
  cudaDeviceProp other;
  OK(cudaGetDeviceProperties_v2(&other, 0));
  EXPECT(clock_of(&other) == attribute(cudaDevAttrClockRate));
  EXPECT(attribute(cudaDevAttrMaxTimelineSemaphoreInteropSupported) >= 0);

  int where = 9;
  OK(cudaMemAdvise(managed, 4096, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
  cudaMemRangeGetAttribute(&where, 4, cudaMemRangeAttributePreferredLocation, managed, 4096);
  EXPECT(where == cudaCpuDeviceId);
  OK(cudaMemAdvise(managed, 4096, cudaMemAdviseSetReadMostly, cudaInvalidDeviceId));
  OK(cudaMemAdvise(managed, 4096, cudaMemAdviseUnsetReadMostly, 0));
  OK(cudaMemPrefetchAsync(managed, 4096, cudaCpuDeviceId));
  OK(cudaMemPrefetchAsync(managed, 4096, 0, cudaStreamLegacy));
  OK(cudaThreadSynchronize());
  cudaMemRangeGetAttribute(&where, 4, cudaMemRangeAttributeLastPrefetchLocation, managed, 4096);
  EXPECT(where == 0);
  const cudaMemLocation device{cudaMemLocationTypeDevice, 0};
  OK(cudaMemAdvise_v2(managed, 4096, cudaMemAdviseSetAccessedBy, device));
  OK(cudaMemPrefetchAsync_v2(managed, 4096, device, 0, 0));
}

void of_graphs(cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphNode_t first, second, from, to;
  cudaGraphNodeParams empty = {cudaGraphNodeTypeEmpty};
  size_t count = 1;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddNode(&first, graph, nullptr, 0, &empty));
  OK(cudaGraphAddNode_v2(&second, graph, nullptr, nullptr, 0, &empty));
  OK(cudaGraphAddDependencies(graph, &first, &second, 1));
  OK(cudaGraphGetEdges(graph, &from, &to, &count));
  EXPECT(count == 1 && from == first && to == second);
  OK(cudaGraphNodeGetDependencies(second, &to, &count));
  OK(cudaGraphNodeGetDependentNodes(first, &from, &count));
  EXPECT(count == 1 && from == second && to == first);
  OK(cudaGraphRemoveDependencies(graph, &first, &second, 1));
  OK(cudaGraphAddDependencies_v2(graph, &first, &second, nullptr, 1));
  OK(cudaGraphGetEdges_v2(graph, &from, &to, nullptr, &count));
  OK(cudaGraphNodeGetDependencies_v2(second, &to, nullptr, &count));
  OK(cudaGraphNodeGetDependentNodes_v2(first, &from, nullptr, &count));
  OK(cudaGraphRemoveDependencies_v2(graph, &first, &second, nullptr, 1));

  cudaStreamCaptureStatus status;
  const cudaGraphNode_t *last;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  { OK(cudaStreamGetCaptureInfo_v2(stream, &status, nullptr, &graph)); }
  OK(cudaGraphAddEmptyNode(&first, graph, nullptr, 0));
  OK(cudaStreamUpdateCaptureDependencies(stream, &first, 1));
  OK(cudaStreamUpdateCaptureDependencies(stream, &first, 1, cudaStreamSetCaptureDependencies));
  OK(cudaStreamUpdateCaptureDependencies_v2(stream, &first, nullptr, 1, cudaStreamSetCaptureDependencies));
  count = 0;
  OK(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, &count));
  EXPECT(count == 1 && *last == first);
  OK(cudaStreamGetCaptureInfo_v2(stream, &status, nullptr, &graph, &last, &count));
  OK(cudaStreamGetCaptureInfo_v3(stream, &status, nullptr, &graph, &last, nullptr, &count));
  CUstreamCaptureStatus driver_status;
  OK(cuStreamUpdateCaptureDependencies(stream, &first, 1, CU_STREAM_SET_CAPTURE_DEPENDENCIES));
  OK(cuStreamGetCaptureInfo(stream, &driver_status, nullptr, &graph, &last, &count));
  OK(cuStreamGetCaptureInfo_v2(stream, &driver_status, nullptr, &graph, &last, &count));
  EXPECT(count == 1 && *last == first);
  OK(cudaStreamEndCapture(stream, &graph));
}

void of_driver(CUdeviceptr managed) {
  CUgraph graph;
  CUgraphNode first, second, from, to;
  CUgraphNodeParams empty = {CU_GRAPH_NODE_TYPE_EMPTY};
  size_t count = 1;
  OK(cuGraphCreate(&graph, 0));
  OK(cuGraphAddNode(&first, graph, nullptr, 0, &empty));
  OK(cuGraphAddEmptyNode(&second, graph, nullptr, 0));
  OK(cuGraphAddDependencies(graph, &first, &second, 1));
  OK(cuGraphGetEdges(graph, &from, &to, &count));
  OK(cuGraphNodeGetDependencies(second, &to, &count));
  OK(cuGraphNodeGetDependentNodes(first, &from, &count));
  EXPECT(count == 1 && from == second && to == first);
  OK(cuGraphRemoveDependencies(graph, &first, &second, 1));
  OK(cuMemAdvise(managed, 4096, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, CU_DEVICE_CPU));
  OK(cuMemPrefetchAsync(managed, 4096, 0, nullptr));
  CUcontext context;
  OK(cuCtxCreate(&context, 0, 0));
  OK(cuCtxDestroy(context));
  OK(cuCtxCreate_v2(&context, 0, 0));
  OK(cuCtxDestroy(context));
}

// These are only compiled.
void of_interop(cudaEvent_t event, cudaStream_t stream, void **pointers, size_t *sizes) {
  cudaSignalExternalSemaphoresAsync_v2(nullptr, nullptr, 0, stream);
  cudaWaitExternalSemaphoresAsync_v2(nullptr, nullptr, 0, stream);
#if CUDART_VERSION >= 12080
  float time;
  size_t failed;
  cudaMemcpyAttributes attributes = {};
  cudaEventElapsedTime_v2(&time, event, event);
  cudaMemcpyBatchAsync(pointers, pointers, sizes, 1, &attributes, sizes, 1, &failed, stream);
  cudaMemcpyBatchAsync(pointers, pointers, sizes, 1, attributes, &failed, stream);
  cudaMemcpy3DBatchAsync(0, nullptr, &failed, 0, stream);
  cuMemcpyBatchAsync(nullptr, nullptr, sizes, 0, nullptr, sizes, 0, &failed, stream);
  cuMemcpy3DBatchAsync(0, nullptr, &failed, 0, stream);
#endif
}

#if __has_include(<cufft.h>)
#include <cufft.h>
int rank_of(cufftResult result) {
  switch (result) {
  case CUFFT_INCOMPLETE_PARAMETER_LIST:
    return 1;
  case CUFFT_SUCCESS:
  case CUFFT_PARSE_ERROR:
    return 0;
  case CUFFT_LICENSE_ERROR:
  default:
    return 2;
  }
}
#endif

int main() {
  int *managed;
  cudaStream_t stream;
  OK(cudaMallocManaged(&managed, 4096));
  OK(cudaStreamCreate(&stream));
  *managed = 0;
  of_device<<<1, 64>>>(managed);
  OK(cudaDeviceSynchronize());
  OK(*managed);
  of_thrust();
  of_cub();
  of_runtime(managed);
  of_graphs(stream);
  of_driver(reinterpret_cast<CUdeviceptr>(managed));
  OK(cudaThreadExit());
  return failures;
}
