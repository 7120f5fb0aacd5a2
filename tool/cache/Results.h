// Remembers the analysis of a file for as long as all that it read is the same.
#ifndef CUTIDY_TOOL_CACHE_RESULTS_H
#define CUTIDY_TOOL_CACHE_RESULTS_H

#include "tool/cache/Dependencies.h"
#include "tool/cache/Store.h"
#include "tool/engine/Analysis.h"

namespace clang::cutidy {

std::optional<Analysis> recallResult(const Store &Entries, StringRef Key);

void rememberResult(const Store &Entries, StringRef Key, const Analysis &Result,
                    const RecordingFiles &Read);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_CACHE_RESULTS_H
