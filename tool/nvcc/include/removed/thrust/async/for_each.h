// Removed in CCCL 3. See removed_apis.h.
#include <thrust/future.h>
