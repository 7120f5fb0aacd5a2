// Applies edits to texts in memory.
#ifndef CUTIDY_TOOL_FIX_EDITS_H
#define CUTIDY_TOOL_FIX_EDITS_H

#include "tool/engine/Analysis.h"

namespace clang::cutidy {

/// Adds \p More to \p Edits, and returns true, unless one of them clashes.
/// Equal edits count as one, and lines that are inserted at one place all
/// stand.
bool mergeEdits(std::vector<Edit> &Edits, ArrayRef<Edit> More);

/// \p Text with those of \p Edits that are for \p File.
std::string applyEdits(StringRef Text, StringRef File, ArrayRef<Edit> Edits);

/// Where the text at \p Offset is after the edits; nothing if it is replaced.
std::optional<unsigned> offsetAfter(StringRef File, unsigned Offset,
                                    ArrayRef<Edit> Edits);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_FIX_EDITS_H
