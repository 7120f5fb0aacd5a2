// The module for `clang-tidy -load`.
#include "checks/Checks.h"

namespace clang::cutidy {

/// Draws the checks, which register themselves, out of their static library.
LLVM_ATTRIBUTE_USED std::vector<std::string> (*PluginAnchor)() = checkNames;

} // namespace clang::cutidy
