// Gives a function of a warp the mask of the lanes that call it, and orders the
// reads and the write of a step that relied on lockstep.
//
// Obligations:
// - Whole warps reach the ballot or the barrier. Only the runs show that, so
//   each fix is on a note.
// - No lane reads from one that the new mask leaves out.
// - A shuffle that moves ahead of its test reads no memory, and passes no
// effect.
#ifndef CUTIDY_FIXITS_WARPFIX_H
#define CUTIDY_FIXITS_WARPFIX_H

#include "analysis/threads/Faults.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

void narrowMask(const threads::Finding &Absent, const References &Code,
                Fix &Result);

void separateLockstep(const threads::Finding &Race, const References &Code,
                      Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_WARPFIX_H
