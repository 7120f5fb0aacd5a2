// The ways of building that a new toolkit refuses. The tool tells of a file's
// flags through macros, so that the plugin sees them too.
#ifndef CUTIDY_ANALYSIS_REMOVALS_BUILDS_H
#define CUTIDY_ANALYSIS_REMOVALS_BUILDS_H

#include "analysis/removals/Uses.h"

namespace clang::cutidy {

/// The architectures that the flags name.
constexpr StringRef ArchitecturesMacro = "__CUTIDY_ARCHITECTURES__";
/// The build leaves it to the toolkit whether the stubs of kernel templates are
/// static.
constexpr StringRef DefaultStubsMacro = "__CUTIDY_DEFAULT_STUBS__";
/// The build gives the host compiler no folder that has CCCL.
constexpr StringRef NoCcclMacro = "__CUTIDY_NO_CCCL__";

struct BuildFault {
  enum class Kind { Architecture, Standard, Setting, NoCccl, StaticStub };
  Kind Is;
  /// The flag, the macro or the kernel.
  std::string Name;
  SourceLocation Location;
  StringRef Advice = {};
};

std::vector<BuildFault> findBuildFaults(const UseFinder &Users);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_REMOVALS_BUILDS_H
