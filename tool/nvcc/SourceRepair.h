// Rewrites, in memory, syntax that nvcc accepts and Clang cannot parse.
#ifndef CUTIDY_TOOL_NVCC_SOURCEREPAIR_H
#define CUTIDY_TOOL_NVCC_SOURCEREPAIR_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang::cutidy {

/// Joins launch chevrons that are written apart, and disables loop pragmas,
/// which nvcc allows anywhere, even in a macro's body. Every other token keeps
/// its offset, so locations and edits hold for the file on disk.
std::string repairSource(StringRef Text);

/// Turns a part of \p Text into spaces, but for its line breaks.
void blankOut(std::string &Text, size_t Begin, size_t End);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_NVCC_SOURCEREPAIR_H
