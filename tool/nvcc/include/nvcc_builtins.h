// What nvcc knows without a declaration.
#pragma once
#pragma clang system_header

__device__ unsigned __match32_any_sync(unsigned, unsigned);
__device__ unsigned __match64_any_sync(unsigned, unsigned long long);
__device__ unsigned __match32_all_sync(unsigned, unsigned, int *);
__device__ unsigned __match64_all_sync(unsigned, unsigned long long, int *);

#define CUTIDY_ATOMIC(Result, name)                                            \
  template <class T, class... Rest>                                            \
  __device__ Result __nv_atomic_##name(T *, Rest...)
CUTIDY_ATOMIC(T, fetch_add);
CUTIDY_ATOMIC(T, fetch_sub);
CUTIDY_ATOMIC(T, fetch_and);
CUTIDY_ATOMIC(T, fetch_or);
CUTIDY_ATOMIC(T, fetch_xor);
CUTIDY_ATOMIC(T, fetch_min);
CUTIDY_ATOMIC(T, fetch_max);
CUTIDY_ATOMIC(T, exchange_n);
CUTIDY_ATOMIC(T, load_n);
CUTIDY_ATOMIC(void, add);
CUTIDY_ATOMIC(void, sub);
CUTIDY_ATOMIC(void, and);
CUTIDY_ATOMIC(void, or);
CUTIDY_ATOMIC(void, xor);
CUTIDY_ATOMIC(void, min);
CUTIDY_ATOMIC(void, max);
CUTIDY_ATOMIC(void, exchange);
CUTIDY_ATOMIC(void, load);
CUTIDY_ATOMIC(void, store);
CUTIDY_ATOMIC(void, store_n);
CUTIDY_ATOMIC(bool, compare_exchange);
CUTIDY_ATOMIC(bool, compare_exchange_n);
#undef CUTIDY_ATOMIC
__device__ void __nv_atomic_thread_fence(int order, int scope = 0);
