// What holds of the command-line parser, whatever it is given.
#ifndef CUTIDY_TEST_FUZZ_COMMANDPROPERTIES_H
#define CUTIDY_TEST_FUZZ_COMMANDPROPERTIES_H

#include "tool/Support.h"

namespace clang::cutidy {

/// Parses \p Line as a command in \p Folder, and names a property that does not
/// hold. Empty if all do.
std::string brokenProperty(StringRef Line, StringRef Folder);

} // namespace clang::cutidy

#endif // CUTIDY_TEST_FUZZ_COMMANDPROPERTIES_H
