// Reads .clang-tidy files.
#ifndef CUTIDY_TOOL_ENGINE_CONFIGURATION_H
#define CUTIDY_TOOL_ENGINE_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "tool/Support.h"

namespace clang::cutidy {

/// What the command line sets on top of the files.
struct ConfigurationOverrides {
  std::string Checks;
};

/// The options that hold for \p File.
Expected<tidy::ClangTidyOptions>
configurationFor(StringRef File, const ConfigurationOverrides &Overrides);

/// Turns our checks on in a list of globs that does not choose among them, so
/// that only a list that names cutidy turns any off.
std::string withOurChecks(StringRef Globs);

std::vector<std::string> enabledChecks(const tidy::ClangTidyOptions &Options);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_CONFIGURATION_H
