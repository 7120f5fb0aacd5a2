// Chooses, makes and keeps the precompiled header for one parse, and learns
// from how that parse went.
#ifndef CUTIDY_TOOL_CACHE_HEADERCACHE_H
#define CUTIDY_TOOL_CACHE_HEADERCACHE_H

#include "tool/cache/IncludeRecorder.h"
#include "tool/cache/Precompiled.h"

namespace clang::cutidy {

class HeaderCache {
public:
  /// In a large run, most headers would serve one file once, so with
  /// \p IsThrifty one is made only after a parse has missed it.
  HeaderCache(const Store &Entries, const ClangSetup &Setup, bool IsThrifty);

  /// Null if the parse has to do without.
  const Precompiled *header() const { return Header ? &*Header : nullptr; }
  /// For --verbose.
  std::string summary() const;

  /// Whether a parse over the header met the includes and macros that it holds.
  bool fits(const IncludeRecord &Seen) const;
  /// Tells the next run what the prelude really is, and how much of it to take.
  void learn(Prelude Real, size_t Count) const;
  /// Asks a later thrifty run for the header that this parse lacked, if any.
  void noteCost(const IncludeRecord &Seen) const;

private:
  void choose();
  /// Returns whether the choice has to begin again.
  bool tryPrefix(ArrayRef<LibraryInclude> Includes, StringRef Key,
                 bool MayBuild);
  std::optional<Precompiled> load(StringRef Key, Prelude Includes) const;
  bool readsUnsavedFile(const Manifest &About) const;
  /// Adds the macros that \p About shows to matter. Returns whether it had any.
  bool addLibraryMacros(const Manifest &About, size_t Count);
  /// For each length of \p Includes, from none to all.
  std::vector<std::string> keysOf(const Prelude &Includes) const;

  const Store &Entries;
  const ClangSetup &Setup;
  const bool IsThrifty;
  /// The command, less its file.
  std::string Flags;
  std::string LessonKey;
  /// With all of the user's macros.
  Prelude Wanted;
  /// Those of them that a library was seen to mention.
  std::vector<std::string> LibraryMacros;
  std::optional<Precompiled> Header;
  bool WasBuilt = false;
};

/// The variables of the environment that change a parse.
std::string clangEnvironment();

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_CACHE_HEADERCACHE_H
