// What a toolkit removed becomes what the old and the new one both have, as the
// table says.
//
// Obligations:
// - The table's condition holds in every expansion and instantiation.
// - Every argument is written out, and none with an effect is dropped.
// - A helper takes no name that the code has.
#ifndef CUTIDY_FIXITS_REMOVEDAPIFIX_H
#define CUTIDY_FIXITS_REMOVEDAPIFIX_H

#include "analysis/removals/Uses.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

/// \p All are the uses in this translation unit, as some are mended together.
void replaceRemovedUse(const RemovedUse &Use, ArrayRef<RemovedUse> All,
                       const UseFinder &Users, Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_REMOVEDAPIFIX_H
