# The C and C++ standard libraries, and cuda::std, which mirrors them.
version: 1
in-system-headers: true

functions:
  - names: [malloc]
    allocates: {memory: host, bytes: 0, freed-by: free}
    traits: [differs-by-call, has-outside-effects]
  - names: [calloc, realloc, aligned_alloc, memalign, valloc, strdup]
    allocates: {memory: host, freed-by: free}
    traits: [differs-by-call, has-outside-effects]
  - names: [alloca, __builtin_alloca, _mm_malloc]
    allocates: {memory: host}
    traits: [differs-by-call, has-outside-effects]
  - names: [posix_memalign]
    allocates: {memory: host, into: 0}
  - names: [std::make_unique, std::make_unique_for_overwrite, std::make_shared]
    allocates: {memory: host}
  - names: [free]
    effect: frees
    frees: [host]
  - names: [memcpy, memmove, __builtin_memcpy]
    effect: copies
  - names: [memset, __builtin_memset]
    effect: overwrites
  - names: [fread, fwrite, memcmp, std::accumulate, std::all_of, std::any_of, std::copy, std::copy_n, std::count,
            std::count_if, std::equal, std::fill, std::fill_n, std::generate, std::iota, std::is_sorted,
            std::max_element, std::min_element, std::reverse, std::sort, std::transform]
    traits: [follows-pointers]
  - {names: [floor, floorf, std::floor], traits: [rounds]}
  - {names: [ceil, ceilf, std::ceil], traits: [rounds, rounds-up]}
  - names: [printf]
    effect: none
    traits: [has-outside-effects]
  - names: [clock]
    traits: [differs-by-call]
  - names: [modf, modff, frexp, frexpf, remquo, remquof, std::modf, std::frexp, std::remquo]
    effect: outputs
    operands: [-1]
  - names: [std::move, std::forward, std::forward_like]
    effect: forwards
    traits: [runs-on-device]
  - names: ["*::move", "*::forward", "*::as_const", __builtin_expect, __builtin_assume_aligned, "*::launder",
            std::static_pointer_cast]
    effect: forwards
  - names: ["*::addressof", "*::ref", "*::cref"]
    effect: takes-address
  - names: ["*::get"]
    effect: gives-element
  - names: ["*::begin", "*::cbegin", "*::data", "*::to_address"]
    effect: gives-begin
  - names: ["*::end", "*::cend"]
    effect: gives-end
  - names: ["*::size"]
    effect: gives-size
  - names: ["*::swap"]
    effect: swaps
  - names: ["*::exchange", "*::advance"]
    effect: modifies
  - names: ["*::make_tuple", "*::make_pair", "*::make_optional", "*::not_fn"]
    effect: wraps
  - names: [abs, fabs, fabsf, "*::abs", "*::fabs"]
    traits: [absolute]
  - {names: [sqrt, sqrtf, "*::sqrt"], traits: [square-root]}
  - {names: [exp, expf, __expf, "*::exp"], traits: [exponential]}
  - {names: [log, logf, __logf, "*::log"], traits: [logarithm]}
  - {names: [pow, powf, __powf, "*::pow"], traits: [power]}
  # The device has ::min and ::max, but not the templates of those names.
  - {names: [std::max], traits: [maximum, host-only]}
  - {names: [std::min], traits: [minimum, host-only]}
  - {names: [max, fmax, fmaxf, "*::max", "*::fmax"], traits: [maximum]}
  - {names: [min, fmin, fminf, "*::min", "*::fmin"], traits: [minimum]}
  - names: [std::isfinite, std::isinf, std::isnan, std::signbit]
    traits: [runs-on-device]

methods:
  - {names: [seed, fill, assign, emplace, store], effect: overwrites}
  - {names: [discard, exchange, set, flip, "fetch_*"], effect: modifies}
  - {names: [at, front, back, value], effect: gives-element}
  - {names: [data, begin, cbegin, c_str, get, base], effect: gives-begin}
  - {names: [end, cend], effect: gives-end}
  - {names: [size, length], effect: gives-size}
  - {names: [empty, capacity], effect: none}
  - {names: [push_back, emplace_back, insert], effect: appends}
  - {names: [resize], effect: resizes}
  - {names: [reserve], effect: reserves}
  - {names: [clear, pop_back, erase], effect: shrinks}
  - {names: [swap], effect: swaps}
  - {names: [reset], effect: resets}
  - {names: [release], effect: releases}

classes:
  - names: [std::vector]
    kind: container
    memory: host
    traits: [contiguous]
  - names: [std::basic_string]
    kind: container
    memory: host
    known-as: "'std::string'"
  - names: [std::deque, std::list, std::forward_list, std::map, std::multimap, std::set, std::multiset,
            std::unordered_map, std::unordered_multimap, std::unordered_set, std::unordered_multiset,
            std::stack, std::queue, std::priority_queue, std::valarray, std::flat_map, std::flat_set]
    kind: container
    memory: host
  - {names: [std::allocator], kind: allocator, memory: host}
  - {names: [std::unique_ptr], kind: unique-owner}
  - {names: [std::shared_ptr, std::__shared_ptr, std::__shared_ptr_access], kind: shared-owner}
  - names: [__gnu_cxx::__normal_iterator, std::__wrap_iter, cuda::std::__wrap_iter, std::span, cuda::std::span,
            std::reference_wrapper, cuda::std::reference_wrapper]
    kind: pointer
  - {names: [std::initializer_list], kind: pointer, traits: [runs-on-device]}
  - {names: [cuda::std::invoke_result_t], traits: [asks-for-result-type]}
  - {names: [std::function], kind: function-wrapper}
  - names: [std::array, std::tuple, std::pair, std::optional, std::variant, std::reverse_iterator,
            cuda::std::array, cuda::std::tuple, cuda::std::pair, cuda::std::optional, cuda::std::variant,
            cuda::std::inplace_vector, cuda::std::reverse_iterator]
    kind: holder
  - names: [std::unary_negate, std::binary_negate, std::_Not_fn, "*::__not_fn_t", "*::__bind_front_t"]
    kind: adaptor
  - names: [std::atomic, std::atomic_ref, std::__atomic_base, cuda::std::atomic, cuda::std::atomic_ref,
            "cuda::std::__atomic_*"]
    traits: [atomic]
  - {names: [std::plus, cuda::std::plus], applies: "+"}
  - {names: [std::minus, cuda::std::minus], applies: "-"}
  - {names: [std::multiplies, cuda::std::multiplies], applies: "*"}
  - {names: [std::divides, cuda::std::divides], applies: "/"}
  - {names: [std::equal_to, cuda::std::equal_to], applies: "=="}
  - {names: [std::less, cuda::std::less], applies: "<"}
  - {names: [std::greater, cuda::std::greater], applies: ">"}
  - {names: [std::less_equal, cuda::std::less_equal], applies: "<=", strict-form: less}
  - {names: [std::greater_equal, cuda::std::greater_equal], applies: ">=", strict-form: greater}
