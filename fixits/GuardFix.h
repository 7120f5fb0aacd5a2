// Sends the threads that have no element home.
//
// Obligations:
// - The kernel has no barrier and no function of a warp, in any callee.
// - A variable at its top level is the index, and one argument the count.
// - Nothing ahead of the guard has an effect, and no statement is for spare
//   threads alone.
#ifndef CUTIDY_FIXITS_GUARDFIX_H
#define CUTIDY_FIXITS_GUARDFIX_H

#include "analysis/threads/Faults.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

void addGuard(const threads::Finding &Overrun, const DeviceModel &Model,
              Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_GUARDFIX_H
