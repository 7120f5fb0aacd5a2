// The library headers that a file includes, wherever the user's code does so.
// See "The cache" in docs/architecture.md.
#ifndef CUTIDY_TOOL_CACHE_PRELUDE_H
#define CUTIDY_TOOL_CACHE_PRELUDE_H

#include "tool/Support.h"
#include <vector>

namespace clang::cutidy {

struct MacroChange {
  std::string Name;
  /// What follows `#define`; empty for an #undef.
  std::string Definition;

  bool operator==(const MacroChange &) const = default;
};

struct LibraryInclude {
  /// With its brackets or quotes.
  std::string Spelling;
  std::string Path;
  /// What the user's code has done since the previous one.
  std::vector<MacroChange> Macros;

  bool operator==(const LibraryInclude &) const = default;
};

inline auto fields(MacroChange &M) { return std::tie(M.Name, M.Definition); }
inline auto fields(LibraryInclude &I) {
  return std::tie(I.Spelling, I.Path, I.Macros);
}

/// Its includes are counted from 1. Our own forced headers are number 0.
using Prelude = std::vector<LibraryInclude>;

/// Keeps only the macros that are \p Named or that are likely to configure a
/// library, so that no other one makes a precompiled header stale.
Prelude withLibraryMacros(Prelude All, ArrayRef<std::string> Named);

struct PreludeSource {
  /// It leaves the user's macros as it found them.
  std::string Text;
  /// The offset of each #include.
  std::vector<unsigned> Offsets;

  explicit PreludeSource(ArrayRef<LibraryInclude> Includes);
  /// The number of the last include that begins at or before \p Offset.
  unsigned includeAt(unsigned Offset) const;
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_CACHE_PRELUDE_H
