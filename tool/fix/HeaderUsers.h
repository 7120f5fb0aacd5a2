// Finds the files of a project that include a header.
#ifndef CUTIDY_TOOL_FIX_HEADERUSERS_H
#define CUTIDY_TOOL_FIX_HEADERUSERS_H

#include "tool/Support.h"
#include <set>

namespace clang::cutidy {

/// A source file that includes \p Header, through others too, and is not in
/// \p Analysed; empty if there is none. It goes by file names, and searches the
/// repository that holds the header, or else the folder that holds all the
/// files.
std::string findUnanalysedUser(StringRef Header,
                               const std::set<std::string> &Analysed);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_FIX_HEADERUSERS_H
