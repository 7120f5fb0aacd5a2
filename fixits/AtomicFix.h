// An update that threads lose becomes an atomic.
//
// Obligations:
// - The code runs only on the device, and the place is never a thread's own.
// - The atomic does the same operation on the same type, and gives what the
//   expression gave.
// - Nothing is evaluated more or less often, unless it has no effect.
#ifndef CUTIDY_FIXITS_ATOMICFIX_H
#define CUTIDY_FIXITS_ATOMICFIX_H

#include "analysis/threads/Faults.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

void makeAtomic(const threads::Finding &Lost, const threads::Findings &All,
                const References &Code, Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_ATOMICFIX_H
