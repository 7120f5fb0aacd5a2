#include "fixits/WarpFix.h"
#include "analysis/ast/Syntax.h"
#include "fixits/edit/Statements.h"

namespace clang::cutidy {

static bool isReachedByWholeWarps(const Stmt &Statement,
                                  const threads::Record &Run) {
  const auto Seen = Run.Arrived.find(&Statement);
  return Seen != Run.Arrived.end() && Seen->second.ByWholeWarps &&
         Run.Ran.threads() % 32 == 0;
}

/// Whether any lane can work out \p Value from its own variables.
static bool isOfOwnNumbers(const Expr &Value) {
  bool Holds = true;
  forEachEvaluated(&Value, [&](const Stmt &Node) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Node);
    const QualType Type = Name ? Name->getDecl()->getType() : QualType();
    Holds &=
        isa<ImplicitCastExpr, ParenExpr, IntegerLiteral, CXXDefaultArgExpr>(
            Node) ||
        (Name && Type->isArithmeticType());
  });
  return Holds;
}

/// For `if (lane >= d) sum += __shfl_up_sync(all, sum, d);`. The first lanes
/// want no value, but must give theirs. False if the fault is of another form.
static bool shuffleAhead(const threads::Finding &Absent, const References &Code,
                         Fix &Result) {
  const auto &Call = cast<CallExpr>(Absent.site());
  const Stmt *Inner = &Call;
  while (isa_and_nonnull<Expr, DeclStmt>(Code.parentOf(*Inner)))
    Inner = Code.parentOf(*Inner);
  const IfStmt *If = ifAroundOnly(*Inner, Code);
  const Stmt &Step = If && If->getCond() == Absent.Found.Test ? *If : *Inner;
  const auto *Declared = dyn_cast<DeclStmt>(Inner);
  bool HasEarlierEffect = Declared && !Declared->isSingleDecl();
  forEachEvaluated(&Step, [&](const Stmt &Node) {
    const auto *Binary = dyn_cast<BinaryOperator>(&Node);
    const auto *Unary = dyn_cast<UnaryOperator>(&Node);
    HasEarlierEffect |=
        (isa<CallExpr>(Node) && &Node != &Call) ||
        (Binary && Binary->isAssignmentOp() && &Node != Inner) ||
        (Unary && Unary->isIncrementDecrementOp());
  });
  if (HasEarlierEffect ||
      Absent.Found.First.Thread > Absent.Found.Second.Thread ||
      !Absent.Found.Test || !Code.isInside(*Absent.Found.Test, Step) ||
      !isa_and_nonnull<CompoundStmt>(Code.parentOf(Step)) ||
      Step.getBeginLoc().isMacroID() ||
      !isReachedByWholeWarps(Step, *Absent.Run) ||
      !llvm::all_of(Call.arguments(),
                    [](const Expr *Each) { return isOfOwnNumbers(*Each); }))
    return false;
  Result.choose("whole warps come here, and the first lanes hold values too");
  const Word &First = Code.wordAt(Step.getBeginLoc());
  if (mayBeJumpedOver(First) || hasMoreText(Step, {}, Code))
    Result.refuse("a label, an #if or a comment is in the way; make the call "
                  "ahead of the test");
  const std::string Name = freshName("below", Step.getBeginLoc(), Code);
  Result.insertLinesBefore(First, "const auto " + Name + " = " +
                                      Result.text(Call.getSourceRange()) + ";");
  Result.replace(Call.getSourceRange(), Name);
  return true;
}

void narrowMask(const threads::Finding &Absent, const References &Code,
                Fix &Result) {
  const auto &Call = cast<CallExpr>(Absent.site());
  const Teamwork Does = entryOf(Call.getDirectCallee()).Threads;
  if (Does == Teamwork::ShuffleUp && shuffleAhead(Absent, Code, Result))
    return;
  const Stmt *Statement = Code.statementOf(Call);
  const auto *If = dyn_cast_or_null<IfStmt>(Statement);
  if (const Stmt *Block = Statement ? Code.parentOf(*Statement) : nullptr;
      Block && !If)
    If = isa<Expr, DeclStmt>(Statement)
             ? dyn_cast_or_null<IfStmt>(Code.parentOf(*Block))
             : nullptr;
  // The lanes that call are those that pass the test, and the first of a warp
  // stays in the mask whenever the test is an upper bound.
  const auto *Test =
      If ? dyn_cast<BinaryOperator>(If->getCond()->IgnoreParenImpCasts())
         : nullptr;
  const auto Source =
      Does == Teamwork::Shuffle && Call.getNumArgs() > 2
          ? Call.getArg(2)->getIntegerConstantExpr(Code.context())
          : std::nullopt;
  const bool ReadsOthers =
      Does >= Teamwork::Shuffle && Does <= Teamwork::ShuffleXor &&
      !(Source && Source->isZero() && Test && Test->getOpcode() == BO_LT &&
        Absent.Found.Second.Thread % 32 == 0);
  if (ReadsOthers) {
    Result.refuse("lanes would read from those that the mask leaves out; call "
                  "it from all, with a neutral value in the spare ones");
    return;
  }
  if (!If || If->getCond() != Absent.Found.Test || If->getInit() ||
      If->getConditionVariable() || !Code.isInside(Call, *If->getThen()) ||
      !isReachedByWholeWarps(*If, *Absent.Run) || Call.getNumArgs() == 0 ||
      !Call.getArg(0)->isIntegerConstantExpr(Code.context())) {
    Result.refuse("it is not directly in an 'if' that whole warps reach; take "
                  "the mask from a ballot");
    return;
  }
  Result.choose("whole warps reach the 'if'");
  const std::string Mask = freshName("lanes", If->getBeginLoc(), Code);
  const bool IsDefault = isa<CXXDefaultArgExpr>(Call.getArg(0));
  const Word &First = Code.wordAt(If->getBeginLoc());
  if (!isa<CompoundStmt>(Code.parentOf(*If)) || If->getBeginLoc().isMacroID() ||
      mayBeJumpedOver(First))
    Result.refuse("no variable can go ahead of the 'if'");
  Result.insertLinesBefore(
      First, "const unsigned " + Mask + " = " +
                 spellingFor("ballot", Code.context()) + "(0xffffffff, " +
                 repeatedText(*If->getCond(), Code, Result) + ");");
  if (IsDefault)
    Result.insertBefore(Call.getRParenLoc(), Mask);
  else
    Result.replace(Call.getArg(0)->getSourceRange(), Mask);
}

void separateLockstep(const threads::Finding &Race, const References &Code,
                      Fix &Result) {
  const threads::Fault &Found = Race.Found;
  const auto *Store = dyn_cast<BinaryOperator>(
      (Found.Second.Is == threads::Touch::Kind::Write ? Found.Second
                                                      : Found.First)
          .At->Where);
  const auto *Block =
      Store ? dyn_cast_or_null<CompoundStmt>(Code.parentOf(*Store)) : nullptr;
  if (!Block || !Store->getType()->isArithmeticType()) {
    Result.refuse("the store is no statement of its own; read into a variable, "
                  "and wait before and after the store");
    return;
  }
  Result.choose("whole warps run these statements");
  // The steps of an unrolled loop are mended together.
  const std::string Wait = spellingFor("warp-barrier", Code.context()) + "();";
  const auto ArrayOf = [](const Expr *Place) {
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Place->IgnoreParens());
    return Element ? variableNamedBy(Element->getBase()->IgnoreParenImpCasts())
                   : nullptr;
  };
  for (const Stmt *Each : Block->body()) {
    const auto *Step = dyn_cast<BinaryOperator>(Each);
    if (!Step || !Step->isAssignmentOp() ||
        (Step != Store &&
         (!ArrayOf(Step->getLHS()) ||
          ArrayOf(Step->getLHS()) != ArrayOf(Store->getLHS()))))
      continue;
    const Word &Semicolon = Code.wordAt(Step->getEndLoc()).next();
    if (!isReachedByWholeWarps(*Step, *Race.Run) || !Semicolon.is(";"))
      Result.refuse(
          "only a part of the warp runs the store; give the wait a mask");
    const std::string Value = freshName("value", Step->getBeginLoc(), Code);
    Result.replace(
        Code.wordAt(Step->getBeginLoc()).Location, Semicolon.end(),
        "{ const auto " + Value + " = " +
            Result.text(Step->getRHS()->getSourceRange()) + "; " + Wait + " " +
            repeatedText(*Step->getLHS()->IgnoreParens(), Code, Result) + " " +
            Step->getOpcodeStr() + " " + Value + "; " + Wait + " }");
    if (hasMoreText(*Step, {}, Code))
      Result.refuse("the store has an #if or a comment in it");
    if (Step->getBeginLoc().isMacroID())
      Result.refuse("it would have to edit a macro");
  }
}

} // namespace clang::cutidy
