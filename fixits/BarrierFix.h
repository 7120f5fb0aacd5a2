// Adds a barrier, or lifts one out of a branch.
//
// Obligations:
// - Every thread of the block that has not ended reaches the barrier. Where
//   only the runs show that, the fix is on a note.
// - A test that is repeated gives the same, and no variable loses its scope.
#ifndef CUTIDY_FIXITS_BARRIERFIX_H
#define CUTIDY_FIXITS_BARRIERFIX_H

#include "analysis/threads/Faults.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

/// Puts it between the two accesses. A statement that has both is split.
void addBarrier(const threads::Finding &Race, const threads::Findings &All,
                const References &Code, Fix &Result);

/// Splits the `if` around it in two.
void liftBarrier(const threads::Finding &Divergent,
                 const threads::Findings &All, const References &Code,
                 Fix &Result);

/// Sets the shared variable to zero, where it is declared.
void clearShared(const threads::Finding &Unwritten, const References &Code,
                 Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_BARRIERFIX_H
