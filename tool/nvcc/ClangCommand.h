// Builds the Clang command that reads a file as nvcc does.
#ifndef CUTIDY_TOOL_NVCC_CLANGCOMMAND_H
#define CUTIDY_TOOL_NVCC_CLANGCOMMAND_H

#include "analysis/library/Libraries.h"
#include "tool/nvcc/Toolkit.h"

namespace clang::cutidy {

/// The choices that the compile command leaves to us.
struct ParseMode {
  /// Whether __CUDA_ARCH__ is defined.
  bool DeviceSide = true;
  /// Whether the APIs that CUDA 13 removed are declared.
  bool StandIns = true;
  /// Clang's own CUDA, with overloading on __host__ and __device__.
  bool ClangDialect = false;
  /// sm_90, for code that needs more than the toolkit's default.
  bool NewerArchitecture = false;
  /// Used if the command names no standard.
  StringRef DefaultStandard = "17";
};

/// \p DialectDir holds the headers of tool/nvcc/include.
std::vector<std::string> clangCommand(StringRef File, const CompileFlags &Flags,
                                      const Toolkit &Cuda, StringRef DialectDir,
                                      const ParseMode &Mode,
                                      const Descriptions &Project = {});

/// For a C or C++ file of a CUDA project.
std::vector<std::string> hostCommand(StringRef File, const CompileFlags &Flags,
                                     const Toolkit &Cuda, StringRef DialectDir,
                                     const Descriptions &Project);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_NVCC_CLANGCOMMAND_H
