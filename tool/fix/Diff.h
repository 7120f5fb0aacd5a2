// Unified diffs, as `git apply` takes them.
#ifndef CUTIDY_TOOL_FIX_DIFF_H
#define CUTIDY_TOOL_FIX_DIFF_H

#include "tool/Support.h"

namespace clang::cutidy {

/// A run of lines that differ, counted from zero.
struct Hunk {
  size_t OldBegin, OldEnd, NewBegin, NewEnd;
};

/// Each with its line ending.
std::vector<StringRef> linesOf(StringRef Text);

std::vector<Hunk> compareLines(ArrayRef<StringRef> Old,
                               ArrayRef<StringRef> New);

std::string unifiedDiff(StringRef Path, StringRef Old, StringRef New);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_FIX_DIFF_H
