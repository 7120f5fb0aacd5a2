// A file and its flags in, findings out.
#ifndef CUTIDY_TOOL_ENGINE_ENGINE_H
#define CUTIDY_TOOL_ENGINE_ENGINE_H

#include "tool/engine/Analysis.h"
#include "tool/engine/Configuration.h"

namespace clang::cutidy {

Analysis analyse(const Job &Task, const ConfigurationOverrides &Overrides);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_ENGINE_H
