// What the library headers of a file mean for its move to a new toolkit.
#ifndef CUTIDY_ANALYSIS_REMOVALS_HEADERS_H
#define CUTIDY_ANALYSIS_REMOVALS_HEADERS_H

#include "analysis/removals/Uses.h"

namespace clang::cutidy {

/// A library that is no part of the toolkit, and uses what that removed.
struct OutdatedLibrary {
  std::string Name;
  /// The user's #include that leads to it.
  const SystemInclude *Through;
  /// The first use.
  std::string Header, Removed;
};

/// A name whose header used to come with another one.
struct LostInclude {
  StringRef Header, Name;
  Stretch Written;
};

class LibraryHeaders {
public:
  /// Follows the includes by their text, as most are precompiled.
  explicit LibraryHeaders(const UseFinder &Users);

  ArrayRef<OutdatedLibrary> outdated() const { return Outdated; }
  /// The first use of each such header.
  std::vector<LostInclude> lostIncludes() const;

private:
  void follow(StringRef Name, FileEntryRef File, const SystemInclude &Through);
  void search(FileEntryRef File, const SystemInclude &Through);
  bool isLost(const RemovalTable::Need &Needed, StringRef Name) const;

  const UseFinder &Users;
  /// The folder of the toolkit's headers, if it has any that was included.
  StringRef ToolkitFolder;
  llvm::DenseSet<const FileEntry *> Seen;
  /// The toolkit's and the system's headers that any other code includes.
  llvm::StringSet<> Roots;
  std::vector<OutdatedLibrary> Outdated;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_REMOVALS_HEADERS_H
