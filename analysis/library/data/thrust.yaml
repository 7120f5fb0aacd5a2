# Thrust.
version: 1
in-system-headers: true
headers: [{marks: [thrust/version.h], folders: [thrust]}]
initial-parameters: [init]
value-parameters: [value, old_value, new_value, x]
device-policy: thrust::device
device-policy-header: thrust/execution_policy.h
sequence: {name: thrust::sequence, header: thrust/sequence.h}
inclusive-sum: {name: thrust::inclusive_scan, header: thrust/scan.h}
exclusive-sum: {name: thrust::exclusive_scan, header: thrust/scan.h}

functions:
  - names: [thrust::generate, thrust::generate_n]
    algorithm: {runs: by-policy, callables: [generator]}
    traits: [has-ordered-form]
  - names: [thrust::for_each, thrust::for_each_n, thrust::transform]
    algorithm: {runs: by-policy, callables: [function]}
    traits: [has-ordered-form]
  - names: [thrust::tabulate]
    algorithm: {runs: by-policy, callables: [function]}
    traits: [has-ordered-form, gives-index, passes-values]
  - names: [thrust::transform_n]
    algorithm: {runs: by-policy, callables: [function]}
  - names: [thrust::transform_if, thrust::transform_if_n]
    algorithm: {runs: by-policy, callables: [function, predicate]}
  - names: [thrust::adjacent_difference]
    algorithm: {runs: by-policy, callables: [binary-function], operators: ["-"]}
  - names: [thrust::count_if]
    algorithm: {runs: by-policy, callables: [predicate]}
    traits: [passes-values]
  - names: [thrust::all_of, thrust::any_of, thrust::none_of, thrust::copy_if,
            thrust::find_if, thrust::find_if_not, thrust::gather_if, thrust::scatter_if,
            thrust::is_partitioned, thrust::partition, thrust::partition_copy, thrust::partition_point,
            thrust::stable_partition, thrust::stable_partition_copy, thrust::remove_if,
            thrust::remove_copy_if, thrust::replace_if, thrust::replace_copy_if]
    algorithm: {runs: by-policy, callables: [predicate]}
  - names: [thrust::equal, thrust::mismatch, thrust::unique, thrust::unique_copy, thrust::unique_count,
            thrust::unique_by_key, thrust::unique_by_key_copy]
    algorithm: {runs: by-policy, callables: [equivalence], operators: ["=="]}
  - names: [thrust::sort, thrust::sort_by_key, thrust::stable_sort, thrust::stable_sort_by_key]
    algorithm: {runs: by-policy, callables: [strict-order], operators: ["<"]}
    traits: [passes-values]
  - names: [thrust::merge, thrust::merge_by_key, thrust::set_difference, thrust::set_difference_by_key,
            thrust::set_intersection, thrust::set_intersection_by_key, thrust::set_symmetric_difference,
            thrust::set_symmetric_difference_by_key, thrust::set_union, thrust::set_union_by_key]
    algorithm: {runs: by-policy, callables: [strict-order], operators: ["<"]}
  - names: [thrust::min_element, thrust::max_element, thrust::minmax_element]
    algorithm: {runs: by-policy, callables: [comparator], operators: ["<"]}
    traits: [passes-values]
  - names: [thrust::is_sorted, thrust::is_sorted_until, thrust::lower_bound, thrust::upper_bound,
            thrust::binary_search, thrust::equal_range]
    algorithm: {runs: by-policy, callables: [comparator], operators: ["<"]}
  - names: [thrust::reduce, thrust::reduce_into]
    algorithm: {runs: by-policy, callables: [reduction], operators: ["+"]}
    traits: [sums-in-initial-type, asks-for-result-type, passes-values]
  - names: [thrust::transform_reduce]
    algorithm: {runs: by-policy, callables: [function, reduction]}
    traits: [sums-in-initial-type, asks-for-result-type, passes-values]
  - names: [thrust::inner_product]
    algorithm: {runs: by-policy, callables: [reduction, binary-function], operators: ["+", "*"]}
    traits: [sums-in-initial-type, passes-values]
  - names: [thrust::exclusive_scan]
    algorithm: {runs: by-policy, callables: [scan], operators: ["+"]}
    traits: [sums-in-initial-type, passes-values]
  - names: [thrust::inclusive_scan]
    algorithm: {runs: by-policy, callables: [scan], operators: ["+"]}
    traits: [passes-values]
  - names: [thrust::transform_exclusive_scan]
    algorithm: {runs: by-policy, callables: [function, scan]}
    traits: [sums-in-initial-type, passes-values]
  - names: [thrust::transform_inclusive_scan]
    algorithm: {runs: by-policy, callables: [function, scan]}
    traits: [asks-for-result-type, passes-values]
  - names: [thrust::exclusive_scan_by_key]
    algorithm: {runs: by-policy, callables: [equivalence, scan], operators: ["==", "+"]}
    traits: [sums-in-initial-type]
  - names: [thrust::reduce_by_key, thrust::inclusive_scan_by_key]
    algorithm: {runs: by-policy, callables: [equivalence, scan], operators: ["==", "+"]}
  # These take no callable, but their iterators may carry one. shuffle draws from its engine on the host.
  - names: [thrust::count, thrust::find, thrust::remove, thrust::remove_copy, thrust::replace,
            thrust::replace_copy]
    algorithm: {runs: by-policy, callables: [], operators: ["=="]}
  - names: [thrust::copy, thrust::copy_n]
    algorithm: {runs: by-policy, callables: []}
    traits: [copies-between-systems]
  - names: [thrust::fill, thrust::fill_n, thrust::gather, thrust::scatter, thrust::reverse,
            thrust::reverse_copy, thrust::sequence, thrust::shuffle, thrust::shuffle_copy,
            thrust::swap_ranges, thrust::uninitialized_copy, thrust::uninitialized_copy_n,
            thrust::uninitialized_fill, thrust::uninitialized_fill_n]
    algorithm: {runs: by-policy, callables: []}

  - names: [thrust::device_malloc, thrust::device_new, thrust::cuda_cub::malloc]
    allocates: {memory: device}
  - names: [thrust::device_free, thrust::device_delete, thrust::cuda_cub::free]
    effect: frees
  - names: [thrust::free]
    effect: frees
    operands: [1]
  - names: [thrust::raw_pointer_cast]
    effect: gives-begin
    traits: [unwraps-pointer]
  - names: [thrust::device_pointer_cast]
    effect: gives-begin
  - names: [thrust::raw_reference_cast]
    effect: forwards
  - names: ["thrust::make_*_iterator", thrust::make_zip_function]
    effect: wraps

classes:
  - {names: [thrust::device_vector], kind: container, memory: device, traits: [contiguous]}
  - {names: [thrust::host_vector], kind: container, memory: host, traits: [contiguous]}
  # The base of both, and what a universal_vector is.
  - names: [thrust::detail::vector_base]
    kind: container
    memory: managed
    traits: [contiguous]
    known-as: Thrust vector
  - names: [thrust::device_allocator, thrust::device_malloc_allocator, thrust::device_new_allocator]
    kind: allocator
    memory: device
  - names: [thrust::pointer]
    kind: pointer
    system-argument: 1
  - names: [thrust::device_ptr, thrust::detail::normal_iterator]
    kind: pointer
  - names: [thrust::device_reference, thrust::tagged_reference, thrust::reference]
    kind: pointer
    traits: [proxy]
  - {names: [thrust::iterator_facade], system-argument: 2}
  - {names: [thrust::detail::iterator_category_with_system_and_traversal], system-argument: 1}
  - {names: [thrust::zip_iterator], kind: holder, traits: [yields-values]}
  - {names: [thrust::counting_iterator], traits: [yields-values, counts]}
  - names: [thrust::tuple, thrust::pair, thrust::optional, thrust::permutation_iterator,
            thrust::reverse_iterator, thrust::constant_iterator, thrust::offset_iterator, thrust::strided_iterator]
    kind: holder
  - {names: [thrust::iterator_adaptor], kind: holder, holds: [1]}
  - {names: [thrust::transform_iterator], kind: adaptor, holds: [0, 1]}
  - names: [thrust::transform_output_iterator, thrust::transform_input_output_iterator,
            thrust::tabulate_output_iterator, thrust::zip_function, thrust::detail::not_fun_t,
            thrust::callable_permitting_copied_arguments]
    kind: adaptor

  - {names: [thrust::detail::execution_policy_base], traits: [policy-base]}
  - {names: [thrust::any_system_tag], system: any}
  - {names: [thrust::cuda_cub::execute_on_stream_base], system: gpu, traits: [names-stream]}
  - {names: [thrust::cuda_cub::execute_on_stream_nosync_base], system: gpu, traits: [names-stream, does-not-wait]}
  - {names: [thrust::cuda_cub::par_nosync_t], system: gpu, traits: [does-not-wait]}
  - {names: ["thrust::cuda_cub::*"], system: gpu}
  - {names: ["thrust::system::omp::*", "thrust::system::tbb::*"], system: host-threads}
  - {names: ["thrust::system::detail::sequential::*"], system: serial}
  - {names: [thrust::device_system_tag], traits: [device-system]}

  - {names: [thrust::random::linear_congruential_engine], traits: [congruential]}
  - names: [thrust::random::uniform_int_distribution, thrust::random::uniform_real_distribution,
            thrust::random::normal_distribution]
    traits: [draws-once]

  # Until CUDA 13 these are classes of Thrust's own.
  - {names: [thrust::plus], applies: "+"}
  - {names: [thrust::minus], applies: "-"}
  - {names: [thrust::multiplies], applies: "*"}
  - {names: [thrust::divides], applies: "/"}
  - {names: [thrust::equal_to], applies: "=="}
  - {names: [thrust::less], applies: "<"}
  - {names: [thrust::greater], applies: ">"}
  - {names: [thrust::less_equal], applies: "<=", strict-form: less}
  - {names: [thrust::greater_equal], applies: ">=", strict-form: greater}

  - {names: [thrust::unary_negate, thrust::binary_negate], kind: adaptor}
