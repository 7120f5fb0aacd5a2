// What the preprocessor did with the user's files.
#ifndef CUTIDY_ANALYSIS_REMOVALS_READING_H
#define CUTIDY_ANALYSIS_REMOVALS_READING_H

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cutidy {

struct SystemInclude {
  std::string Name;
  /// Of the name, with its brackets.
  CharSourceRange Range;
  SourceLocation Hash;
  FileEntryRef File;
};

struct Reading {
  Preprocessor *Reader = nullptr;
  /// In the order in which they were entered.
  std::vector<FileID> UserFiles;
  std::vector<SystemInclude> Includes;
  std::vector<SourceRange> Skipped;
  /// The macros that were expanded, by the name in their #define.
  llvm::DenseSet<SourceLocation> Expanded;

  /// It must outlive the parse.
  void record(Preprocessor &From);

  /// Null if it is not defined at the end of the file.
  const MacroInfo *macro(StringRef Name) const;
  /// The integers that its definition has.
  SmallVector<int64_t> numbersOf(StringRef Macro) const;
};

/// Whether \p Declared is in the stand-ins that let old code parse.
bool isStandIn(SourceLocation Declared, const SourceManager &Sources);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_REMOVALS_READING_H
