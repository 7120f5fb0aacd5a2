#include "tool/nvcc/Words.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

std::vector<std::string> splitWords(StringRef Text, Quoting Rules) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char C = Text[I];
    if (!Quote && llvm::isSpace(C)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();

    const bool Escapes =
        C == '\\' && I + 1 < Text.size() &&
        (!Quote || (Quote == '"' && StringRef("\"\\$`").contains(Text[I + 1])));
    if (Escapes)
      Words.back() += Text[++I];
    else if (Quote && C == Quote)
      Quote = 0;
    else if (!Quote && (C == '"' || (C == '\'' && Rules == Quoting::Shell)))
      Quote = C;
    else
      Words.back() += C;
  }
  return Words;
}

std::string quoteForShell(ArrayRef<std::string> Words) {
  const auto IsPlain = [](char C) {
    return llvm::isAlnum(C) || StringRef("+,-./:=@_").contains(C);
  };
  std::string Line;
  llvm::ListSeparator Space(" ");
  for (const std::string &Word : Words) {
    Line += StringRef(Space);
    if (!Word.empty() && llvm::all_of(Word, IsPlain))
      Line += Word;
    else
      Line += "'" + llvm::join(llvm::split(Word, '\''), "'\\''") + "'";
  }
  return Line;
}

} // namespace clang::cutidy
