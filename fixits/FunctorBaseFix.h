// Takes unary_function or binary_function off the bases of a class.
//
// Obligations:
// - Each typedef that may be used stays.
// - No braces have an entry for the base.
#ifndef CUTIDY_FIXITS_FUNCTORBASEFIX_H
#define CUTIDY_FIXITS_FUNCTORBASEFIX_H

#include "fixits/edit/Fix.h"

namespace clang::cutidy {

void removeFunctionBase(const CXXRecordDecl &Class,
                        const CXXBaseSpecifier &Base, const References &Code,
                        Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_FUNCTORBASEFIX_H
