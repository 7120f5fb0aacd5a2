// Function pointers that only the host can call.
#ifndef CUTIDY_CHECKS_MODEL_HOSTADDRESSES_H
#define CUTIDY_CHECKS_MODEL_HOSTADDRESSES_H

#include "fixits/ast/Origins.h"

namespace clang::cutidy {

/// Whether each value is the address of a function, and the host took it.
bool areHostAddresses(const Origins &Values, const References &Code);

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_MODEL_HOSTADDRESSES_H
