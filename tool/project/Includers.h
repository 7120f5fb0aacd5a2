// Finds the headers of a project, and the files that include them, by name
// alone.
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
  /// The same, but read only once in a process, and in those that it forks.
  static const Includers &under(StringRef Root);

  /// The folders that, given with -I, would find the header \p Name.
  std::vector<std::string> foldersWith(StringRef Name) const;

  /// Whether \p Matches takes a header that \p File includes, through others
  /// too.
  bool reaches(StringRef File,
               llvm::function_ref<bool(StringRef)> Matches) const;

  /// Real paths. Those that include it through others come last.
  std::vector<std::string> of(StringRef Header) const;

private:
  void scan(StringRef Directory);

  llvm::StringMap<std::vector<std::string>> ByName;
  /// The names that each file includes, by its real path.
  llvm::StringMap<std::vector<std::string>> Included;
  /// The paths of all files, by their names.
  llvm::StringMap<std::vector<std::string>> Files;
  std::vector<std::string> Folders;
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_PROJECT_INCLUDERS_H
