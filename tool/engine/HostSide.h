// What a second parse, without __CUDA_ARCH__, adds to the first.
#ifndef CUTIDY_TOOL_ENGINE_HOSTSIDE_H
#define CUTIDY_TOOL_ENGINE_HOSTSIDE_H

#include "tool/engine/Parse.h"

namespace clang::cutidy {

bool needsHostSide(const ParseResult &Device);

/// Where the function templates are that nothing instantiates.
Spans unusedTemplates(ASTContext &Context);

void addHostSide(ParseResult Host, ParseResult &Device);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_HOSTSIDE_H
