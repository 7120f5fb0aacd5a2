// Stand-ins for what CUDA 13 removed, so that older code parses whole.
//
// They are reached through using-directives, so any real declaration, such as
// a project's own shim, hides them. They are for parsing only and never run.
#pragma once
#pragma clang system_header

#if CUDART_VERSION >= 13000
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, cudaLimit);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *);
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int device);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int device,
                                 cudaStream_t = 0);
#endif

// CCCL 3 is the first without this header. Its version header would fix
// Thrust's configuration before the user's code can.
#if __cplusplus >= 201703L &&                                                  \
    !__has_include(<thrust/detail/config/compiler_fence.h>)
#include "removed_cub.h"
#include "removed_thrust.h"

#if defined(THRUST_CUB_WRAPPED_NAMESPACE)
namespace THRUST_CUB_WRAPPED_NAMESPACE::thrust {
#elif defined(THRUST_WRAPPED_NAMESPACE)
namespace THRUST_WRAPPED_NAMESPACE::thrust {
#else
namespace thrust {
#endif
using namespace ::__cutidy_removed::thrust;
}

#if defined(THRUST_CUB_WRAPPED_NAMESPACE)
namespace THRUST_CUB_WRAPPED_NAMESPACE::cub {
#elif defined(CUB_WRAPPED_NAMESPACE)
namespace CUB_WRAPPED_NAMESPACE::cub {
#else
namespace cub {
#endif
using namespace ::__cutidy_removed::cub;
}
#endif
