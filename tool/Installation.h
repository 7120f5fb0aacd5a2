// Finds the files that come with the program.
#ifndef CUTIDY_TOOL_INSTALLATION_H
#define CUTIDY_TOOL_INSTALLATION_H

#include "tool/Support.h"

namespace clang::cutidy {

/// A path under share/cutidy, found from the program's own so that the
/// installation can move.
Expected<std::string> installedFile(const Twine &Name);

/// Clang's, with its built-in headers: the installation's own, if it has one.
std::string resourceDir();

/// The folder that holds the runtime's headers, under "cutidy".
Expected<std::string> runtimeIncludeDir();

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_INSTALLATION_H
