// A file and its flags in, findings out.
#ifndef CUTIDY_TOOL_ENGINE_ENGINE_H
#define CUTIDY_TOOL_ENGINE_ENGINE_H

#include "tool/engine/Analysis.h"
#include "tool/engine/Configuration.h"

namespace clang::cutidy {

enum class CacheUse {
  None,
  /// Each file gets a precompiled header, for the sake of its next edit.
  Eager,
  /// For a run over many files; see HeaderCache.
  Thrifty
};

struct Request {
  ConfigurationOverrides Overrides;
  Overlay Unsaved = {};
  /// Reads the libraries' bodies too, with no cache, as a check of a fix must.
  bool IsThorough = false;
  CacheUse Cache = CacheUse::Eager;
};

Analysis analyse(const Job &Task, const Request &How);

/// The first command that analyse would run. It ends with the file.
Expected<std::vector<std::string>> clangCommandFor(const Job &Task,
                                                   const Request &How);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_ENGINE_H
