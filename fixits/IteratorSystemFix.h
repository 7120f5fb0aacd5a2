// CUB's iterator took an algorithm to the device. Over a raw pointer, its
// replacement would keep it on the host.
//
// Obligation: each algorithm stays on the side where it ran.
#ifndef CUTIDY_FIXITS_ITERATORSYSTEMFIX_H
#define CUTIDY_FIXITS_ITERATORSYSTEMFIX_H

#include "analysis/library/Libraries.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

/// Gives a policy to the calls that take the iterator \p Api.
void keepAlgorithmsOnDevice(const Entry &Api, const References &Code,
                            Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_ITERATORSYSTEMFIX_H
