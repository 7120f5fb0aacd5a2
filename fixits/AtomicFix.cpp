#include "fixits/AtomicFix.h"
#include "analysis/ast/Spaces.h"
#include "analysis/ast/Syntax.h"
#include "fixits/edit/Statements.h"

namespace clang::cutidy {
namespace {

struct Update {
  /// As in "+", or ">" for a maximum.
  StringRef Operator;
  const Expr *Place = nullptr;
  /// Null for 1.
  const Expr *Operand = nullptr;
  /// What the atomic replaces.
  const Stmt *Whole = nullptr;
};

} // namespace

static bool areAlike(const Expr *A, const Expr *B, const ASTContext &Context) {
  llvm::FoldingSetNodeID First, Second;
  A->IgnoreParenImpCasts()->Profile(First, Context, /*Canonical=*/true);
  B->IgnoreParenImpCasts()->Profile(Second, Context, /*Canonical=*/true);
  return First == Second;
}

/// `if (value > place) place = value;`
static std::optional<Update> testedUpdate(const BinaryOperator &Store,
                                          const References &Code) {
  const IfStmt *If = ifAroundOnly(Store, Code);
  const auto *Test =
      If ? dyn_cast<BinaryOperator>(If->getCond()->IgnoreParenImpCasts())
         : nullptr;
  if (!Test || !Test->isRelationalOp() ||
      !Code.context().hasSameUnqualifiedType(Test->getLHS()->getType(),
                                             Store.getType()))
    return std::nullopt;
  const bool IsGreater =
      Test->getOpcode() == BO_GT || Test->getOpcode() == BO_GE;
  for (const bool IsSwapped : {false, true})
    if (areAlike(IsSwapped ? Test->getRHS() : Test->getLHS(), Store.getRHS(),
                 Code.context()) &&
        areAlike(IsSwapped ? Test->getLHS() : Test->getRHS(), Store.getLHS(),
                 Code.context()))
      return {{IsGreater != IsSwapped ? ">" : "<", Store.getLHS(),
               Store.getRHS(), If}};
  return std::nullopt;
}

static std::optional<Update> updateAt(const Expr &Site,
                                      const References &Code) {
  const ASTContext &Context = Code.context();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Site))
    return {{Unary->isIncrementOp() ? "+" : "-", Unary->getSubExpr(), nullptr,
             Unary}};
  const auto *Store = dyn_cast<BinaryOperator>(&Site);
  if (!Store)
    return std::nullopt;
  const Expr *Place = Store->getLHS(), *Value = Store->getRHS()->IgnoreParens();
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(Store))
    return Context.hasSameUnqualifiedType(Compound->getComputationResultType(),
                                          Place->getType())
               ? std::optional(Update{Store->getOpcodeStr().drop_back(), Place,
                                      Value, Store})
               : std::nullopt;
  std::array<const Expr *, 2> Operands = {};
  StringRef Operator;
  if (const auto *Binary = dyn_cast<BinaryOperator>(Value);
      Binary && !Binary->isComparisonOp()) {
    Operands = {Binary->getLHS(), Binary->getRHS()};
    Operator = Binary->getOpcodeStr();
  } else if (const auto *Call = dyn_cast<CallExpr>(Value);
             Call && Call->getNumArgs() == 2) {
    const Entry &Known = entryOf(Call->getDirectCallee());
    Operands = {Call->getArg(0), Call->getArg(1)};
    Operator = Known.has(Trait::Maximum)   ? ">"
               : Known.has(Trait::Minimum) ? "<"
                                           : "";
  }
  for (const unsigned Own : {0U, 1U})
    if (!Operator.empty() && (Own == 0 || Operator != "-") &&
        areAlike(Operands[Own], Place, Context))
      return {{Operator, Place, Operands[1 - Own], Store}};
  return testedUpdate(*Store, Code);
}

static bool hasAtomic(const Update &Made, const ASTContext &Context) {
  const QualType Type = Made.Place->getType();
  const StringRef Operator = Made.Operator;
  const auto Is = [&](BuiltinType::Kind Kind) {
    return Type->isSpecificBuiltinType(Kind);
  };
  if (Type.isVolatileQualified() || Made.Place->refersToBitField() ||
      !llvm::is_contained({"+", "-", "|", "&", "^", "<", ">"}, Operator))
    return false;
  return Is(BuiltinType::Int) || Is(BuiltinType::UInt) ||
         (Is(BuiltinType::ULongLong) && Operator != "-") ||
         (Operator == "+" &&
          (Is(BuiltinType::Float) ||
           (Is(BuiltinType::Double) && architectureOf(Context) >= 600)));
}

/// One text serves every instantiation, so each must be the same update.
static void requireAllInstantiations(const Expr &Site,
                                     const FunctionDecl &Function,
                                     const References &Code, Fix &Result) {
  for (const FunctionDecl *Other : Code.code().functions())
    if (Other != &Function && Other->getEndLoc() == Function.getEndLoc())
      forEachNode(Other->getBody(), [&](const Stmt &Node) {
        const auto *Same = dyn_cast<Expr>(&Node);
        if (!isa_and_nonnull<BinaryOperator, UnaryOperator,
                             CXXOperatorCallExpr>(Same) ||
            Same->getSourceRange() != Site.getSourceRange())
          return;
        if (Same->isTypeDependent())
          Result.choose(
              "every type that it is instantiated with has this atomic");
        else if (const std::optional<Update> Made = updateAt(*Same, Code);
                 !Made || !hasAtomic(*Made, Code.context()))
          Result.refuse("no one atomic does this in another instantiation");
      });
}

/// Whether a call that no run has shown might give it a thread's own variable.
static bool mayHaveOtherCallers(const threads::Spot &At,
                                const References &Code) {
  for (const threads::Spot *Each = &At; Each->Caller; Each = Each->Caller) {
    const FunctionDecl *Function = Code.functionOf(*Each->Where);
    if (!Function || Code.invocationsOf(*Function).size() > 1 ||
        Code.mayHaveSkippedUses(*Function) ||
        !Code.context().getSourceManager().isInMainFile(
            Function->getLocation()))
      return true;
  }
  return false;
}

/// Whether some thread meets the update with an access that is no part of one.
/// The atomic would leave that race, and hide it.
static bool meetsPlainAccess(const Expr &Site, const threads::Record &Run,
                             const References &Code) {
  const auto Beside = Run.Beside.lookup(&Site);
  SmallVector<const Stmt *> Updates;
  for (const Expr *Each : Beside)
    if (const std::optional<Update> Other =
            Run.Beside.contains(Each) ? updateAt(*Each, Code) : std::nullopt)
      Updates.push_back(Other->Whole);
  return llvm::any_of(Beside, [&](const Expr *Each) {
    return llvm::none_of(Updates, [&](const Stmt *Whole) {
      return Code.isInside(*Each, *Whole);
    });
  });
}

void makeAtomic(const threads::Finding &Lost, const threads::Findings &All,
                const References &Code, Fix &Result) {
  const Expr &Site = Lost.site();
  const FunctionDecl *Function = Code.functionOf(Site);
  const std::optional<Update> Made =
      Lost.Found.First.At->Where == &Site ? updateAt(Site, Code) : std::nullopt;
  if (!Made || !hasAtomic(*Made, Code.context())) {
    Result.refuse("no one atomic does this to this type; use a "
                  "compare-and-swap loop, or a reduction");
    return;
  }
  if (!Function || !runsOnlyOnDevice(*Function))
    Result.refuse("the host may run this code too; use 'cuda::atomic_ref'");
  for (const threads::Record &Run : All.runs())
    if (llvm::any_of(Run.Private, [&](const Expr *Each) {
          return Each->getSourceRange() == Site.getSourceRange();
        }))
      Result.refuse(
          "it also updates a thread's own variable, which no atomic can");
  if (meetsPlainAccess(Site, *Lost.Run, Code))
    Result.refuse("other code reads or writes the place meanwhile; use the "
                  "value that the atomic gives");
  if (mayHaveOtherCallers(*Lost.Found.Second.At, Code))
    Result.choose("no call gives the function a thread's own variable");
  if (Function)
    requireAllInstantiations(Site, *Function, Code, Result);

  // Only `x++` gives the old value, as an atomic does.
  const Stmt *User = Code.userOf(Site);
  const auto *Unary = dyn_cast<UnaryOperator>(&Site);
  const auto *Branch = dyn_cast_or_null<IfStmt>(User);
  const auto *Loop = dyn_cast_or_null<ForStmt>(User);
  const bool IsStatement =
      isa_and_nonnull<CompoundStmt, SwitchCase>(User) ||
      (Branch && Branch->getCond()->IgnoreParenImpCasts() != &Site) ||
      (Loop && Loop->getBody() == &Site);
  if (!IsStatement && !(Unary && Unary->isPostfix()))
    Result.refuse("its new value is used, and an atomic gives the old one");
  bool ReadsPlace = false;
  forEachEvaluated(Made->Operand, [&](const Stmt &Node) {
    ReadsPlace |= isa<Expr>(Node) &&
                  areAlike(cast<Expr>(&Node), Made->Place, Code.context());
  });
  if (ReadsPlace)
    Result.refuse("the operand reads the place too");

  const bool WasRepeated = isa<BinaryOperator>(Site) &&
                           cast<BinaryOperator>(Site).getOpcode() == BO_Assign;
  if (WasRepeated)
    repeatedText(*Made->Place, Code, Result);
  const auto *Followed = dyn_cast<UnaryOperator>(Made->Place->IgnoreParens());
  const std::string Address =
      Followed && Followed->getOpcode() == UO_Deref
          ? Result.text(Followed->getSubExpr()->getSourceRange())
          : "&" + Result.operandText(*Made->Place);
  const bool IsTested = isa<IfStmt>(Made->Whole);
  const std::string Operand =
      !Made->Operand ? "1"
      : IsTested     ? repeatedText(*Made->Operand, Code, Result)
                     : Result.text(Made->Operand->getSourceRange());
  if (hasMoreText(*Made->Whole, {Address, Operand}, Code))
    Result.refuse("the statement has an #if or a comment, which the atomic has "
                  "no place for");
  Result.replace(
      Made->Whole->getSourceRange(),
      spellingFor(("atomic" + Made->Operator).str(), Code.context()) + "(" +
          Address + ", " + Operand + ")" +
          (IsTested && isa<CompoundStmt>(cast<IfStmt>(Made->Whole)->getThen())
               ? ";"
               : ""));
}

} // namespace clang::cutidy
