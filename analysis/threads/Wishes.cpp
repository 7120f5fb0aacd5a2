// Which way a branch should go, where the input is ours to choose.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"

namespace clang::cutidy::threads {

/// Whether the statement ends by leaving.
static bool isExit(const Stmt *Node) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Node))
    return !Block->body_empty() && isExit(Block->body_back());
  if (const auto *Attributed = dyn_cast_or_null<AttributedStmt>(Node))
    return isExit(Attributed->getSubStmt());
  if (const auto *Do = dyn_cast_or_null<DoStmt>(Node))
    return isExit(Do->getBody()) &&
           !hasJump<BreakStmt, ContinueStmt>(Do->getBody());
  const auto *Call = dyn_cast_or_null<CallExpr>(Node);
  return isa_and_nonnull<ReturnStmt, BreakStmt, ContinueStmt>(Node) ||
         (Call && entryOf(Call->getDirectCallee()).Does == Effect::Stops);
}

static bool hasTeamwork(const Stmt *Branch) {
  bool Found = false;
  forEachEvaluated(Branch, [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    const Entry &Known = entryOf(Call ? Call->getDirectCallee() : nullptr);
    Found |= Known.has(Trait::Atomic) || Known.Threads == Teamwork::Barrier ||
             Known.Threads == Teamwork::GroupSync;
  });
  return Found;
}

bool Machine::prefersElse(const Stmt *Then, const Stmt *Else) {
  const auto [Answer, IsNew] = Preferences.try_emplace({Then, Else});
  if (IsNew)
    Answer->second = hasTeamwork(Else) && !hasTeamwork(Then);
  return Answer->second;
}

bool mayReachOthers(const Stmt *Branch) {
  bool Found = false;
  llvm::SmallSetVector<const Stmt *, 4> Parts;
  Parts.insert(Branch);
  for (size_t I = 0; I < Parts.size() && !Found; ++I)
    forEachEvaluated(Parts[I], [&](const Stmt &Node) {
      if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
        const FunctionDecl *Callee = Call->getDirectCallee();
        if (const FunctionDecl *Defined = runnable(Callee))
          Parts.insert(Defined->getBody());
        else
          Found |= entryOf(Callee).Does != Effect::Stops;
      }
      const auto *Name = dyn_cast<DeclRefExpr>(&Node);
      const auto *Variable =
          Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      Found |= isa<CXXThisExpr, AsmStmt>(Node) ||
               (Variable && !(Variable->hasLocalStorage() &&
                              Variable->getType()->isArithmeticType()));
    });
  return Found;
}

bool Machine::isWorthTaking(const Stmt *Branch) {
  const auto [Answer, IsNew] = WorthTaking.try_emplace(Branch);
  if (IsNew)
    Answer->second = mayReachOthers(Branch);
  return Answer->second;
}

Wish Machine::wishFor(const IfStmt &If) {
  const bool AvoidsThen = If.getElse() ? prefersElse(If.getThen(), If.getElse())
                                       : isExit(If.getThen());
  if (Result.Sought.contains(If.getThen()))
    return Wish::True;
  if (AvoidsThen || Result.Sought.contains(If.getElse()))
    return Wish::False;
  // A branch that only sets variables is one more way to keep a test.
  return Result.IsContrary && isWorthTaking(If.getThen()) ? Wish::True
                                                          : Wish::Any;
}

} // namespace clang::cutidy::threads
