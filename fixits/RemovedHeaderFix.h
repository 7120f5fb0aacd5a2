// Replaces the #include of a header that a newer toolkit no longer has.
#ifndef CUTIDY_FIXITS_REMOVEDHEADERFIX_H
#define CUTIDY_FIXITS_REMOVEDHEADERFIX_H

#include "analysis/removals/Uses.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

/// The line goes if \p Header is empty, if the fix of another of \p All brings
/// it, or if the file has it.
void replaceRemovedHeader(const RemovedUse &Use, StringRef Header,
                          ArrayRef<RemovedUse> All, const UseFinder &Users,
                          Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_REMOVEDHEADERFIX_H
