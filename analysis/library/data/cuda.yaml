# The CUDA runtime and driver, the device's built-ins, cuRAND and libcu++.
version: 1
in-system-headers: true
headers:
  - {marks: [cuda/std/version], folders: [cuda], bare-names: true}
  - {marks: [cuda/std/version], folders: [nv]}
side-macros: [__CUDA_ARCH__, NV_IS_]
namespace: cuda
ambiguous-after-using: [cuda, thrust]
name-suffixes: [_ptds, _ptsz]
spellings:
  wait-for-stream: cudaStreamSynchronize
  wait-for-device: cudaDeviceSynchronize
  last-error: cudaGetLastError
  set-attribute: cudaFuncSetAttribute
  shared-limit: cudaFuncAttributeMaxDynamicSharedMemorySize
  symbol-address: cudaGetSymbolAddress
  barrier: __syncthreads
  warp-barrier: __syncwarp
  ballot: __ballot_sync
  # By the operator, or by what is kept.
  atomic+: atomicAdd
  atomic-: atomicSub
  atomic|: atomicOr
  atomic&: atomicAnd
  atomic^: atomicXor
  atomic>: atomicMax
  atomic<: atomicMin
  # By the value of the direction.
  direction-0: cudaMemcpyHostToHost
  direction-1: cudaMemcpyHostToDevice
  direction-2: cudaMemcpyDeviceToHost
  direction-3: cudaMemcpyDeviceToDevice

functions:
  - names: [cudaLaunchKernel, cudaLaunchCooperativeKernel]
    launches: {kernel: 0, argument-array: 3, grid: 1, block: 2, shared-bytes: 4, stream: 5}
  - names: [cudaLaunchKernelExC]
    launches: {kernel: 1, argument-array: 2, grid: 0.gridDim, block: 0.blockDim,
               shared-bytes: 0.dynamicSmemBytes, stream: 0.stream}
  - names: [cudaLaunchKernelEx]
    launches: {kernel: 1, first-argument: 2, grid: 0.gridDim, block: 0.blockDim,
               shared-bytes: 0.dynamicSmemBytes, stream: 0.stream}
  - names: [cudaGraphAddKernelNode]
    launches: {kernel: 4.func, argument-array: 4.kernelParams, makes-node: 0,
               grid: 4.gridDim, block: 4.blockDim, shared-bytes: 4.sharedMemBytes}
  - names: [cudaGraphKernelNodeSetParams]
    launches: {kernel: 1.func, argument-array: 1.kernelParams, updates-node: 0}
  - names: [cudaGraphExecKernelNodeSetParams]
    launches: {kernel: 2.func, argument-array: 2.kernelParams, updates-node: 1}
  # CUDA 13 gave cudaGraphAddNode one more parameter ahead of this one.
  - names: [cudaGraphAddNode, cudaGraphAddNode_v2]
    launches: {kernel: -1.kernel.func, argument-array: -1.kernel.kernelParams, makes-node: 0}
  - names: [cudaGraphNodeSetParams, cudaGraphExecNodeSetParams]
    launches: {kernel: -1.kernel.func, argument-array: -1.kernel.kernelParams, updates-node: -2}
  - names: [cuda::launch, cuda::experimental::launch]
    launches: {kernel: 2, first-argument: 3}

  - names: [cudaMalloc]
    allocates: {memory: device, into: 0, bytes: 1, freed-by: cudaFree}
    ordering: waits
  - names: [cudaMallocAsync, cudaMallocFromPoolAsync]
    allocates: {memory: device, into: 0, bytes: 1, freed-by: cudaFree}
    ordering: none
  - names: [cuMemAllocAsync, cuMemAllocFromPoolAsync]
    allocates: {memory: device, into: 0}
    ordering: none
  - names: [cudaMallocPitch, cuMemAlloc_v2, cuMemAllocPitch_v2]
    allocates: {memory: device, into: 0}
    ordering: waits
  - names: [cudaMalloc3D]
    allocates: {memory: device, into: 0.ptr}
    ordering: waits
  - names: [cudaMallocManaged, cuMemAllocManaged]
    allocates: {memory: managed, into: 0, bytes: 1, freed-by: cudaFree}
    ordering: waits
  - names: [cudaMallocHost, cudaHostAlloc, cuMemAllocHost_v2, cuMemHostAlloc]
    allocates: {memory: pinned, into: 0, bytes: 1, freed-by: cudaFreeHost}
    ordering: waits
  - {names: [cudaFree], effect: frees, frees: [device, managed], ordering: waits}
  - {names: [cudaFreeAsync], effect: frees, frees: [device, managed], ordering: queues, stream: 1}
  - {names: [cudaFreeHost], effect: frees, frees: [pinned], ordering: waits}
  - {names: [cuMemFree_v2, cuMemFreeAsync, cuMemFreeHost], effect: frees, ordering: waits}
  - {names: [cudaHostRegister, cuMemHostRegister_v2], effect: shares, traits: [pins], ordering: waits}
  - names: ["cudaMemPrefetchAsync*", "cudaMemAdvise*", "cuMemPrefetchAsync*", "cuMemAdvise*"]
    effect: shares
  - names: [cudaPointerGetAttributes, cudaHostGetDevicePointer, cudaHostGetFlags]
    effect: shares
    operands: [1]
  - names: [cuPointerGetAttribute, cuPointerGetAttributes]
    effect: shares
    operands: [-1]
  - names: [cudaMemcpy]
    effect: copies
    transfers: {to: 0, from: 1, bytes: 2, direction: 3}
    ordering: blocks
  - names: [cudaMemcpyAsync]
    effect: copies
    transfers: {to: 0, from: 1, bytes: 2, direction: 3}
    ordering: queues
    stream: 4
  - names: [cudaMemcpyToSymbol]
    effect: copies
    traits: [takes-symbol]
    transfers: {to: 0, from: 1, bytes: 2, symbol: 0}
    ordering: blocks
  - names: [cudaMemcpyToSymbolAsync]
    effect: copies
    traits: [takes-symbol]
    transfers: {to: 0, from: 1, bytes: 2, symbol: 0}
    ordering: queues
    stream: 5
  - names: [cudaMemcpyFromSymbol]
    traits: [takes-symbol]
    transfers: {to: 0, from: 1, bytes: 2, symbol: 1}
    ordering: blocks
  - names: [cudaMemcpyFromSymbolAsync]
    traits: [takes-symbol]
    transfers: {to: 0, from: 1, bytes: 2, symbol: 1}
    ordering: queues
    stream: 5
  - names: ["cudaGetSymbol*"]
    traits: [takes-symbol]
    transfers: {from: 1, symbol: 1}
    ordering: waits
  - names: ["cudaGraph*Symbol"]
    traits: [takes-symbol]
  - {names: [cudaMemset], transfers: {to: 0, bytes: 2}, ordering: blocks}
  - {names: [cudaMemsetAsync], transfers: {to: 0, bytes: 2}, ordering: queues, stream: 3}
  - {names: [cudaSetDevice, cudaSetDeviceFlags], traits: [selects-device]}
  - {names: [cudaDeviceReset], traits: [resets-device], ordering: waits}

  - {names: [cudaStreamCreate, cudaEventCreate, cudaEventCreateWithFlags], allocates: {memory: other, into: 0}}
  - {names: [cudaStreamCreateWithFlags, cudaStreamCreateWithPriority], allocates: {memory: other, into: 0, flags: 1}}
  - {names: [cudaStreamSynchronize], ordering: waits-for-stream, stream: 0}
  - {names: [cudaStreamQuery], ordering: waits-for-stream, stream: 0, traits: [only-asks]}
  - {names: [cudaEventSynchronize], ordering: waits-for-event, event: 0}
  - {names: [cudaEventQuery], ordering: waits-for-event, event: 0, traits: [only-asks]}
  - {names: [cudaEventRecord, cudaEventRecordWithFlags], ordering: records-event, event: 0, stream: 1}
  - {names: [cudaStreamWaitEvent], ordering: follows-event, stream: 0, event: 1}
  - {names: ["cudaStreamBeginCapture*"], traits: [starts-capture], ordering: waits}
  - {names: [cudaGraphLaunch, cuGraphLaunch], traits: [runs-graph], ordering: waits}
  - {names: [cudaFuncSetAttribute, cuFuncSetAttribute, cuKernelSetAttribute], traits: [raises-shared-limit]}
  - {names: [cudaGetLastError, cudaPeekAtLastError], traits: [reads-last-error, only-asks]}
  - names: ["cudaGetError*", "cudaGetDevice*", cudaDeviceGetAttribute, cudaEventElapsedTime, cudaConfigureCall,
            "cudaOccupancy*"]
    ordering: none

  - {names: [__syncthreads, __cutidy_syncthreads], threads: barrier}
  - {names: [__syncthreads_or], threads: barrier-any}
  - {names: [__syncthreads_and], threads: barrier-all}
  - {names: [__syncthreads_count], threads: barrier-count}
  - {names: [__syncwarp], threads: warp-barrier}
  - {names: [__shfl_sync], threads: shuffle}
  - {names: [__shfl_up_sync], threads: shuffle-up}
  - {names: [__shfl_down_sync], threads: shuffle-down}
  - {names: [__shfl_xor_sync], threads: shuffle-xor}
  - {names: [__ballot_sync], threads: ballot}
  - {names: [__any_sync], threads: vote-any}
  - {names: [__all_sync], threads: vote-all}
  - {names: [__uni_sync, "__match_*_sync"], threads: warp-other}
  - {names: ["__reduce_*_sync"], threads: warp-other, traits: [reduces-group]}
  - {names: [__mul24, __umul24], traits: [product]}
  - {names: [__popc, __popcll], traits: [counts-ones]}
  - {names: [__ffs, __ffsll], traits: [first-one]}
  - {names: [__clz, __clzll], traits: [leading-zeros]}
  - {names: [cuda::ptx::get_sreg_laneid], threads: lane}
  - {names: ["cooperative_groups::*::sync"], threads: group-sync}
  - names: ["__threadfence*", __nanosleep, "cooperative_groups::*::this_*", "cooperative_groups::*::tiled_partition"]
    threads: alone
  - {names: ["cooperative_groups::*::reduce"], threads: may-sync, traits: [reduces-group]}
  - names: ["cooperative_groups::*::*_scan", "cooperative_groups::*::*_partition",
            "cooperative_groups::*::memcpy_async", "cooperative_groups::*::wait*", "__barrier_sync*", "__mbarrier_*", "__pipeline_*", "nvcuda::*"]
    threads: may-sync
  - {names: ["atomicCAS*"], effect: modifies, traits: [atomic], threads: compare-and-swap}
  - {names: ["atomicExch*"], effect: modifies, traits: [atomic], threads: exchange}
  - names: ["atomic*", "__nv_atomic_*"]
    effect: modifies
    traits: [atomic]
  - names: [__ldg, __ldca, __ldcg, __ldcs, __ldcv, __ldlu]
    effect: reads
  - names: [__stcg, __stcs, __stwb, __stwt]
    effect: overwrites
  - names: [sincos, sincosf, __sincosf, sincospi, sincospif]
    effect: outputs
    operands: [1, 2]
  - names: [clock64]
    traits: [differs-by-call]
  - names: [umax, llmax, ullmax]
    traits: [maximum]
  - names: [umin, llmin, ullmin]
    traits: [minimum]
  - names: [__trap]
    effect: stops

  - names: [curand_init]
    effect: overwrites
    operands: [-1]
  - names: [curand, curand4, "curand_*"]
    effect: modifies
  - names: ["skipahead*"]
    effect: modifies
    operands: [-1]

  - names: [cuda::proclaim_return_type, cuda::proclaim_copyable_arguments, "cuda::make_*_iterator"]
    effect: wraps

  # The rest of the runtime, the driver and the toolkit's libraries.
  - names: ["cuda[A-Z]*", "cu[A-Z]*", "cublas*", "cudnn*", "cufft*", "curand[A-Z]*", "cusolver*", "cusparse*",
            "cutensor*", "nccl*", "npp*", "nvshmem*", "MPI_*"]
    ordering: waits

methods:
  - {names: [sync], threads: group-sync}
  - {names: [thread_rank], threads: group-rank}
  - {names: [num_threads], threads: group-size}
  - {names: [meta_group_rank], threads: group-position}

classes:
  - {names: ["cooperative_groups::*::thread_block"], threads: block}
  - {names: ["cooperative_groups::*::thread_block_tile"], threads: tile}
  - {names: ["cooperative_groups::*::grid_group"], threads: grid}
  - {names: [cuda::counting_iterator], traits: [counts]}
  - {names: [dim3], traits: [dimensions]}
  - {names: [CUstream_st], traits: [stream]}
  - names: [cudaError, cudaError_enum, cublasStatus_t, cufftResult_t, curandStatus, cusolverStatus_t, cusparseStatus_t]
    traits: [status]
  - names: [cuda::barrier, cuda::pipeline_shared_state]
    traits: [allowed-unconstructed]
  - names: [cuda::atomic, cuda::atomic_ref]
    traits: [atomic]
  - names: [cuda::zip_iterator, cuda::permutation_iterator, cuda::constant_iterator, cuda::strided_iterator]
    kind: holder
  - names: [cuda::transform_iterator, cuda::transform_output_iterator, cuda::transform_input_output_iterator,
            cuda::tabulate_output_iterator, cuda::zip_transform_iterator, cuda::zip_function,
            cuda::__callable_permitting_copied_arguments]
    kind: adaptor
  - names: [cuda::__detail::__return_type_wrapper, cuda::__return_type_wrapper]
    kind: adaptor
    holds: [1]

values:
  - names: [cudaFuncAttributeMaxDynamicSharedMemorySize, cudaDeviceProp::sharedMemPerBlockOptin,
            cudaDeviceProp::sharedMemPerMultiprocessor]
    traits: [shared-limit]
  - {names: [threadIdx], traits: [thread-index]}
  - {names: [blockIdx], traits: [block-index]}
  - {names: [blockDim], traits: [block-size]}
  - {names: [gridDim], traits: [grid-size]}
  - {names: [warpSize], traits: [warp-size]}
  - names: ["cudaDeviceProp::pageableMemoryAccess*", cudaDeviceProp::hostNativeAtomicSupported,
            "cudaDevAttrPageableMemoryAccess*", cudaDevAttrHostNativeAtomicSupported,
            "CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS*", CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED]
    traits: [asks-for-host-memory-access]
