// Reads flags in the syntax of GCC and Clang.
#ifndef CUTIDY_TOOL_NVCC_HOSTFLAGS_H
#define CUTIDY_TOOL_NVCC_HOSTFLAGS_H

#include "tool/nvcc/CompileFlags.h"

namespace clang::cutidy {

/// Reads the first flag of \p Rest and removes it, with its value. Only flags
/// known to change what the source means are kept, so a command can never make
/// us load a plugin or write a file.
llvm::Error readHostFlag(ArrayRef<std::string> &Rest, StringRef Directory,
                         CompileFlags &Flags);

/// Takes "c++17" or "gnu++17".
llvm::Error setStandard(StringRef Name, CompileFlags &Flags);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_NVCC_HOSTFLAGS_H
