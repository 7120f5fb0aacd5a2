// A member that a struct of properties lost becomes a variable, which a call
// beside each filling of the struct sets.
//
// Obligations:
// - The struct is a local that starts empty, and only those calls change it.
// - The new call runs whenever the filling does, for the same device.
#ifndef CUTIDY_FIXITS_QUERIEDMEMBERFIX_H
#define CUTIDY_FIXITS_QUERIEDMEMBERFIX_H

#include "analysis/removals/Uses.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

/// Mends all such members of the object of \p Use at once.
void queryMembers(const RemovedUse &Use, ArrayRef<RemovedUse> All,
                  const UseFinder &Users, Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_QUERIEDMEMBERFIX_H
