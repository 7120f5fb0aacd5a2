// Where an #include goes.
#ifndef CUTIDY_FIXITS_EDIT_INCLUDES_H
#define CUTIDY_FIXITS_EDIT_INCLUDES_H

#include "analysis/ast/References.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::cutidy {

/// The lines that make \p Header visible at \p Use, under the same #if as that
/// is; nothing if the file has it. clang-tidy's IncludeInserter knows no #if.
std::optional<FixItHint> includeFor(StringRef Header, SourceLocation Use,
                                    const References &Code);

/// The same for any \p Lines, each of which ends in a line feed.
std::optional<FixItHint> linesFor(StringRef Lines, SourceLocation Use,
                                  const References &Code);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_EDIT_INCLUDES_H
