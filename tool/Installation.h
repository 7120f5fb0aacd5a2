// Finds the files that come with the program.
#ifndef CUTIDY_TOOL_INSTALLATION_H
#define CUTIDY_TOOL_INSTALLATION_H

#include "tool/Support.h"

namespace clang::cutidy {

/// A path under share/cutidy, found from the program's own so that the
/// installation can move.
Expected<std::string> installedFile(const Twine &Name);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_INSTALLATION_H
