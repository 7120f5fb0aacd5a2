// The tokens of a file as written, for what the AST leaves out: qualifiers,
// macros, code that has errors and code that #if skips.
#ifndef CUTIDY_ANALYSIS_AST_TOKENS_H
#define CUTIDY_ANALYSIS_AST_TOKENS_H

#include "clang/AST/ASTContext.h"
#include <vector>

namespace clang::cutidy {

struct Word {
  /// Empty for the one at each end of a file, so that any word has neighbours.
  StringRef Text;
  SourceLocation Location;
  bool InDirective = false;
  /// The innermost branch of an #if that it is in; zero for none.
  unsigned Branch = 0;
  bool BeginsDirective = false;

  bool is(StringRef Other) const { return Text == Other; }
  bool isAny(std::initializer_list<StringRef> Others) const {
    return llvm::is_contained(Others, Text);
  }
  SourceLocation end() const {
    return Location.getLocWithOffset(static_cast<int>(Text.size()));
  }
  const Word &next() const { return Text.empty() ? *this : this[1]; }
  const Word &previous() const { return Text.empty() ? *this : this[-1]; }
  /// The bracket that closes this one, or the end of the file.
  const Word &closing() const;
  /// It follows `.`, `->` or `::`.
  bool isQualified() const { return previous().isAny({".", "->", "::"}); }
};

class Tokens {
public:
  Tokens(const ASTContext &Context, FileID File);
  Tokens(const Tokens &) = delete;
  Tokens &operator=(const Tokens &) = delete;

  ArrayRef<Word> all() const {
    return ArrayRef(Words).drop_front().drop_back();
  }
  /// The word that begins at \p Location, or the first after it.
  const Word &at(SourceLocation Location) const;

private:
  std::vector<Word> Words;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_AST_TOKENS_H
