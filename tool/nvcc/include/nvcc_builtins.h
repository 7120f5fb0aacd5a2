// What nvcc knows without a declaration.
#pragma once
#pragma clang system_header

__device__ unsigned __match32_any_sync(unsigned, unsigned);
__device__ unsigned __match64_any_sync(unsigned, unsigned long long);
__device__ unsigned __match32_all_sync(unsigned, unsigned, int *);
__device__ unsigned __match64_all_sync(unsigned, unsigned long long, int *);
