# CUB.
version: 1
in-system-headers: true
headers: [{marks: [cub/cub.cuh], folders: [cub]}]
initial-parameters: [init, init_value, initial_value]
value-parameters: [value]
count-parameters: [num_valid, valid_items]

functions:
  - names: [cub::DeviceReduce::Reduce, cub::DeviceSegmentedReduce::Reduce]
    algorithm: {runs: on-device, takes-ranges: true, callables: [reduction]}
    traits: [asks-for-result-type, passes-values]
  - names: [cub::DeviceReduce::TransformReduce]
    algorithm: {runs: on-device, takes-ranges: true, callables: [reduction, function]}
    traits: [asks-for-result-type]
  - names: [cub::DeviceScan::InclusiveScan, cub::DeviceScan::InclusiveScanInit, cub::DeviceScan::ExclusiveScan]
    algorithm: {runs: on-device, takes-ranges: true, callables: [scan]}
  - names: [cub::DeviceReduce::ReduceByKey, cub::DeviceScan::InclusiveScanByKey, cub::DeviceScan::ExclusiveScanByKey]
    algorithm: {runs: on-device, takes-ranges: true, callables: [scan, equivalence]}
  - names: [cub::DeviceReduce::Sum, cub::DeviceSegmentedReduce::Sum, cub::DeviceScan::InclusiveSum,
            cub::DeviceScan::ExclusiveSum]
    algorithm: {runs: on-device, takes-ranges: true, callables: [], operators: ["+"]}
  - names: ["cub::DeviceMergeSort::*", "cub::DeviceMerge::*"]
    algorithm: {runs: on-device, takes-ranges: true, callables: [strict-order]}
  - names: ["cub::Device*::*"]
    algorithm: {runs: on-device, takes-ranges: true}

  - names: [cub::CachingDeviceAllocator::DeviceAllocate]
    allocates: {memory: device, into: -3}
  - names: [cub::CachingDeviceAllocator::DeviceFree]
    effect: frees
    operands: [-1]
  - {names: [cub::BlockReduce::Sum], traits: [reduces-group]}
  - {names: ["cub::BlockHistogram::*", "cub::WarpReduce::*", "cub::WarpScan::*", "cub::Shuffle*"], threads: may-sync}
  - names: [cub::BlockLoad::Load, cub::WarpLoad::Load]
    effect: reads
    operands: [1]
  - names: [cub::BlockStore::Store, cub::WarpStore::Store]
    effect: overwrites
    operands: [1]

classes:
  - {names: [cub::ArgIndexInputIterator], kind: holder, holds: [0]}
  - {names: [cub::BlockAdjacentDifference, cub::BlockDiscontinuity, cub::BlockShuffle], block-sizes: [1, 2, 3]}
  - {names: [cub::BlockReduce, cub::BlockScan], block-sizes: [1, 3, 4]}
  - {names: [cub::BlockExchange, cub::BlockLoad, cub::BlockMergeSort, cub::BlockStore], block-sizes: [1, 4, 5]}
  - {names: [cub::BlockHistogram], block-sizes: [1, 5, 6]}
  - {names: [cub::BlockRadixSort], block-sizes: [1, 8, 9]}
  - names: [cub::BlockAdjacentDifference::TempStorage, cub::BlockDiscontinuity::TempStorage,
            cub::BlockExchange::TempStorage, cub::BlockMergeSortStrategy::TempStorage,
            cub::BlockRadixSort::TempStorage, cub::BlockReduce::TempStorage, cub::BlockScan::TempStorage,
            cub::BlockShuffle::TempStorage]
    traits: [block-storage]

  # CUDA 13 removed these.
  - {names: [cub::Sum], applies: "+"}
  - {names: [cub::Difference], applies: "-"}
  - {names: [cub::Division], applies: "/"}
  - {names: [cub::TransformInputIterator], kind: adaptor, holds: [1, 2]}
