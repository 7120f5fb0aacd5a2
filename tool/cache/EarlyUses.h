// Over a precompiled prelude, code that stands before an include sees that
// library too soon. This tells whether that made any difference.
#ifndef CUTIDY_TOOL_CACHE_EARLYUSES_H
#define CUTIDY_TOOL_CACHE_EARLYUSES_H

#include "tool/cache/IncludeRecorder.h"
#include "tool/cache/Precompiled.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace clang::cutidy {

/// How many of the prelude's includes the user's macros, names and headers
/// allow to come first. Less than all of them means that the parse is void.
unsigned includesThatMayComeFirst(const Precompiled &Header,
                                  const IncludeRecord &Seen,
                                  ASTContext &Context);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_CACHE_EARLYUSES_H
