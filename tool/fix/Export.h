// Findings as clang-tidy's YAML, which clang-apply-replacements takes.
#ifndef CUTIDY_TOOL_FIX_EXPORT_H
#define CUTIDY_TOOL_FIX_EXPORT_H

#include "tool/engine/Analysis.h"
#include "llvm/Support/Error.h"

namespace clang::cutidy {

/// An edit that several findings share stands with the first of them only.
llvm::Error exportFindings(StringRef Path, StringRef MainFile,
                           ArrayRef<Finding> Findings);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_FIX_EXPORT_H
