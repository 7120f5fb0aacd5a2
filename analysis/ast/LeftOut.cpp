// The user's words that this parse has not read, and another build may.
#include "analysis/ast/Names.h"
#include "analysis/ast/References.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

bool References::isSkipped(const Word &Written) const {
  if (Written.Branch == 0)
    return false;
  const SourceManager &Sources = Context.getSourceManager();
  if (!Live) {
    Live.emplace();
    const auto Mark = [&](SourceLocation Location) {
      if (Location.isValid() && !Sources.isInSystemHeader(Location)) {
        const Word &Seen = wordAt(Location);
        Live->insert({Sources.getFileID(Seen.Location), Seen.Branch});
      }
    };
    for (const Decl *Declaration : userDeclarations(Context))
      Mark(Declaration->getLocation());
    for (const auto &[Node, Where] : Nodes)
      if (isa<CompoundStmt>(Node) ||
          isa_and_nonnull<CompoundStmt>(Where.Parent))
        Mark(Node->getBeginLoc());
  }
  return !Live->contains({Sources.getFileID(Written.Location), Written.Branch});
}

bool References::isParsedName(const Word &Written) const {
  if (!ParsedNames) {
    ParsedNames.emplace();
    const auto Add = [&](SourceLocation Where) {
      if (Where.isValid())
        ParsedNames->insert(Context.getSourceManager().getFileLoc(Where));
    };
    for (const Stmt *Node : llvm::make_first_range(Nodes))
      if (isa<DeclRefExpr, MemberExpr, CXXDependentScopeMemberExpr,
              OverloadExpr, CXXThisExpr>(Node))
        Add(nameLocation(*cast<Expr>(Node)));
    for (const VarDecl *Local : llvm::make_first_range(Statements))
      Add(Local->getLocation());
    for (const FunctionDecl *Function : Code.functions())
      for (const ParmVarDecl *Each : Function->parameters())
        Add(Each->getLocation());
  }
  return ParsedNames->contains(Written.Location);
}

/// Whether one of \p Words has the declaration's name where it could mean that
/// declaration, and \p Counts.
static bool mayName(const NamedDecl &Declaration,
                    const llvm::StringMap<SmallVector<const Word *, 1>> &Words,
                    const References &Code,
                    llvm::function_ref<bool(const Word &)> Counts) {
  const auto Same = Words.find(nameOf(Declaration));
  if (Same == Words.end())
    return false;
  const Word &Declared = Code.wordAt(Declaration.getLocation());
  const auto *Function =
      dyn_cast<FunctionDecl>(Declaration.getLexicalDeclContext());
  const SourceLocation End =
      Function ? Code.wordAt(Function->getEndLoc()).Location : SourceLocation();
  return llvm::any_of(Same->second, [&](const Word *Each) {
    return Each != &Declared &&
           (!Function ||
            (Declared.Location < Each->Location && Each->Location < End)) &&
           Counts(*Each);
  });
}

bool References::isNamedInSkippedBranch(const NamedDecl &Declaration) const {
  if (!SkippedWords) {
    SkippedWords.emplace();
    for (const FileID File : files())
      for (const Word &Each : wordsOf(File))
        if (!Each.InDirective && isSkipped(Each))
          (*SkippedWords)[Each.Text].push_back(&Each);
  }
  return mayName(Declaration, *SkippedWords, *this,
                 [](const Word &) { return true; });
}

bool References::mayHaveSkippedUses(const NamedDecl &Declaration) const {
  if (!MacroArguments) {
    MacroArguments.emplace();
    for (const FileID File : files()) {
      const Word *End = nullptr;
      for (const Word &Each : wordsOf(File))
        if (End && &Each < End)
          (*MacroArguments)[Each.Text].push_back(&Each);
        else if (!Each.InDirective && Each.next().is("(") &&
                 Context.Idents.get(Each.Text).hadMacroDefinition())
          End = &Each.next().closing();
    }
  }
  return isNamedInSkippedBranch(Declaration) ||
         mayName(Declaration, *MacroArguments, *this,
                 [&](const Word &Each) { return !isParsedName(Each); });
}

} // namespace clang::cutidy
