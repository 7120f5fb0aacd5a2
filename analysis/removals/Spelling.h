// Names and lists of arguments as they are written. A removed name may be in a
// macro's body, or in code that the new toolkit keeps from having an AST.
#ifndef CUTIDY_ANALYSIS_REMOVALS_SPELLING_H
#define CUTIDY_ANALYSIS_REMOVALS_SPELLING_H

#include "analysis/ast/Tokens.h"

namespace clang::cutidy {

/// A part of a file's text.
struct Stretch {
  const Word *First = nullptr, *Last = nullptr;
  /// It may end inside Last, where that is `>>`.
  SourceLocation End;

  SourceLocation begin() const { return First->Location; }
  ArrayRef<Word> words() const { return {First, Last + 1}; }
  StringRef text() const {
    return {First->Text.begin(),
            End.getRawEncoding() - begin().getRawEncoding()};
  }
};

struct WrittenList {
  SmallVector<Stretch> Arguments;
  /// From bracket to bracket.
  Stretch Whole;

  /// Nothing unless \p Open is a bracket that is closed.
  static std::optional<WrittenList> at(const Word &Open);
};

bool isIdentifier(const Word &Written);

/// The first word of the qualified name that \p Name ends.
const Word &startOfName(const Word &Name);
/// That name, with no template arguments and no leading `::`.
std::string writtenName(const Word &Name);

/// The first word of the object whose member \p Name is; null if it is unclear.
const Word *startOfObject(const Word &Name);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_REMOVALS_SPELLING_H
