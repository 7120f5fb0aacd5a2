// Removed in CCCL 3. See removed_apis.h.
#pragma once

#include <cuda/std/optional>

namespace __cutidy_removed::thrust {
using ::cuda::std::make_optional;
using ::cuda::std::nullopt;
using ::cuda::std::nullopt_t;
using ::cuda::std::optional;
} // namespace __cutidy_removed::thrust
