// The programs here return 0 only if they did what their author meant.
#pragma once

#include <cstdio>

inline int failures = 0;

#define EXPECT(...)                                                            \
  ((__VA_ARGS__) && cudaDeviceSynchronize() == cudaSuccess                     \
       ? 0                                                                     \
       : (std::printf("line %d failed\n", __LINE__), ++failures))
