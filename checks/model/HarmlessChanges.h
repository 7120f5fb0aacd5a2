// Changes of a functor's state that no later call can tell.
#ifndef CUTIDY_CHECKS_MODEL_HARMLESSCHANGES_H
#define CUTIDY_CHECKS_MODEL_HARMLESSCHANGES_H

#include "checks/model/Effects.h"

namespace clang::cutidy {

/// Where \p Operator changes members only to put them back before it returns,
/// or to fill a cache that every copy would fill alike.
llvm::DenseSet<SourceLocation> harmlessChanges(const FunctionDecl &Operator,
                                               const Effects &Summary);

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_MODEL_HARMLESSCHANGES_H
