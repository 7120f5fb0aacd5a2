// Finds the standard library that nvcc's host compiler would use.
#ifndef CUTIDY_TOOL_NVCC_HOSTCOMPILER_H
#define CUTIDY_TOOL_NVCC_HOSTCOMPILER_H

#include "tool/Support.h"
#include <optional>

namespace clang::cutidy {

struct GccInstallation {
  /// Such as /usr/lib/gcc/x86_64-linux-gnu/12.
  std::string Directory;
  /// Where its C library is, if it has its own, as in conda.
  std::string Sysroot;
};

/// \p HostCompiler is the value of -ccbin, if any. Failing that, this tries
/// the g++ on PATH, then one that is installed beside the toolkit or LLVM.
std::optional<GccInstallation> findGcc(StringRef HostCompiler,
                                       StringRef ToolkitRoot);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_NVCC_HOSTCOMPILER_H
