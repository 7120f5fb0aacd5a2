#include "fixits/edit/Statements.h"
#include "analysis/ast/Attached.h"
#include "analysis/ast/Syntax.h"
#include "analysis/library/Libraries.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

void insertAhead(const Stmt &Node, const Twine &Lines, const References &Code,
                 Fix &Result) {
  const Stmt *Statement = &Node;
  for (const Stmt *Outer = Code.parentOf(Node);
       isa_and_nonnull<Expr, DeclStmt, ReturnStmt>(Outer);
       Outer = Code.parentOf(*Outer))
    Statement = Outer;
  const Stmt *Outer = Code.parentOf(*Statement);
  const auto *If = dyn_cast_or_null<IfStmt>(Outer);
  const auto *For = dyn_cast_or_null<ForStmt>(Outer);
  if (If && Statement == If->getCond() && !If->getInit())
    return insertAhead(*If, Lines, Code, Result);
  // A macro that is given the node stands for the whole statement.
  if (Outer && Statement->getBeginLoc().isMacroID() &&
      &Code.wordAt(Code.context().getSourceManager().getExpansionLoc(
          Outer->getBeginLoc())) ==
          &Code.wordAt(Code.context().getSourceManager().getExpansionLoc(
              Node.getBeginLoc())) &&
      Outer->getBeginLoc().isMacroID())
    return insertAhead(*Outer, Lines, Code, Result);
  const Word &First =
      Code.wordAt(Code.context().getSourceManager().getExpansionLoc(
          Statement->getBeginLoc()));
  if (isa_and_nonnull<CompoundStmt, SwitchCase>(Outer) &&
      First.previous().isAny({";", "{", "}", ":"}))
    Result.insertLinesBefore(First, Lines);
  else if (isa<Expr, ReturnStmt>(Statement) &&
           (If ? Statement == If->getThen() || Statement == If->getElse()
               : For && Statement == For->getBody()))
    Result.encloseInBlock(*Statement, Lines);
  else if (isa_and_nonnull<CompoundStmt>(Outer) &&
           !Statement->getBeginLoc().isMacroID())
    Result.insertLinesBefore(First, Lines);
  else
    Result.refuse(
        "no statement can go ahead of this one; give it a block of its own");
}

const IfStmt *ifAroundOnly(const Stmt &Statement, const References &Code) {
  const Stmt *Branch = &Statement;
  if (const auto *Block =
          dyn_cast_or_null<CompoundStmt>(Code.parentOf(Statement));
      Block && Block->size() == 1)
    Branch = Block;
  const auto *If = dyn_cast_or_null<IfStmt>(Code.parentOf(*Branch));
  return If && If->getThen() == Branch && !If->getElse() && !If->getInit() &&
                 !If->getConditionVariable()
             ? If
             : nullptr;
}

std::string repeatedText(const Expr &Value, const References &Code,
                         Fix &Result) {
  bool IsPure =
      !Value.HasSideEffects(Code.context(), /*IncludePossibleEffects=*/false);
  forEachEvaluated(&Value, [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    IsPure &= !Call || (Callee && (Callee->isConstexpr() ||
                                   entryOf(Callee).Does == Effect::GivesSize));
  });
  if (!IsPure)
    Result.refuse("'" + Result.text(Value.getSourceRange()) +
                  "' would be worked out twice; keep it in a variable");
  return Result.text(Value.getSourceRange());
}

std::string freshName(const Twine &Wanted, SourceLocation Use,
                      const References &Code) {
  const SourceManager &Sources = Code.context().getSourceManager();
  const ArrayRef<Word> Words =
      Code.wordsOf(Sources.getFileID(Sources.getFileLoc(Use)));
  std::string Name = Wanted.str();
  // Other fixes of this round must not choose the same.
  llvm::StringSet<> &Taken = attached<llvm::StringSet<>>(Code.context());
  for (unsigned Number = 2;
       Code.context().Idents.get(Name).hadMacroDefinition() ||
       llvm::any_of(Words, [&](const Word &Each) { return Each.is(Name); }) ||
       !Taken.insert(Name).second;
       ++Number)
    Name = (Wanted + Twine(Number)).str();
  return Name;
}

bool followsPragma(const Word &First) {
  for (const Word *Each = &First.previous(); Each->InDirective;
       Each = &Each->previous())
    if (Each->is("pragma") && Each->next().isAny({"omp", "acc"}))
      return true;
  return false;
}

/// The repair of the source leaves only the '#' of `#pragma unroll`.
static bool beginsLoopPragma(const Word &Hash) {
  return Hash.BeginsDirective &&
         (!Hash.next().InDirective || Hash.next().BeginsDirective ||
          (Hash.next().is("pragma") &&
           Hash.next().next().isAny({"unroll", "nounroll", "ivdep"})));
}

const Word *loopPragmaOf(const Word &First) {
  const Word *Hash = &First.previous();
  while (Hash->InDirective && !Hash->BeginsDirective)
    --Hash;
  return beginsLoopPragma(*Hash) ? Hash : nullptr;
}

bool mayBeginUnderIf(const Word &First) {
  // A branch that begins later has a higher number.
  for (const Word *Each = &First.previous();
       Each->InDirective || Each->Branch > First.Branch; --Each)
    if (Each->Branch > First.Branch &&
        (Each->InDirective
             ? beginsLoopPragma(*Each) && Each[1].InDirective
             : Each->next().InDirective && !beginsLoopPragma(Each->next()) &&
                   !Each->isAny({";", "{", "}", ":"})))
      return true;
  return false;
}

bool hasMoreText(const Stmt &Whole, ArrayRef<StringRef> Kept,
                 const References &Code) {
  const Word &First = Code.wordAt(Whole.getBeginLoc()),
             &Last = Code.wordAt(Whole.getEndLoc());
  if (mayBeginUnderIf(First) || Last.next().InDirective)
    return true;
  for (const Word *Each = &First;
       Each->Location < Last.Location && !Each->next().Text.empty(); ++Each) {
    const StringRef Gap =
        StringRef(Each->Text.end(),
                  Each->next().Text.begin() - Each->Text.end())
            .trim();
    if (Each->InDirective ||
        (!Gap.empty() && llvm::none_of(Kept, [&](StringRef Text) {
          return Text.contains(Gap);
        })))
      return true;
  }
  return false;
}

void forEachNode(const Stmt *Root,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  if (!Root)
    return;
  Visit(*Root);
  for (const Stmt *Child : Root->children())
    forEachNode(Child, Visit);
}

bool hasDroppedWord(const Stmt &Scope,
                    llvm::function_ref<bool(const Word &)> Matters,
                    const References &Code) {
  const SourceLocation End = Code.wordAt(Scope.getEndLoc()).Location;
  for (const Word *Each = &Code.wordAt(Scope.getBeginLoc());
       !Each->Text.empty() && Each->Location < End; ++Each)
    if (!Each->isQualified() && !Code.isParsedName(*Each) && Matters(*Each))
      return true;
  return false;
}

bool mayBeJumpedOver(const Word &First) {
  for (const Word *Each = &First; !Each->Text.empty() && !Each->is("}");
       ++Each) {
    if (Each->is("case") ||
        (Each->next().is(":") && Each->previous().isAny({";", "}"})))
      return true;
    if (Each->is("{"))
      Each = &Each->closing();
    if (Each->Text.empty())
      break;
  }
  return false;
}

} // namespace clang::cutidy
