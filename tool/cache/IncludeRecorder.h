// Follows the preprocessor to learn a file's prelude.
#ifndef CUTIDY_TOOL_CACHE_INCLUDERECORDER_H
#define CUTIDY_TOOL_CACHE_INCLUDERECORDER_H

#include "tool/cache/Prelude.h"
#include "tool/engine/Compiler.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {

struct IncludeRecord {
  /// It stops before the first one that is inside a declaration or a namespace.
  Prelude Includes;
  /// Of each one's directive.
  std::vector<SourceLocation> Places;
  /// The bytes of library source that were parsed, before each and in all.
  std::vector<uint64_t> BytesBefore;
  uint64_t BytesInAll = 0;
  /// How many includes preceded the first use of each name in the user's code,
  /// the first entry to each of the user's files, and the user's first token.
  llvm::StringMap<unsigned> Names;
  std::vector<std::pair<std::string, unsigned>> UserFiles;
  std::optional<unsigned> FirstCode;
};

/// Fills \p Record while \p Lexing runs. It notes names only until \p Horizon
/// includes have passed.
void recordIncludes(Preprocessor &Lexing, StringRef DialectDir, size_t Horizon,
                    IncludeRecord &Record);

/// Takes milliseconds, as it opens no library. It is wrong where an #if around
/// an include tests a library's macro.
Prelude guessPrelude(const ClangSetup &Setup);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_CACHE_INCLUDERECORDER_H
