#include "analysis/ast/Tokens.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy {

const Word &Word::closing() const {
  unsigned Depth = 0;
  const Word *Each = this;
  for (; !Each->Text.empty(); ++Each)
    if (Each->isAny({"(", "[", "{"}))
      ++Depth;
    else if (Each->isAny({")", "]", "}"}) && --Depth == 0)
      break;
  return *Each;
}

Tokens::Tokens(const ASTContext &Context, FileID File) {
  const SourceManager &Sources = Context.getSourceManager();
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources,
            Context.getLangOpts());
  Words.push_back({"", Sources.getLocForStartOfFile(File)});
  SmallVector<unsigned> Branches = {0};
  unsigned BranchCount = 0;
  bool InDirective = false;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    const StringRef Text(Sources.getCharacterData(Next.getLocation()),
                         Next.getLength());
    if (InDirective && Words.back().is("#")) {
      const bool Continues = Text.starts_with("el");
      if ((Continues || Text == "endif") && Branches.size() > 1)
        Branches.pop_back();
      if (Continues || Text.starts_with("if"))
        Branches.push_back(++BranchCount);
    }
    Words.push_back({Text, Next.getLocation(), InDirective, Branches.back(),
                     InDirective && Next.isAtStartOfLine()});
  }
  Words.push_back({"", Sources.getLocForEndOfFile(File)});
}

const Word &Tokens::at(SourceLocation Location) const {
  return *std::partition_point(
      Words.begin() + 1, Words.end() - 1,
      [&](const Word &Each) { return Each.Location < Location; });
}

} // namespace clang::cutidy
