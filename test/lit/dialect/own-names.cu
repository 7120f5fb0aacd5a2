// The stand-ins for removed APIs give way to the user's own names.
// RUN: %expect_clean

#include <thrust/version.h>

#if THRUST_MAJOR_VERSION >= 3
namespace thrust {
template <class A, class B, class R> struct binary_function { using own = R; };
} // namespace thrust
thrust::binary_function<int, int, int>::own shimmed;

using namespace thrust;
struct identity {};
identity clashes;
#endif
