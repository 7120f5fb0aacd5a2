// Finds the files of a project that include a header, by its name alone.
#ifndef CUTIDY_TOOL_PROJECT_INCLUDERS_H
#define CUTIDY_TOOL_PROJECT_INCLUDERS_H

#include "tool/Support.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cutidy {

/// The repository that holds \p File, or else the folder with its compile
/// database, or else its own.
std::string projectRoot(StringRef File);

class Includers {
public:
  /// Reads the C, C++ and CUDA files below \p Root.
  explicit Includers(StringRef Root) { scan(Root); }

  /// Real paths. Those that include it through others come last.
  std::vector<std::string> of(StringRef Header) const;

private:
  void scan(StringRef Directory);

  llvm::StringMap<std::vector<std::string>> ByName;
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_PROJECT_INCLUDERS_H
