#include "fixits/BarrierFix.h"
#include "analysis/ast/Changes.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Spaces.h"
#include "analysis/ast/Syntax.h"
#include "fixits/edit/Statements.h"
#include "fixits/edit/Uniformity.h"

namespace clang::cutidy {

static std::string barrierIn(const References &Code) {
  return spellingFor("barrier", Code.context()) + "();";
}

/// The assumption, which is empty where the code itself proves it; nothing if
/// some run shows otherwise.
static std::optional<StringRef> reachedByAll(const Stmt &Statement,
                                             const threads::Findings &All,
                                             const References &Code) {
  for (const threads::Record &Run : All.runs())
    for (const auto &[Other, Seen] : Run.Arrived)
      if (!Seen.ByWholeBlock &&
          Other->getSourceRange() == Statement.getSourceRange())
        return std::nullopt;
  return isReachedByWholeBlock(Statement, Code)
             ? ""
             : "every thread of the block that has not ended comes this way";
}

/// The outermost, since a barrier inside a branch would leave the code after
/// that branch with none whenever it is not taken. Null if there is none.
static const Stmt *statementToWaitAt(const threads::Finding &Race,
                                     const threads::Findings &All,
                                     const References &Code) {
  const threads::Fault &Found = Race.Found;
  const Stmt *Outermost = nullptr;
  for (const threads::Spot *At = Found.Second.At; At; At = At->Caller)
    for (const Stmt *Each = Code.statementOf(*At->Where); Each;
         Each = Code.statementOf(*Code.parentOf(*Each))) {
      const auto Seen = Race.Run->Arrived.find(Each);
      const FunctionDecl *Function = Code.functionOf(*Each);
      if (Seen != Race.Run->Arrived.end() && !isa<SwitchCase>(Each) &&
          llvm::any_of(Seen->second.Times,
                       [&](uint32_t Time) {
                         return Found.First.Time < Time &&
                                Time <= Found.Second.Time;
                       }) &&
          Function && runsOnlyOnDevice(*Function) &&
          !Code.parentOf(*Each)->getBeginLoc().isMacroID() &&
          reachedByAll(*Each, All, Code))
        Outermost = Each;
    }
  return Outermost;
}

/// Whether it reads only constants, and variables that \p Branch leaves alone.
static bool staysTheSame(const Expr &Test, const Stmt &Branch,
                         const References &Code) {
  bool Holds = !Test.HasSideEffects(Code.context());
  forEachEvaluated(&Test, [&](const Stmt &Node) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Node);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    const auto *Access = dyn_cast<MemberExpr>(&Node);
    const auto *Unary = dyn_cast<UnaryOperator>(&Node);
    Holds &= !isa<ArraySubscriptExpr, CallExpr>(Node) &&
             !(Access && Access->isArrow()) &&
             !(Unary && Unary->getOpcode() == UO_Deref);
    if (Variable && !Variable->getType().isConstQualified())
      Holds &=
          Variable->hasLocalStorage() &&
          !Variable->getType()->isReferenceType() &&
          !Code.mayHaveSkippedUses(*Variable) &&
          llvm::none_of(Code.usesOf(*Variable), [&](const Expr *Use) {
            const FunctionDecl *Function = Code.functionOf(*Use);
            return isChanged(*Use, *Function->getBody(), Code.context()) &&
                   (Code.isInside(*Use, Branch) ||
                    !isa<BinaryOperator, UnaryOperator>(Code.userOf(*Use)) ||
                    (isa<UnaryOperator>(Code.userOf(*Use)) &&
                     !cast<UnaryOperator>(Code.userOf(*Use))
                          ->isIncrementDecrementOp()));
          });
  });
  return Holds;
}

/// For `if (t >= d) s[t] += s[t - d];`: all threads read, wait, and then write.
/// False if the race is of another form.
static bool readAhead(const threads::Fault &Race, const threads::Findings &All,
                      const References &Code, Fix &Result) {
  const auto *Store = dyn_cast<BinaryOperator>(Race.Second.At->Where);
  if (!Store || !Store->isAssignmentOp() ||
      Race.First.Time != Race.Second.Time ||
      !Store->getType()->isArithmeticType() ||
      !Code.isInside(*Race.First.At->Where, *Store->getRHS()))
    return false;
  const IfStmt *If = ifAroundOnly(*Store, Code);
  const Stmt &Step = If ? cast<Stmt>(*If) : *Store;
  const FunctionDecl *Function = Code.functionOf(Step);
  if (!isa_and_nonnull<CompoundStmt>(Code.parentOf(Step)) ||
      Step.getBeginLoc().isMacroID() || !Function ||
      !runsOnlyOnDevice(*Function) || !reachedByAll(Step, All, Code))
    return false;
  Result.choose(
      "the whole block comes here, and reads before any thread writes");
  if (If && !staysTheSame(*If->getCond(), *Store, Code))
    Result.refuse("the test may change meanwhile; keep it in a variable");
  const Word &First = Code.wordAt(Step.getBeginLoc());
  const std::string Value = repeatedText(*Store->getRHS(), Code, Result),
                    Name = freshName("operand", Step.getBeginLoc(), Code);
  repeatedText(*Store->getLHS(), Code, Result);
  if (mayBeJumpedOver(First) || hasMoreText(Step, {}, Code))
    Result.refuse("a label, an #if or a comment is in the way; read into a "
                  "variable, then wait, then write");
  Result.insertLinesBefore(First, "const auto " + Name + " = " +
                                      (If ? Result.operandText(*If->getCond()) +
                                                " ? " + Value + " : 0"
                                          : Value) +
                                      ";\n" + barrierIn(Code));
  Result.replace(Store->getRHS()->getSourceRange(), Name);
  return true;
}

void addBarrier(const threads::Finding &Race, const threads::Findings &All,
                const References &Code, Fix &Result) {
  if (Race.Run->Ran.IsFunctor)
    Result.refuse("the elements of a parallel call cannot wait for each other; "
                  "use a variable of the thread's own");
  const Stmt *Next = statementToWaitAt(Race, All, Code);
  if (!Next) {
    if (!readAhead(Race.Found, All, Code, Result))
      Result.refuse(
          "no statement between the two is reached by the whole block; "
          "read into a variable, then wait, then write");
    return;
  }
  if (const StringRef Assumption = reachedByAll(*Next, All, Code).value_or("");
      !Assumption.empty())
    Result.choose(Assumption);
  const Word *First = &Code.wordAt(
      Code.context().getSourceManager().getExpansionLoc(Next->getBeginLoc()));
  while (First->InDirective)
    ++First;
  if (First->Branch !=
          Code.wordAt(Code.functionOf(*Next)->getBody()->getBeginLoc())
              .Branch &&
      First->Branch !=
          Code.wordAt(Race.Found.First.At->Where->getBeginLoc()).Branch)
    Result.refuse("it would be under an #if that the other access is not "
                  "under; put a barrier ahead of that");
  Result.insertLinesBefore(*First, barrierIn(Code));
}

static bool mayBeReachedByAddress(const VarDecl &Variable,
                                  const References &Code) {
  return llvm::any_of(Code.usesOf(Variable), [&](const Expr *Use) {
    const auto *Cast = dyn_cast_or_null<CastExpr>(Code.parentOf(*Use));
    const auto *Binary = dyn_cast_or_null<BinaryOperator>(Code.parentOf(*Use));
    return !(Cast && Cast->getCastKind() == CK_LValueToRValue) &&
           !(Binary && Binary->isAssignmentOp());
  });
}

void liftBarrier(const threads::Finding &Divergent,
                 const threads::Findings &All, const References &Code,
                 Fix &Result) {
  const auto *Call = dyn_cast<CallExpr>(&Divergent.site());
  const auto *Branch =
      dyn_cast_or_null<CompoundStmt>(Code.parentOf(Divergent.site()));
  const auto *If =
      Branch ? dyn_cast_or_null<IfStmt>(Code.parentOf(*Branch)) : nullptr;
  const std::optional<StringRef> Assumption =
      If ? reachedByAll(*If, All, Code) : std::nullopt;
  if (!Call || !Assumption || If->getElse() || If->getInit() ||
      If->getConditionVariable() || If->getBeginLoc().isMacroID() ||
      !isa<CompoundStmt>(Code.parentOf(*If)) ||
      !Call->getType()->isVoidType()) {
    Result.refuse("it is not directly in an 'if' that the whole block reaches; "
                  "let every thread make the call");
    return;
  }
  if (!Assumption->empty())
    Result.choose(*Assumption);
  if (!staysTheSame(*If->getCond(), *Branch, Code))
    Result.refuse(
        "the test may change inside the branch; keep it in a variable");
  const SourceManager &Sources = Code.context().getSourceManager();
  const Word &First = Code.wordAt(Sources.getExpansionLoc(Call->getBeginLoc()));
  const Word &Semicolon =
      Code.wordAt(Sources.getExpansionRange(Call->getEndLoc()).getEnd()).next();
  const Word &Open = Code.wordAt(Branch->getLBracLoc()),
             &Close = Code.wordAt(Branch->getRBracLoc());
  if (std::any_of(&Open, &Close,
                  [](const Word &Each) {
                    return Each.isAny({"return", "goto", "break", "continue"});
                  }) ||
      !Semicolon.is(";"))
    Result.refuse("threads may leave the branch early");
  if (mayBeginUnderIf(Code.wordAt(If->getBeginLoc())) ||
      Close.next().InDirective ||
      std::any_of(&Code.wordAt(If->getBeginLoc()), &Close,
                  [&](const Word &Each) { return Each.Branch != Open.Branch; }))
    Result.refuse("an #if may make another statement of the branch");
  for (const Stmt *Each : Branch->body())
    if (const auto *Declared = dyn_cast<DeclStmt>(Each);
        Declared && &Code.wordAt(Each->getBeginLoc()) < &First)
      for (const Decl *One : Declared->decls())
        if (!isa<VarDecl>(One) ||
            mayBeReachedByAddress(*cast<VarDecl>(One), Code) ||
            std::any_of(&First, &Close, [&](const Word &Later) {
              return Later.is(nameOf(*cast<VarDecl>(One)));
            }))
          Result.refuse("a variable of the branch is used across the barrier; "
                        "declare it ahead of the 'if'");

  const std::string Line =
      "\n" + indentationAt(If->getBeginLoc(), Sources).str();
  const std::string Barrier(First.Text.begin(), Semicolon.Text.end());
  const StringRef Gap(First.previous().Text.end(),
                      First.Text.begin() - First.previous().Text.end());
  const SourceLocation Begin =
      Gap.trim().empty() ? First.previous().end() : First.Location;
  if (&Semicolon.next() == &Close) {
    Result.replace(Begin, Semicolon.end(), "");
    Result.insertLinesAfter(Code.wordAt(If->getBeginLoc()), Close, Barrier);
  } else if (&First.previous() == &Open) {
    Result.replace(Begin, Semicolon.end(), "");
    Result.insertLinesBefore(Code.wordAt(If->getBeginLoc()), Barrier);
  } else {
    Result.replace(Begin, Semicolon.end(),
                   Line + "}" + Line + Barrier + Line + "if (" +
                       Result.text(If->getCond()->getSourceRange()) + ") {");
  }
}

void clearShared(const threads::Finding &Unwritten, const References &Code,
                 Fix &Result) {
  const VarDecl &Variable = *Unwritten.Found.Second.Shared;
  const DeclStmt *Declared = Code.declarationOf(Variable);
  const ConstantArrayType *Array =
      Code.context().getAsConstantArrayType(Variable.getType());
  const auto Written =
      Variable.getTypeSourceInfo()->getTypeLoc().getAs<ConstantArrayTypeLoc>();
  const auto *Call = dyn_cast<CallExpr>(&Unwritten.site());
  const Stmt *User = Code.userOf(Unwritten.site());
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  const bool Adds = (Call && Call->getDirectCallee() &&
                     nameOf(*Call->getDirectCallee()) ==
                         spellingFor("atomic+", Code.context())) ||
                    (Binary && Binary->getOpcode() == BO_AddAssign &&
                     Binary->getLHS()->IgnoreParens() == &Unwritten.site()) ||
                    (Unary && Unary->isIncrementOp());
  const threads::Scenario &Ran = Unwritten.Run->Ran;
  if (!Adds || !Declared ||
      !(Array ? Array->getElementType() : Variable.getType())
           ->isArithmeticType() ||
      (Array && (!Written || !Written.getSizeExpr())) ||
      Code.parentOf(*Declared) != Ran.Entry->getBody() ||
      !isReachedByWholeBlock(*Declared, Code)) {
    Result.refuse("only a number or an array of numbers, declared at the top "
                  "of a kernel and added to, is sure to start at zero");
    return;
  }
  Result.choose("it starts at zero");
  const std::string Name = nameOf(Variable).str(),
                    Index = freshName("cell", Variable.getLocation(), Code);
  const bool IsFlat = Ran.Block[1] == 1 && Ran.Block[2] == 1;
  // In any other shape each row then stores the same zeros.
  const std::string Clearing =
      !Array
          ? "if (threadIdx.x == 0" +
                std::string(
                    IsFlat ? "" : " && threadIdx.y == 0 && threadIdx.z == 0") +
                ") " + Name + " = 0;"
          : "for (int " + Index + " = threadIdx.x; " + Index + " < " +
                Result.operandText(*Written.getSizeExpr()) + "; " + Index +
                " += blockDim.x) " + Name + "[" + Index + "] = 0;";
  Result.insertLinesAfter(
      Code.wordAt(Code.context().getSourceManager().getExpansionLoc(
          Declared->getBeginLoc())),
      Code.wordAt(Declared->getEndLoc()), Clearing + "\n" + barrierIn(Code));
}

} // namespace clang::cutidy
