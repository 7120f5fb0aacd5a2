#include "fixits/GuardFix.h"
#include "analysis/ast/Changes.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Spaces.h"
#include "analysis/ast/Syntax.h"
#include "fixits/edit/Statements.h"

namespace clang::cutidy {

/// Also in the branches that no run took.
static bool mayCooperate(const FunctionDecl &Kernel, const References &Code) {
  bool Found = false;
  llvm::SmallSetVector<const FunctionDecl *, 8> Functions;
  Functions.insert(&Kernel);
  for (size_t I = 0; I < Functions.size(); ++I) {
    const Word &Last = Code.wordAt(Functions[I]->getEndLoc());
    for (const Word *Each = &Code.wordAt(Functions[I]->getBeginLoc());
         !Each->Text.empty() && Each->Location < Last.Location; ++Each)
      Found |= Code.isSkipped(*Each);
    forEachNode(Functions[I]->getBody(), [&](const Stmt &Node) {
      const auto *Name = dyn_cast<DeclRefExpr>(&Node);
      const auto *Variable =
          Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const auto *Built = dyn_cast<CXXConstructExpr>(&Node);
      const FunctionDecl *Callee = Call    ? Call->getDirectCallee()
                                   : Built ? Built->getConstructor()
                                           : nullptr;
      const Entry &Known = entryOf(Callee);
      Found |=
          isa<AsmStmt>(Node) || (Call && !Callee) ||
          (Variable && memorySpace(*Variable) == MemorySpace::Shared) ||
          (Known.Threads != Teamwork::Unknown && !Known.has(Trait::Atomic));
      if (const FunctionDecl *Defined =
              Callee && isUserCode(*Callee) ? definitionOf(Callee) : nullptr)
        Functions.insert(Defined);
      else
        Found |= Callee && isUserCode(*Callee) && !Callee->isTrivial();
    });
  }
  return Found;
}

/// Whether another launch in sight may need threads that the guard would stop.
static bool hasOtherCount(const threads::Scenario &Guarded,
                          const threads::Findings &All) {
  const threads::RoundedCount &Rounded = *Guarded.Rounded;
  return llvm::any_of(All.runs(), [&](const threads::Record &Run) {
    const threads::Scenario &Other = Run.Ran;
    if (!Other.Start || Other.Entry->getEndLoc() != Guarded.Entry->getEndLoc())
      return false;
    const bool IsCovered =
        !Other.IsBlockGuessed && !Other.IsGridGuessed &&
        llvm::any_of(Other.Arguments, [&](const threads::Given &Each) {
          return Each.Name == Rounded.Name && Each.Value.isKnown() &&
                 Each.Value.Known >=
                     Other.Grid[Rounded.Axis] * Other.Block[Rounded.Axis];
        });
    return !IsCovered &&
           llvm::none_of(All.runs(), [&](const threads::Record &Each) {
             return Each.Ran.Start == Other.Start && Each.Ran.Rounded &&
                    Each.Ran.Rounded->Axis == Rounded.Axis &&
                    Each.Ran.Rounded->Name == Rounded.Name;
           });
  });
}

void addGuard(const threads::Finding &Overrun, const DeviceModel &Model,
              Fix &Result) {
  const References &Code = Model.references();
  const threads::Record &Run = *Overrun.Run;
  const FunctionDecl &Kernel = *Run.Ran.Entry;
  const std::string &Count = Run.Ran.Rounded->Name;
  const DeclStmt *Declared =
      Run.Index ? Code.declarationOf(*Run.Index) : nullptr;
  if (Run.Cooperates || mayCooperate(Kernel, Code)) {
    Result.refuse("the threads work together, so none may return early; guard "
                  "each access");
    return;
  }
  if (Run.SparesHaveWork || Run.IsPastBudget || Run.HasCostlyLoop)
    Result.refuse("a spare thread may have work of its own; guard each access");
  if (Count.empty() || Count.front() == '.' || !Declared ||
      Code.parentOf(*Declared) != Kernel.getBody() ||
      Declared->getEndLoc().isMacroID()) {
    Result.refuse(Count.empty()
                      ? "no one argument is the count; pass it to the kernel"
                      : "no variable at the top of the kernel is the index");
    return;
  }
  for (const Stmt *Each : cast<CompoundStmt>(Kernel.getBody())->body()) {
    const auto *Earlier = dyn_cast<DeclStmt>(Each);
    forEachEvaluated(Each, [&](const Stmt &Node) {
      if (isa<Expr>(Node) &&
          cast<Expr>(Node).HasSideEffects(Code.context(),
                                          /*IncludePossibleEffects=*/false))
        Result.refuse("code ahead of the index has an effect");
    });
    if (Earlier == Declared)
      break;
  }
  if (hasOtherCount(Run.Ran, threads::Findings::of(Model)))
    Result.refuse("the grid of another launch is not rounded up from '" +
                  Count + "'");
  const bool IsSizedByCount =
      llvm::any_of(Run.Ran.Rounded->Buffers, [&](const auto &Each) {
        return Each.Bytes > 0 && Each.Bytes % Run.Ran.Rounded->Count == 0;
      });
  if (Run.SparesHaveRoom ||
      (Run.Ran.Rounded->MayBeLastIndex && !IsSizedByCount))
    Result.choose("'" + Count +
                  "' is the number of elements, and not the last index");
  // Another launch may mean something else by the argument.
  if (Code.usesOf(Kernel).size() > 1 ||
      !Code.context().getSourceManager().isInMainFile(Kernel.getLocation()) ||
      (Kernel.isExternallyVisible() &&
       llvm::none_of(Model.code().functions(),
                     std::mem_fn(&FunctionDecl::isMain))))
    Result.choose("'" + Count + "' is the number of elements in every launch");
  Result.insertLinesAfter(
      Code.wordAt(Code.context().getSourceManager().getExpansionLoc(
          Declared->getBeginLoc())),
      Code.wordAt(Declared->getEndLoc()),
      "if (" + nameOf(*Run.Index) + " >= " + Count + ") return;");
}

} // namespace clang::cutidy
