# What CUDA 13 and CCCL 3 removed. docs/cuda-13.md explains the keys, and
# test/lit/migration takes each row to nvcc.
release: CUDA 13
versions:
  - {macro: CUDART_VERSION, value: 13000}
  - {macro: CUDA_VERSION, value: 13000}
  - {macro: __CUDACC_VER_MAJOR__, value: 13}
  - {macro: __CUDACC_VER_MINOR__, value: 0}
  - {macro: __CUDA_API_VER_MAJOR__, value: 13}
  - {macro: __CUDART_API_VERSION, value: 13000}
  - {macro: CCCL_VERSION, value: 3000000}
  - {macro: CCCL_MAJOR_VERSION, value: 3}
  - {macro: THRUST_VERSION, value: 300000}
  - {macro: CUB_VERSION, value: 300000}
  - {macro: CUFFT_VERSION, value: 12000}
folders: [thrust, cub, cuda, cooperative_groups, nv, crt]
openers: {cub: cub/util_type.cuh, thrust: thrust/functional.h}
qualifiers: {CUB_NS_QUALIFIER: cub, THRUST_NS_QUALIFIER: thrust}
oldest-architecture: 75
dropped-architectures: [101]
oldest-standard: 17

removals:
  # Thrust.
  - names: [thrust::unary_function, thrust::binary_function]
    advice: remove the base, and declare any of its typedefs that you use
    fixes: [{form: drop-base}]
  - names: [thrust::identity]
    fixes:
      - {with: cuda::std::identity, header: cuda/std/functional, when: converts-nothing}
      - {with: cuda::std::identity, header: cuda/std/functional, form: template,
         assumes: "its replacement does not convert the argument to '{0}'"}
  - {names: [thrust::not1, thrust::not2], fixes: [{with: cuda::std::not_fn, header: cuda/std/functional}]}
  - {names: [thrust::unary_negate, thrust::binary_negate], advice: "use the type that 'cuda::std::not_fn' returns"}
  - kind: member
    names: [result_type, argument_type, first_argument_type, second_argument_type]
    of: [thrust::plus, thrust::minus, thrust::multiplies, thrust::divides, thrust::modulus, thrust::negate,
         thrust::square, thrust::equal_to, thrust::not_equal_to, thrust::less, thrust::greater, thrust::less_equal,
         thrust::greater_equal, thrust::logical_and, thrust::logical_or, thrust::logical_not, thrust::bit_and,
         thrust::bit_or, thrust::bit_xor, thrust::maximum, thrust::minimum, thrust::project1st, thrust::project2nd]
    advice: name the type itself
    fixes: [{form: type-itself}]
  - {names: [thrust::optional], fixes: [{with: cuda::std::optional, header: cuda/std/optional}]}
  - {names: [thrust::nullopt], fixes: [{with: cuda::std::nullopt, header: cuda/std/optional}]}
  - {names: [thrust::nullopt_t], fixes: [{with: cuda::std::nullopt_t, header: cuda/std/optional}]}
  - {names: [thrust::make_optional], fixes: [{with: cuda::std::make_optional, header: cuda/std/optional}]}
  - {names: [thrust::bad_optional_access], advice: "catch 'std::exception'"}
  - kind: member
    names: [map, map_or, map_or_else, conjunction, disjunction, take]
    of: [thrust::optional]
    advice: use 'transform', 'value_or' or a test of 'cuda::std::optional'
  - {names: [thrust::in_place], fixes: [{with: cuda::std::in_place, header: cuda/std/utility}]}
  # Thrust's took a class's limits from std::numeric_limits.
  - names: [thrust::numeric_limits]
    fixes:
      - {with: cuda::std::numeric_limits, header: cuda/std/limits, when: of-number}
      - {with: cuda::std::numeric_limits, header: cuda/std/limits, when: of-unknown-type,
         assumes: "'{0}' is a built-in number, or has cuda::std::numeric_limits"}
  - {names: [thrust::void_t], fixes: [{with: cuda::std::void_t, header: cuda/std/type_traits}]}
  - {names: [thrust::remove_cvref], fixes: [{with: cuda::std::remove_cvref, header: cuda/std/type_traits}]}
  - {names: [thrust::remove_cvref_t], fixes: [{with: cuda::std::remove_cvref_t, header: cuda/std/type_traits}]}
  - names: [thrust::null_type]
    advice: delete it, as tuples are variadic
    fixes: [{form: drop-from-list, assumes: it only pads a tuple}]
  - {kind: header, names: [thrust/optional.h], fixes: [{with: cuda/std/optional}]}
  - {kind: header, names: [thrust/limits.h], fixes: [{with: cuda/std/limits}]}
  - {kind: header, names: [thrust/type_traits/void_t.h, thrust/type_traits/remove_cvref.h], fixes: [{with: cuda/std/type_traits}]}
  - names: [thrust::async, thrust::device_event, thrust::device_future, thrust::device_unique_eager_event,
            thrust::device_unique_eager_future, thrust::when_all, thrust::new_stream]
    advice: "call the plain algorithm with 'thrust::cuda::par_nosync.on(stream)', and wait for the stream"
  - kind: header
    names: [thrust/async/copy.h, thrust/async/for_each.h, thrust/async/reduce.h, thrust/async/scan.h,
            thrust/async/sort.h, thrust/async/transform.h, thrust/event.h, thrust/future.h,
            thrust/system/cuda/future.h]
    advice: "call the plain algorithm with 'thrust::cuda::par_nosync.on(stream)', and wait for the stream"
  - names: [thrust::conjunction_value, thrust::conjunction_value_v, thrust::disjunction_value,
            thrust::disjunction_value_v, thrust::negation_value, thrust::negation_value_v]
    advice: "use a fold, in 'cuda::std::bool_constant' if you need a type"
  - names: [thrust::unary_traits, thrust::binary_traits]
    advice: use 'cuda::std::invoke_result_t'
  - names: [thrust::input_universal_iterator_tag, thrust::output_universal_iterator_tag,
            thrust::forward_universal_iterator_tag, thrust::bidirectional_universal_iterator_tag,
            thrust::random_access_universal_iterator_tag]
    advice: use the tag of one system
  - names: [thrust::cuda_cub::counting_iterator_t]
    advice: use 'thrust::counting_iterator'
  - names: [thrust::cuda_cub::transform_input_iterator_t, thrust::cuda_cub::transform_pair_of_input_iterators_t]
    advice: "use 'thrust::transform_iterator', over a 'thrust::zip_iterator' for a pair"
  - {names: [thrust::cuda_cub::identity], fixes: [{with: cuda::std::identity, header: cuda/std/functional}]}
  - names: [thrust::cuda_cub::terminate]
    advice: use 'cuda::std::terminate'
  - names: [thrust::cuda_cub::launcher, thrust::cuda_cub::core::AgentLauncher, thrust::cuda_cub::core::AgentPlan,
            thrust::cuda_cub::core::uninitialized, thrust::cuda_cub::core::uninitialized_array,
            thrust::cuda_cub::core::alias_storage, thrust::cuda_cub::core::get_ptx_version,
            thrust::cuda_cub::core::LoadIterator, thrust::cuda_cub::core::make_load_iterator]
    advice: "it was internal, so launch a kernel of your own"
  - kind: macro
    names: [__thrust_compiler_fence]
    advice: use 'cuda::atomic'
  - {kind: macro, names: [THRUST_NODISCARD], fixes: [{with: "[[nodiscard]]"}]}
  - {kind: macro, names: [THRUST_INLINE_CONSTANT], fixes: [{with: inline constexpr}]}
  - {kind: macro, names: [THRUST_INLINE_INTEGRAL_MEMBER_CONSTANT], fixes: [{with: static constexpr}]}
  - kind: setting
    names: [THRUST_HOST_BACKEND]
    advice: set 'THRUST_HOST_SYSTEM'
  - kind: test
    names: [THRUST_TUNING_ARCH]
    advice: test '__CUDA_ARCH__'
  - kind: test
    names: [THRUST_IS_DEVICE_CODE, THRUST_IS_HOST_CODE, THRUST_INCLUDE_DEVICE_CODE, THRUST_INCLUDE_HOST_CODE,
            CUB_IS_DEVICE_CODE, CUB_IS_HOST_CODE, CUB_INCLUDE_DEVICE_CODE, CUB_INCLUDE_HOST_CODE, THRUST_DEVICE_CODE]
    advice: "it now reads as 0, so use 'NV_IF_TARGET', or test '__CUDA_ARCH__'"
  - kind: test
    names: [THRUST_HOST_COMPILER, THRUST_HOST_COMPILER_CLANG, THRUST_HOST_COMPILER_GCC, THRUST_HOST_COMPILER_MSVC,
            THRUST_HOST_COMPILER_UNKNOWN, THRUST_DEVICE_COMPILER, THRUST_DEVICE_COMPILER_CLANG,
            THRUST_DEVICE_COMPILER_GCC, THRUST_DEVICE_COMPILER_MSVC, THRUST_DEVICE_COMPILER_NVCC,
            THRUST_DEVICE_COMPILER_UNKNOWN, THRUST_GCC_VERSION, THRUST_CLANG_VERSION, THRUST_MSVC_VERSION,
            THRUST_MSVC_VERSION_FULL, CUB_HOST_COMPILER, CUB_HOST_COMPILER_CLANG, CUB_HOST_COMPILER_GCC,
            CUB_HOST_COMPILER_MSVC, CUB_HOST_COMPILER_UNKNOWN, CUB_DEVICE_COMPILER, CUB_DEVICE_COMPILER_CLANG,
            CUB_DEVICE_COMPILER_GCC, CUB_DEVICE_COMPILER_MSVC, CUB_DEVICE_COMPILER_NVCC, CUB_DEVICE_COMPILER_UNKNOWN,
            CUB_GCC_VERSION, CUB_CLANG_VERSION, CUB_MSVC_VERSION, CUB_MSVC_VERSION_FULL, THRUST_HOST_COMPILER_INTEL,
            THRUST_LEGACY_GCC, THRUST_MODERN_GCC]
    advice: "it now reads as 0, so test the compiler's own macros"
  - kind: macro
    names: [THRUST_RETOF, THRUST_RETOF1, THRUST_RETOF2, THRUST_MVCAP, CUDA_CUB_RET_IF_FAIL, CUB_ALIGN,
            CUB_STATIC_ASSERT, CUB_PREVENT_MACRO_SUBSTITUTION]
    advice: write out what it stood for
  - kind: specialisation
    names: [thrust::pair, thrust::tuple, thrust::plus, thrust::minus, thrust::multiplies,
            thrust::divides, thrust::modulus, thrust::negate, thrust::equal_to, thrust::not_equal_to, thrust::less,
            thrust::greater, thrust::less_equal, thrust::greater_equal, thrust::logical_and, thrust::logical_or,
            thrust::logical_not, thrust::bit_and, thrust::bit_or, thrust::bit_xor]
    advice: name the class of 'cuda::std'
  - {kind: alias, names: [thrust::iterator_traits], advice: "name the class of 'cuda::std'"}

  # CUB.
  - {names: [cub::Sum], fixes: [{with: cuda::std::plus<>, header: cuda/std/functional}]}
  - {names: [cub::Difference], fixes: [{with: cuda::std::minus<>, header: cuda/std/functional}]}
  - {names: [cub::Division], fixes: [{with: cuda::std::divides<>, header: cuda/std/functional}]}
  - {names: [cub::Equality], fixes: [{with: cuda::std::equal_to<>, header: cuda/std/functional}]}
  - {names: [cub::Inequality], fixes: [{with: cuda::std::not_equal_to<>, header: cuda/std/functional}]}
  # CUDA 12.6 has no cuda::maximum, Thrust's is deprecated, and both treat a NaN otherwise.
  - names: [cub::Max]
    advice: use 'cuda::maximum<>', which may treat a NaN differently
    fixes:
      - {with: IntegerMax, helper: IntegerMax, when: on-integers}
      - {with: MaxOperator, helper: MaxOperator}
  - names: [cub::Min]
    advice: use 'cuda::minimum<>', which may treat a NaN differently
    fixes:
      - {with: IntegerMin, helper: IntegerMin, when: on-integers}
      - {with: MinOperator, helper: MinOperator}
  - names: [cub::CountingInputIterator]
    advice: use 'thrust::counting_iterator'
    fixes: [{form: template, with: "thrust::counting_iterator<{0}>",
             header: thrust/iterator/counting_iterator.h}]
  - {kind: header, names: [cub/iterator/counting_input_iterator.cuh], fixes: [{with: thrust/iterator/counting_iterator.h}]}
  - names: [cub::TransformInputIterator]
    advice: use 'thrust::transform_iterator'
    fixes: [{form: template, with: "thrust::transform_iterator<{1}, {2}, {0}, {0}>",
             header: thrust/iterator/transform_iterator.h, changes-system: true}]
  - {kind: header, names: [cub/iterator/transform_input_iterator.cuh], fixes: [{with: thrust/iterator/transform_iterator.h}]}
  - names: [cub::ConstantInputIterator]
    advice: "use 'thrust::constant_iterator', or from CUDA 13.1 'cuda::constant_iterator'"
    fixes: [{form: template, with: "ConstantIterator<{0}>", helper: ConstantIterator}]
  - {kind: header, names: [cub/iterator/constant_input_iterator.cuh], advice: delete the include, fixes: [{}]}
  - names: [cub::DiscardOutputIterator]
    advice: use 'thrust::discard_iterator'
    fixes: [{form: template, with: "thrust::discard_iterator<>", header: thrust/iterator/discard_iterator.h}]
  - {kind: header, names: [cub/iterator/discard_output_iterator.cuh], fixes: [{with: thrust/iterator/discard_iterator.h}]}
  # CUDA 12.6 lacks the public replacements of these, and they would take one type only.
  - kind: macro
    names: [CUB_MAX]
    advice: use 'cuda::std::max'
    fixes: [{form: call, with: "({(1)} > {(0)} ? {(1)} : {(0)})"}]
  - kind: macro
    names: [CUB_MIN]
    advice: use 'cuda::std::min'
    fixes: [{form: call, with: "({(1)} < {(0)} ? {(1)} : {(0)})"}]
  - kind: macro
    names: [CUB_QUOTIENT_FLOOR]
    advice: use '/'
    fixes: [{form: call, with: "({(0)} / {(1)})"}]
  - kind: macro
    names: [CUB_QUOTIENT_CEILING]
    advice: use 'cuda::ceil_div'
    fixes: [{form: call, with: "(({(0)} + {(1)} - 1) / {(1)})"}]
  - kind: macro
    names: [CUB_ROUND_UP_NEAREST]
    advice: use 'cuda::round_up'
    fixes: [{form: call, with: "(({(0)} + {(1)} - 1) / {(1)} * {(1)})"}]
  - kind: macro
    names: [CUB_ROUND_DOWN_NEAREST]
    advice: use 'cuda::round_down'
    fixes: [{form: call, with: "({(0)} / {(1)} * {(1)})"}]
  - names: [cub::max]
    advice: use 'cuda::std::max'
    fixes: [{with: greaterOf, helper: greaterOf}]
  - names: [cub::min]
    advice: use 'cuda::std::min'
    fixes: [{with: lesserOf, helper: lesserOf}]
  - names: [cub::DivideAndRoundUp]
    advice: use 'cuda::ceil_div'
    fixes: [{with: divideAndRoundUp, helper: divideAndRoundUp}]
  - {names: [cub::Swap], fixes: [{with: cuda::std::swap, header: cuda/std/utility}]}
  - names: [cub::Int2Type]
    advice: "use 'cuda::std::integral_constant<int, N>'"
    fixes: [{form: template, with: "cuda::std::integral_constant<int, {0}>", header: cuda/std/type_traits,
             members: {VALUE: value}}]
  - {kind: member, names: [VALUE], of: [cub::Int2Type], fixes: [{with: value}]}
  - {names: [cub::LaneId], fixes: [{with: cuda::ptx::get_sreg_laneid, header: cuda/ptx}]}
  - {names: [cub::WarpId], fixes: [{with: cuda::ptx::get_sreg_warpid, header: cuda/ptx}]}
  - {names: [cub::LaneMaskLt], fixes: [{with: cuda::ptx::get_sreg_lanemask_lt, header: cuda/ptx}]}
  - {names: [cub::LaneMaskLe], fixes: [{with: cuda::ptx::get_sreg_lanemask_le, header: cuda/ptx}]}
  - {names: [cub::LaneMaskGt], fixes: [{with: cuda::ptx::get_sreg_lanemask_gt, header: cuda/ptx}]}
  - {names: [cub::LaneMaskGe], fixes: [{with: cuda::ptx::get_sreg_lanemask_ge, header: cuda/ptx}]}
  - {names: [cub::CTA_SYNC], fixes: [{with: __syncthreads}]}
  - {names: [cub::CTA_SYNC_AND], fixes: [{with: __syncthreads_and}]}
  - {names: [cub::CTA_SYNC_OR], fixes: [{with: __syncthreads_or}]}
  - {names: [cub::WARP_SYNC], fixes: [{with: __syncwarp}]}
  - {names: [cub::ThreadTrap], fixes: [{with: __trap}]}
  - {names: [cub::FMUL_RZ], fixes: [{with: __fmul_rz}]}
  - {names: [cub::FFMA_RZ], fixes: [{with: __fmaf_rz}]}
  - names: [cub::WARP_ALL]
    advice: "use '__all_sync', with the mask first"
    fixes: [{form: call, with: "__all_sync({1}, {0})"}]
  - names: [cub::WARP_ANY]
    advice: "use '__any_sync', with the mask first"
    fixes: [{form: call, with: "__any_sync({1}, {0})"}]
  # It gave an int.
  - names: [cub::WARP_BALLOT]
    advice: use '__ballot_sync', with the mask first
    fixes:
      - {form: call, with: "__ballot_sync({1}, {0})", when: kept-as-word}
      - {form: call, with: "static_cast<int>(__ballot_sync({1}, {0}))"}
  - names: [cub::SHFL_IDX_SYNC]
    advice: use '__shfl_sync', with the mask first
    fixes: [{form: call, with: "__shfl_sync({2}, static_cast<unsigned>({0}), {1})"}]
  - names: [cub::PRMT]
    advice: use 'cuda::ptx::prmt'
    fixes: [{with: permuteBytes, helper: permuteBytes}]
  - names: [cub::BFI]
    advice: use 'cuda::bitfield_insert'
    fixes: [{with: insertBits, helper: insertBits}]
  - names: [cub::BAR, cub::IADD3, cub::SHL_ADD, cub::SHR_ADD, cub::IterateThreadLoad, cub::IterateThreadStore,
            cub::ValueCache]
    advice: write the operation yourself
  - names: [cub::FpLimits]
    fixes:
      - {with: cuda::std::numeric_limits, header: cuda/std/limits, members: {Max: max, Lowest: lowest}, when: of-number}
      - {with: cuda::std::numeric_limits, header: cuda/std/limits, members: {Max: max, Lowest: lowest},
         when: of-unknown-type, assumes: "'{0}' is a built-in number, or has cuda::std::numeric_limits"}
  - kind: member
    names: [CATEGORY, PRIMITIVE, NULL_TYPE]
    of: [cub::Traits, cub::NumericTraits, cub::BaseTraits]
    advice: use type traits, such as 'cuda::is_floating_point'
  - {kind: member, names: [HAS_PARAM], of: [cub::BinaryOpHasIdxParam], advice: "use 'value'"}
  - names: [cub::If, cub::Equals, cub::EnableIf, cub::IsPointer, cub::IsVolatile, cub::RemoveQualifiers]
    advice: use <cuda/std/type_traits>
  - names: [cub::ArrayWrapper]
    advice: use 'cuda::std::array'
  - names: [cub::Mutex]
    advice: use 'std::mutex'
  - {kind: header, names: [cub/host/mutex.cuh], fixes: [{with: mutex}]}
  - names: [cub::GridBarrier, cub::GridBarrierLifetime]
    advice: "use 'cooperative_groups::this_grid().sync()', in a cooperative launch"
  - kind: header
    names: [cub/grid/grid_barrier.cuh]
    advice: "use 'cooperative_groups::this_grid().sync()', in a cooperative launch"
  - names: [cub::DeviceSpmv, cub::DispatchSpmv]
    advice: use cuSPARSE's 'cusparseSpMV'
  - kind: header
    names: [cub/device/device_spmv.cuh]
    advice: use cuSPARSE's 'cusparseSpMV'
  - names: [cub::TexRefInputIterator]
    advice: use 'cub::TexObjInputIterator'
  - kind: header
    names: [cub/util_compiler.cuh, cub/util_deprecated.cuh, cub/iterator/tex_ref_input_iterator.cuh]
    advice: delete the include
    fixes: [{}]
  - names: [cub::AgentBlockSort, cub::AgentDifference, cub::AgentDifferenceInit, cub::AgentHistogram, cub::AgentMerge,
            cub::AgentPartition, cub::AgentRadixSortDownsweep, cub::AgentRadixSortHistogram,
            cub::AgentRadixSortOnesweep, cub::AgentRadixSortUpsweep, cub::AgentReduce, cub::AgentReduceByKey,
            cub::AgentRle, cub::AgentScan, cub::AgentScanByKey, cub::AgentSegmentFixup, cub::AgentSegmentFixupPolicy,
            cub::AgentSegmentedRadixSort, cub::AgentSelectIf, cub::AgentSpmv, cub::AgentSpmvPolicy,
            cub::AgentSubWarpSort, cub::AgentThreeWayPartition, cub::AgentUniqueByKey, cub::AliasTemporaries,
            cub::BinaryFlip, cub::BlockHistogramAtomic, cub::BlockHistogramSort, cub::BlockReduceRaking,
            cub::BlockReduceRakingCommutativeOnly, cub::BlockReduceWarpReductions, cub::BlockScanRaking,
            cub::BlockScanWarpScans, cub::DeviceAdjacentDifferenceDifferenceKernel,
            cub::DeviceAdjacentDifferenceInitKernel, cub::DeviceAdjacentDifferencePolicy,
            cub::DeviceCompactInitKernel, cub::DeviceHistogramInitKernel, cub::DeviceHistogramSweepKernel,
            cub::DeviceMergeSortBlockSortKernel, cub::DeviceMergeSortMergeKernel, cub::DeviceMergeSortPartitionKernel,
            cub::DeviceMergeSortPolicy, cub::DeviceRadixSortDownsweepKernel, cub::DeviceRadixSortExclusiveSumKernel,
            cub::DeviceRadixSortHistogramKernel, cub::DeviceRadixSortOnesweepKernel, cub::DeviceRadixSortPolicy,
            cub::DeviceRadixSortSingleTileKernel, cub::DeviceRadixSortUpsweepKernel, cub::DeviceReduceByKeyKernel,
            cub::DeviceReduceKernel, cub::DeviceReducePolicy, cub::DeviceReduceSingleTileKernel,
            cub::DeviceRleSweepKernel, cub::DeviceScanByKeyInitKernel, cub::DeviceScanByKeyKernel,
            cub::DeviceScanByKeyPolicy, cub::DeviceScanInitKernel, cub::DeviceScanKernel, cub::DeviceScanPolicy,
            cub::DeviceSegmentFixupKernel, cub::DeviceSegmentedRadixSortKernel, cub::DeviceSegmentedReduceKernel,
            cub::DeviceSegmentedSortFallbackKernel, cub::DeviceSegmentedSortKernelLarge,
            cub::DeviceSegmentedSortKernelSmall, cub::DeviceSegmentedSortPolicy, cub::DeviceSelectSweepKernel,
            cub::DeviceSpmv1ColKernel, cub::DeviceSpmvEmptyMatrixKernel, cub::DeviceSpmvKernel,
            cub::DeviceSpmvSearchKernel, cub::DeviceThreeWayPartitionInitKernel, cub::DeviceThreeWayPartitionKernel,
            cub::DeviceUniqueByKeyPolicy, cub::DeviceUniqueByKeySweepKernel, cub::EmptyKernel, cub::KernelConfig,
            cub::MakePolicyWrapper, cub::MemBoundScaling, cub::PolicyWrapper, cub::RadixSortScanBinsKernel,
            cub::RegBoundScaling, cub::WarpReduceShfl, cub::WarpReduceSmem, cub::WarpScanShfl, cub::WarpScanSmem]
    advice: "it is internal now, so use the public algorithm that is built on it"
  - names: [cub::DispatchRadixSort, cub::DispatchSegmentedRadixSort, cub::DispatchSegmentedSort, cub::DispatchSelectIf]
    template-arguments: 1
    advice: give it enumerators in the place of bools, and its policy hub last
  - names: [cub::DispatchScan]
    template-arguments: 7
    advice: give it an unsigned offset, an enumerator in the place of the bool, and its policy hub last
  - kind: methods
    names: [cub::DeviceAdjacentDifference, cub::DeviceHistogram, cub::DeviceMergeSort,
            cub::DevicePartition, cub::DeviceRadixSort, cub::DeviceReduce, cub::DeviceRunLengthEncode,
            cub::DeviceScan, cub::DeviceSegmentedRadixSort, cub::DeviceSegmentedReduce, cub::DeviceSegmentedSort,
            cub::DeviceSelect]
    shown-by: flag-after-stream
    advice: delete the last argument, which asked for debugging
    fixes: [{form: drop-last-argument}]
  - {kind: construction, names: [cub::CachingDeviceAllocator], arguments: 6,
     advice: "delete the last argument, which asked for debugging", fixes: [{form: drop-last-argument}]}
  - {kind: construction, names: [cub::CachingDeviceAllocator], arguments: 2, shown-by: flag,
     advice: "delete the last argument, which asked for debugging", fixes: [{form: drop-last-argument}]}
  - names: [cub::WarpExchange]
    template-arguments: 5
    advice: delete the fourth template argument, which named an architecture
    fixes: [{form: template, with: "cub::WarpExchange<{0}, {1}, {2}, {4}>", version-test: CUB_VERSION}]
  - names: [cub::WarpExchange]
    template-arguments: 4
    advice: delete the last template argument, which named an architecture
    fixes: [{form: drop-last-argument}]
  - names: [cub::WarpReduce, cub::WarpScan, cub::BlockRakingLayout]
    advice: "delete the last template argument, which named an architecture"
    template-arguments: 3
    fixes: [{form: drop-last-argument}]
  - names: [cub::BlockAdjacentDifference, cub::BlockDiscontinuity, cub::BlockShuffle, cub::WarpLoad, cub::WarpStore,
            cub::WarpMergeSort]
    advice: "delete the last template argument, which named an architecture"
    template-arguments: 5
    fixes: [{form: drop-last-argument}]
  - names: [cub::BlockReduce, cub::BlockScan]
    advice: "delete the last template argument, which named an architecture"
    template-arguments: 6
    fixes: [{form: drop-last-argument}]
  - names: [cub::BlockExchange, cub::BlockLoad, cub::BlockStore, cub::BlockRadixRankMatch]
    advice: "delete the last template argument, which named an architecture"
    template-arguments: 7
    fixes: [{form: drop-last-argument}]
  - names: [cub::BlockHistogram]
    advice: "delete the last template argument, which named an architecture"
    template-arguments: 8
    fixes: [{form: drop-last-argument}]
  - names: [cub::BlockRadixRank]
    advice: "delete the last template argument, which named an architecture"
    template-arguments: 9
    fixes: [{form: drop-last-argument}]
  - names: [cub::BlockRadixSort]
    advice: "delete the last template argument, which named an architecture"
    template-arguments: 11
    fixes: [{form: drop-last-argument}]
  - kind: test
    names: [CUB_IS_INT128_ENABLED]
    advice: "it now reads as 0, so test '__SIZEOF_INT128__'"
  - kind: test
    names: [CUB_RUNTIME_ENABLED]
    advice: "it is no longer defined, so test '__CUDACC_RDC__' and '__CUDA_ARCH__'"
  - kind: test
    names: [CUB_USE_COOPERATIVE_GROUPS]
    advice: "it was always defined, so delete the test"

  # The runtime.
  - {names: [cudaThreadSynchronize], fixes: [{with: cudaDeviceSynchronize}]}
  - {names: [cudaThreadExit], fixes: [{with: cudaDeviceReset}]}
  - {names: [cudaThreadGetLimit], fixes: [{with: cudaDeviceGetLimit}]}
  - {names: [cudaThreadSetLimit], fixes: [{with: cudaDeviceSetLimit}]}
  - {names: [cudaThreadGetCacheConfig], fixes: [{with: cudaDeviceGetCacheConfig}]}
  - {names: [cudaThreadSetCacheConfig], fixes: [{with: cudaDeviceSetCacheConfig}]}
  - kind: member
    names: [clockRate]
    of: [cudaDeviceProp]
    advice: ask 'cudaDeviceGetAttribute' for 'cudaDevAttrClockRate'
    fixes:
      - {form: query, filled-by: cudaGetDeviceProperties,
         with: "cudaDeviceGetAttribute(&{value}, cudaDevAttrClockRate, {device})"}
      - {form: access, with: "attributeOf({address}, cudaDevAttrClockRate)", helper: attributeOf,
         assumes: the properties are those that the runtime gave for a device}
  - kind: member
    names: [memoryClockRate]
    of: [cudaDeviceProp]
    advice: ask 'cudaDeviceGetAttribute' for 'cudaDevAttrMemoryClockRate'
    fixes:
      - {form: query, filled-by: cudaGetDeviceProperties,
         with: "cudaDeviceGetAttribute(&{value}, cudaDevAttrMemoryClockRate, {device})"}
      - {form: access, with: "attributeOf({address}, cudaDevAttrMemoryClockRate)", helper: attributeOf,
         assumes: the properties are those that the runtime gave for a device}
  - kind: member
    names: [computeMode]
    of: [cudaDeviceProp]
    advice: ask 'cudaDeviceGetAttribute' for 'cudaDevAttrComputeMode'
    fixes:
      - {form: query, filled-by: cudaGetDeviceProperties,
         with: "cudaDeviceGetAttribute(&{value}, cudaDevAttrComputeMode, {device})"}
      - {form: access, with: "attributeOf({address}, cudaDevAttrComputeMode)", helper: attributeOf,
         assumes: the properties are those that the runtime gave for a device}
  - kind: member
    names: [kernelExecTimeoutEnabled]
    of: [cudaDeviceProp]
    advice: ask 'cudaDeviceGetAttribute' for 'cudaDevAttrKernelExecTimeout'
    fixes:
      - {form: query, filled-by: cudaGetDeviceProperties,
         with: "cudaDeviceGetAttribute(&{value}, cudaDevAttrKernelExecTimeout, {device})"}
      - {form: access, with: "attributeOf({address}, cudaDevAttrKernelExecTimeout)", helper: attributeOf,
         assumes: the properties are those that the runtime gave for a device}
  - kind: member
    names: [singleToDoublePrecisionPerfRatio]
    of: [cudaDeviceProp]
    advice: ask 'cudaDeviceGetAttribute' for 'cudaDevAttrSingleToDoublePrecisionPerfRatio'
    fixes:
      - {form: query, filled-by: cudaGetDeviceProperties,
         with: "cudaDeviceGetAttribute(&{value}, cudaDevAttrSingleToDoublePrecisionPerfRatio, {device})"}
      - {form: access, with: "attributeOf({address}, cudaDevAttrSingleToDoublePrecisionPerfRatio)", helper: attributeOf,
         assumes: the properties are those that the runtime gave for a device}
  - kind: member
    names: [maxTexture1DLinear]
    of: [cudaDeviceProp]
    advice: ask 'cudaDeviceGetAttribute' for 'cudaDevAttrMaxTexture1DLinearWidth'
    fixes:
      - {form: query, filled-by: cudaGetDeviceProperties,
         with: "cudaDeviceGetAttribute(&{value}, cudaDevAttrMaxTexture1DLinearWidth, {device})"}
      - {form: access, with: "attributeOf({address}, cudaDevAttrMaxTexture1DLinearWidth)", helper: attributeOf,
         assumes: the properties are those that the runtime gave for a device}
  - kind: member
    names: [deviceOverlap]
    of: [cudaDeviceProp]
    advice: test 'asyncEngineCount'
    fixes:
      - {form: access, with: "int({access}asyncEngineCount > 0)", when: in-c++}
      - {form: access, with: "({access}asyncEngineCount > 0)"}
  - kind: member
    names: [cooperativeMultiDeviceLaunch]
    of: [cudaDeviceProp]
    advice: "launch on each device with 'cudaLaunchCooperativeKernel', and order the devices with events"
  - names: [cudaLaunchCooperativeKernelMultiDevice, cudaLaunchParams, cudaDevAttrCooperativeMultiDeviceLaunch,
            cudaCGScopeMultiGrid, cooperative_groups::this_multi_grid, cooperative_groups::multi_grid_group]
    advice: "launch on each device with 'cudaLaunchCooperativeKernel', and order the devices with events"
  - kind: macro
    names: [cudaCooperativeLaunchMultiDeviceNoPreSync, cudaCooperativeLaunchMultiDeviceNoPostSync]
    advice: "launch on each device with 'cudaLaunchCooperativeKernel', and order the devices with events"
  # In C++, CUDA 12's <cuda_runtime.h> has the new forms of these as overloads.
  - names: [cudaMemAdvise]
    arguments: 4
    shown-by: integer
    advice: give it a 'cudaMemLocation'
    fixes:
      - {form: call, with: "cudaMemAdvise({0}, {1}, {2}, memoryLocationOf({3}))", helper: memoryLocationOf,
         when: in-c++, header: cuda_runtime.h}
      - {form: call, with: "cudaMemAdvise({0}, {1}, {2}, memoryLocationOf({3}))", helper: memoryLocationOf,
         version-test: CUDART_VERSION}
  - names: [cudaMemPrefetchAsync]
    arguments: 3
    advice: "give it a 'cudaMemLocation', and flags of 0"
    fixes:
      - {form: call, with: "cudaMemPrefetchAsync({0}, {1}, memoryLocationOf({2}), 0)", helper: memoryLocationOf,
         when: in-c++, header: cuda_runtime.h}
      - {form: call, with: "cudaMemPrefetchAsync({0}, {1}, memoryLocationOf({2}), 0)", helper: memoryLocationOf,
         version-test: CUDART_VERSION}
  - names: [cudaMemPrefetchAsync]
    arguments: 4
    shown-by: integer
    at: 2
    advice: "give it a 'cudaMemLocation', and flags of 0"
    fixes:
      - {form: call, with: "cudaMemPrefetchAsync({0}, {1}, memoryLocationOf({2}), 0, {3})", helper: memoryLocationOf,
         when: in-c++, header: cuda_runtime.h}
      - {form: call, with: "cudaMemPrefetchAsync({0}, {1}, memoryLocationOf({2}), 0, {3})", helper: memoryLocationOf,
         version-test: CUDART_VERSION}
  - names: [cudaMemAdvise_v2]
    advice: drop the suffix
    fixes:
      - {with: cudaMemAdvise, when: in-c++, header: cuda_runtime.h}
      - {with: cudaMemAdvise, version-test: CUDART_VERSION}
  - names: [cudaMemPrefetchAsync_v2]
    advice: drop the suffix
    fixes:
      - {with: cudaMemPrefetchAsync, when: in-c++, header: cuda_runtime.h}
      - {with: cudaMemPrefetchAsync, version-test: CUDART_VERSION}
  - {names: [cudaGetDeviceProperties_v2], fixes: [{with: cudaGetDeviceProperties}]}
  - {names: [cudaEventElapsedTime_v2], fixes: [{with: cudaEventElapsedTime}]}
  - {names: [cudaSignalExternalSemaphoresAsync_v2], fixes: [{with: cudaSignalExternalSemaphoresAsync}]}
  - {names: [cudaWaitExternalSemaphoresAsync_v2], fixes: [{with: cudaWaitExternalSemaphoresAsync}]}
  - names: [cudaGraphAddDependencies]
    arguments: 4
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaGraphAddDependencies({0}, {1}, {2}, nullptr, {3})", version-test: CUDART_VERSION}]
  - {names: [cudaGraphAddDependencies_v2], fixes: [{with: cudaGraphAddDependencies, version-test: CUDART_VERSION}]}
  - names: [cudaGraphRemoveDependencies]
    arguments: 4
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaGraphRemoveDependencies({0}, {1}, {2}, nullptr, {3})", version-test: CUDART_VERSION}]
  - {names: [cudaGraphRemoveDependencies_v2], fixes: [{with: cudaGraphRemoveDependencies, version-test: CUDART_VERSION}]}
  - names: [cudaGraphGetEdges]
    arguments: 4
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaGraphGetEdges({0}, {1}, {2}, nullptr, {3})", version-test: CUDART_VERSION}]
  - {names: [cudaGraphGetEdges_v2], fixes: [{with: cudaGraphGetEdges, version-test: CUDART_VERSION}]}
  - names: [cudaGraphNodeGetDependencies]
    arguments: 3
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaGraphNodeGetDependencies({0}, {1}, nullptr, {2})", version-test: CUDART_VERSION}]
  - {names: [cudaGraphNodeGetDependencies_v2], fixes: [{with: cudaGraphNodeGetDependencies, version-test: CUDART_VERSION}]}
  - names: [cudaGraphNodeGetDependentNodes]
    arguments: 3
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaGraphNodeGetDependentNodes({0}, {1}, nullptr, {2})", version-test: CUDART_VERSION}]
  - {names: [cudaGraphNodeGetDependentNodes_v2], fixes: [{with: cudaGraphNodeGetDependentNodes, version-test: CUDART_VERSION}]}
  - names: [cudaGraphAddNode]
    arguments: 5
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaGraphAddNode({0}, {1}, {2}, nullptr, {3}, {4})", version-test: CUDART_VERSION}]
  - {names: [cudaGraphAddNode_v2], fixes: [{with: cudaGraphAddNode, version-test: CUDART_VERSION}]}
  - names: [cudaStreamUpdateCaptureDependencies]
    arguments: 3
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaStreamUpdateCaptureDependencies({0}, {1}, nullptr, {2})", version-test: CUDART_VERSION}]
  - {names: [cudaStreamUpdateCaptureDependencies_v2], fixes: [{with: cudaStreamUpdateCaptureDependencies, version-test: CUDART_VERSION}]}
  - names: [cudaStreamUpdateCaptureDependencies]
    arguments: 4
    shown-by: integer
    at: 2
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaStreamUpdateCaptureDependencies({0}, {1}, nullptr, {2}, {3})",
             version-test: CUDART_VERSION}]
  - names: [cudaStreamGetCaptureInfo]
    arguments: 6
    shown-by: not-null
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cudaStreamGetCaptureInfo({0}, {1}, {2}, {3}, {4}, nullptr, {5})",
             version-test: CUDART_VERSION}]
  - names: [cudaStreamGetCaptureInfo_v2]
    arguments: 6
    advice: drop the suffix, and pass 'nullptr' for the edges' data
    fixes: [{form: call, with: "cudaStreamGetCaptureInfo({0}, {1}, {2}, {3}, {4}, nullptr, {5})",
             version-test: CUDART_VERSION}]
  - names: [cudaStreamGetCaptureInfo_v2]
    fixes: [{with: cudaStreamGetCaptureInfo}]
  - {names: [cudaStreamGetCaptureInfo_v3], fixes: [{with: cudaStreamGetCaptureInfo, version-test: CUDART_VERSION}]}
  - names: [cudaMemcpyBatchAsync]
    arguments: 9
    advice: delete the argument for the index that failed
    fixes: [{form: call, with: "cudaMemcpyBatchAsync({0}, {1}, {2}, {3}, {4}, {5}, {6}, {8})",
             version-test: CUDART_VERSION, assumes: nothing needs the index that failed}]
  - names: [cudaMemcpy3DBatchAsync]
    arguments: 5
    advice: delete the argument for the index that failed
    fixes: [{form: call, with: "cudaMemcpy3DBatchAsync({0}, {1}, {3}, {4})",
             version-test: CUDART_VERSION, assumes: nothing needs the index that failed}]
  - names: [cudaMemcpyBatchAsync]
    arguments: 7
    advice: delete the argument for the index that failed
    fixes: [{form: call, with: "cudaMemcpyBatchAsync({0}, {1}, {2}, {3}, {4}, {6})",
             version-test: CUDART_VERSION, assumes: nothing needs the index that failed}]
  - names: [cuMemcpyBatchAsync]
    arguments: 9
    advice: delete the argument for the index that failed
    fixes: [{form: call, with: "cuMemcpyBatchAsync({0}, {1}, {2}, {3}, {4}, {5}, {6}, {8})",
             version-test: CUDA_VERSION, assumes: nothing needs the index that failed}]
  - names: [cuMemcpy3DBatchAsync]
    arguments: 5
    advice: delete the argument for the index that failed
    fixes: [{form: call, with: "cuMemcpy3DBatchAsync({0}, {1}, {3}, {4})",
             version-test: CUDA_VERSION, assumes: nothing needs the index that failed}]
  - {names: [cudaDevAttrMaxTimelineSemaphoreInteropSupported], fixes: [{with: cudaDevAttrTimelineSemaphoreInteropSupported}]}
  - names: [cudaSetDoubleForDevice, cudaSetDoubleForHost]
    advice: "delete the call, as it changed nothing"
  - names: [cudaExternalSemaphoreSignalParams_v1, cudaExternalSemaphoreWaitParams_v1]
    advice: use the struct with no suffix
  - kind: header
    names: [cuda_texture_types.h, cuda_surface_types.h, texture_fetch_functions.h, surface_functions.h]
    advice: delete the include
    fixes: [{}]

  # The driver. Its names with a suffix mean the same in both.
  - names: [cuCtxCreate, cuCtxCreate_v2]
    arguments: 3
    advice: "pass 'nullptr' for its parameters, ahead of the flags"
    fixes: [{form: call, with: "cuCtxCreate_v4({0}, nullptr, {1}, {2})"}]
  - names: [cuCtxCreate_v3]
    advice: "call 'cuCtxCreate_v4', with the affinity in a 'CUctxCreateParams'"
  - names: [cuGraphAddDependencies]
    arguments: 4
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cuGraphAddDependencies_v2({0}, {1}, {2}, nullptr, {3})"}]
  - names: [cuGraphRemoveDependencies]
    arguments: 4
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cuGraphRemoveDependencies_v2({0}, {1}, {2}, nullptr, {3})"}]
  - names: [cuGraphGetEdges]
    arguments: 4
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cuGraphGetEdges_v2({0}, {1}, {2}, nullptr, {3})"}]
  - names: [cuGraphNodeGetDependencies]
    arguments: 3
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cuGraphNodeGetDependencies_v2({0}, {1}, nullptr, {2})"}]
  - names: [cuGraphNodeGetDependentNodes]
    arguments: 3
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cuGraphNodeGetDependentNodes_v2({0}, {1}, nullptr, {2})"}]
  - names: [cuGraphAddNode]
    arguments: 5
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cuGraphAddNode_v2({0}, {1}, {2}, nullptr, {3}, {4})"}]
  - names: [cuStreamUpdateCaptureDependencies]
    arguments: 4
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cuStreamUpdateCaptureDependencies_v2({0}, {1}, nullptr, {2}, {3})"}]
  - names: [cuStreamGetCaptureInfo, cuStreamGetCaptureInfo_v2]
    arguments: 6
    advice: "pass 'nullptr' for the edges' data, ahead of the count"
    fixes: [{form: call, with: "cuStreamGetCaptureInfo_v3({0}, {1}, {2}, {3}, {4}, nullptr, {5})"}]
  - names: [cuMemAdvise]
    arguments: 4
    shown-by: integer
    advice: give it a 'CUmemLocation'
    fixes: [{form: call, with: "cuMemAdvise_v2({0}, {1}, {2}, driverLocationOf({3}))", helper: driverLocationOf}]
  - names: [cuMemPrefetchAsync]
    arguments: 4
    advice: "give it a 'CUmemLocation', and flags of 0"
    fixes: [{form: call, with: "cuMemPrefetchAsync_v2({0}, {1}, driverLocationOf({2}), 0, {3})",
             helper: driverLocationOf}]
  - names: [CU_TARGET_COMPUTE_101, CU_TARGET_COMPUTE_101A, CU_TARGET_COMPUTE_101F]
    advice: use that of 110

  # cuFFT.
  - names: [CUFFT_INCOMPLETE_PARAMETER_LIST, CUFFT_PARSE_ERROR, CUFFT_LICENSE_ERROR]
    advice: no call returns it, so stop testing for it
    fixes: [{form: drop-case, version-test: CUFFT_VERSION}]

# What a fix adds to a file, once, where no one name serves both toolkits.
helpers:
  - name: IntegerMax
    guard: CUDA13_INTEGER_MAX
    text: |
      #include <cub/version.cuh>
      #if CUB_VERSION >= 300000
      #include <cuda/functional>
      using IntegerMax = ::cuda::maximum<>;
      #else
      #include <cub/thread/thread_operators.cuh>
      using IntegerMax = ::cub::Max;
      #endif
  - name: MaxOperator
    guard: CUDA13_MAX_OPERATOR
    text: |
      #include <cuda_runtime_api.h>
      #include <type_traits>
      // Unlike cuda::maximum, it gives the first operand if either is a NaN.
      struct MaxOperator {
        template <class A, class B>
        __host__ __device__ typename std::common_type<A, B>::type operator()(const A &a, const B &b) const {
          return b > a ? b : a;
        }
      };
  - name: IntegerMin
    guard: CUDA13_INTEGER_MIN
    text: |
      #include <cub/version.cuh>
      #if CUB_VERSION >= 300000
      #include <cuda/functional>
      using IntegerMin = ::cuda::minimum<>;
      #else
      #include <cub/thread/thread_operators.cuh>
      using IntegerMin = ::cub::Min;
      #endif
  - name: MinOperator
    guard: CUDA13_MIN_OPERATOR
    text: |
      #include <cuda_runtime_api.h>
      #include <type_traits>
      // Unlike cuda::minimum, it gives the first operand if either is a NaN.
      struct MinOperator {
        template <class A, class B>
        __host__ __device__ typename std::common_type<A, B>::type operator()(const A &a, const B &b) const {
          return b < a ? b : a;
        }
      };
  - name: ConstantIterator
    guard: CUDA13_CONSTANT_ITERATOR
    text: |
      #include <thrust/version.h>
      #if THRUST_VERSION >= 300200
      #include <cuda/iterator>
      template <class T> using ConstantIterator = ::cuda::constant_iterator<T>;
      #else
      #include <thrust/iterator/constant_iterator.h>
      template <class T> using ConstantIterator = ::thrust::constant_iterator<T>;
      #endif
  - name: greaterOf
    guard: CUDA13_GREATER_OF
    text: |
      #include <cuda_runtime_api.h>
      template <class A, class B> __host__ __device__ constexpr auto greaterOf(A a, B b) { return a < b ? b : a; }
  - name: lesserOf
    guard: CUDA13_LESSER_OF
    text: |
      #include <cuda_runtime_api.h>
      template <class A, class B> __host__ __device__ constexpr auto lesserOf(A a, B b) { return a < b ? a : b; }
  - name: divideAndRoundUp
    guard: CUDA13_DIVIDE_AND_ROUND_UP
    text: |
      #include <cuda_runtime_api.h>
      template <class N, class D> __host__ __device__ constexpr N divideAndRoundUp(N n, D d) {
        return static_cast<N>(n / d + (n % d != 0));
      }
  - name: permuteBytes
    guard: CUDA13_PERMUTE_BYTES
    text: |
      __device__ inline int permuteBytes(unsigned a, unsigned b, unsigned selector) {
        int result;
        asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(selector));
        return result;
      }
  - name: insertBits
    guard: CUDA13_INSERT_BITS
    text: |
      __device__ inline void insertBits(unsigned &result, unsigned into, unsigned bits, unsigned start, unsigned count) {
        asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(bits), "r"(into), "r"(start), "r"(count));
      }
  - name: attributeOf
    guard: CUDA13_ATTRIBUTE_OF
    text: |
      #include <cuda_runtime_api.h>
      // An attribute of the device that has these properties; 0 if there is none.
      static inline int attributeOf(const struct cudaDeviceProp *properties, enum cudaDeviceAttr attribute) {
        int count = 0, value = 0;
        cudaGetDeviceCount(&count);
        for (int each = 0; each < count; ++each) {
          int domain = -1, bus = -1, slot = -1;
          cudaDeviceGetAttribute(&domain, cudaDevAttrPciDomainId, each);
          cudaDeviceGetAttribute(&bus, cudaDevAttrPciBusId, each);
          cudaDeviceGetAttribute(&slot, cudaDevAttrPciDeviceId, each);
          if (domain == properties->pciDomainID && bus == properties->pciBusID && slot == properties->pciDeviceID)
            cudaDeviceGetAttribute(&value, attribute, each);
        }
        return value;
      }
  - name: memoryLocationOf
    guard: CUDA13_MEMORY_LOCATION_OF
    text: |
      #include <cuda_runtime_api.h>
      static inline struct cudaMemLocation memoryLocationOf(int device) {
        struct cudaMemLocation location;
        location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
        location.id = device == cudaCpuDeviceId ? 0 : device;
        return location;
      }
  - name: driverLocationOf
    guard: CUDA13_DRIVER_LOCATION_OF
    text: |
      #include <cuda.h>
      static inline CUmemLocation driverLocationOf(CUdevice device) {
        CUmemLocation location;
        location.type = device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE;
        location.id = device == CU_DEVICE_CPU ? 0 : device;
        return location;
      }

