// Finds a CUDA Toolkit by reading files. No program is run, since a compile
// database may name any.
#ifndef CUTIDY_TOOL_NVCC_TOOLKIT_H
#define CUTIDY_TOOL_NVCC_TOOLKIT_H

#include "tool/nvcc/CompileFlags.h"

namespace clang::cutidy {

struct Toolkit {
  std::string Root;
  std::string IncludeDir;
  /// Where Thrust and CUB are, if not in IncludeDir.
  std::string CcclDir;
  unsigned Major = 0;
  unsigned Minor = 0;
  /// The third number of its nvcc's version; 0 if it has no nvcc.
  unsigned Build = 0;
};

/// Tries --cuda-path, the command's nvcc, CUDA_HOME and CUDA_PATH, the nvcc on
/// PATH, and the usual places, in this order.
Expected<Toolkit> findToolkit(const CompileFlags &Flags);

/// Every executable on PATH with this name, or \p Name itself if it is a path.
std::vector<std::string> findPrograms(StringRef Name);

/// The entries of a directory, sorted.
std::vector<std::string> listDirectory(const Twine &Directory);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_NVCC_TOOLKIT_H
