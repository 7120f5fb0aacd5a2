// Evaluates expressions for the active threads.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"
#include "clang/AST/RecordLayout.h"

namespace clang::cutidy::threads {

Lanes Machine::fresh(uint16_t Taints) {
  const uint64_t Name = mix(++Unknowns, Block + 8);
  return forEachThread([&](unsigned Thread) {
    return Scalar::unknown(mix(Name, Thread), Taints);
  });
}

void Machine::merge(Lanes &Into, const Lanes &From) {
  if (Into.empty()) {
    Into = From;
    return;
  }
  if (Into.size() == 1)
    Into.assign(Count, Scalar(Into.front()));
  Steps += Count;
  for (const unsigned Thread : Active.set_bits())
    Into[Thread] = laneOf(From, Thread);
}

std::optional<Lanes> Machine::constant(const Expr &Value) {
  Expr::EvalResult Folded;
  if (!Value.getType()->isScalarType() ||
      !Value.EvaluateAsRValue(Folded, Context) || Folded.HasSideEffects)
    return std::nullopt;
  if (Folded.Val.isInt())
    return {{Scalar::of(Folded.Val.getInt().extOrTrunc(64).getSExtValue())}};
  if (!Folded.Val.isFloat())
    return std::nullopt;
  bool IsInexact = false;
  Folded.Val.getFloat().convert(llvm::APFloat::IEEEdouble(),
                                llvm::APFloat::rmNearestTiesToEven, &IsInexact);
  return {{Scalar::ofReal(Folded.Val.getFloat().convertToDouble())}};
}

Lanes Machine::evaluate(const Expr *Value, Wish Wanted) {
  ++Steps;
  if (!Value || Value->isInstantiationDependent() || Value->containsErrors())
    stop();
  if (IsStopped || Active.none())
    return {Scalar::unknown(1, Opaque)};
  Value = Value->IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(Value))
    return evaluateCast(*Cast, Wanted);
  if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
    return evaluateName(*Name);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Value))
    return evaluateBinary(*Binary, Wanted);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Value))
    return evaluateUnary(*Unary, Wanted);
  if (const auto *Call = dyn_cast<CallExpr>(Value))
    return evaluateCall(*Call);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Value);
      Subscript && Subscript->getBase()->getType()->isPointerType())
    return evaluateSubscript(*Subscript);
  if (const auto *Access = dyn_cast<MemberExpr>(Value)) {
    if (const auto *Field = dyn_cast<FieldDecl>(Access->getMemberDecl()))
      return memberOf(evaluate(Access->getBase()), *Field);
    if (const auto *Static = dyn_cast<VarDecl>(Access->getMemberDecl()))
      return addressOf(*Static);
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Value))
    return evaluateChoice(Choice->getCond(), Choice->getTrueExpr(),
                          Choice->getFalseExpr(), Wanted);
  if (isa<CXXThisExpr>(Value))
    return thisPointer();
  if (const auto *Full = dyn_cast<FullExpr>(Value))
    return evaluate(Full->getSubExpr(), Wanted);
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(Value))
    return evaluate(Temporary->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Value))
    return evaluate(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Value))
    return evaluate(Default->getExpr());
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(Value))
    return evaluate(Substituted->getReplacement());
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(Value))
    return evaluate(Rewritten->getSemanticForm());
  if (const auto *List = dyn_cast<InitListExpr>(Value);
      List && !Value->getType()->isRecordType() &&
      !Value->getType()->isArrayType())
    return List->getNumInits() > 0 ? evaluate(List->getInit(0))
                                   : Lanes{Scalar()};
  const auto *Made = dyn_cast<MaterializeTemporaryExpr>(Value);
  if (Made || isa<InitListExpr, CXXConstructExpr, LambdaExpr>(Value)) {
    const Lanes Address = newObject(Value);
    initialise(Address, Value->getType(), Made ? Made->getSubExpr() : Value);
    return Address;
  }
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, CXXScalarValueInitExpr,
          ImplicitValueInitExpr>(Value))
    return {Scalar()};
  if (const std::optional<Lanes> Folded =
          Value->isPRValue() ? constant(*Value) : std::nullopt)
    return *Folded;
  if (isa<StringLiteral, PredefinedExpr>(Value))
    return {{.Object = 1}};
  if (!isa<CXXNewExpr, CXXDeleteExpr>(Value))
    stop();
  return fresh(Opaque);
}

Lanes Machine::evaluateName(const DeclRefExpr &Name) {
  if (const auto *Part = dyn_cast<BindingDecl>(Name.getDecl()))
    return evaluate(Part->getBinding());
  if (const auto *Variable = dyn_cast<VarDecl>(Name.getDecl())) {
    const Lanes Address = addressOf(*Variable);
    return Variable->getType()->isReferenceType()
               ? load(Address, Context.VoidPtrTy, Name)
               : Address;
  }
  return constant(Name).value_or(Lanes{Scalar::unknown(1, Opaque)});
}

Lanes Machine::evaluateSubscript(const ArraySubscriptExpr &Subscript) {
  const Expr *Array = Subscript.getBase();
  const Lanes Base = evaluate(Array), Index = evaluate(Subscript.getIdx());
  // A row of a tile that is too short shows that the guess is wrong.
  if (const ConstantArrayType *Row = Context.getAsConstantArrayType(
          Array->IgnoreParenImpCasts()->getType());
      Row && Ran.IsBlockGuessed &&
      Objects[first(Base).Object].Is == Object::Kind::Shared)
    for (const unsigned Thread : Active.set_bits()) {
      const Scalar &Own = laneOf(Index, Thread);
      Result.Misfits |= Own.isKnown() && Own.Known > Row->getSExtSize() &&
                        !Own.has(Assumed | Steered) &&
                        !(Path[Thread] & (Opaque | Stretched | Steered));
    }
  return arithmetic(BO_Add, Base, Array->getType(), Index,
                    Subscript.getIdx()->getType());
}

Lanes Machine::evaluateCast(const CastExpr &Cast, Wish Wanted) {
  const Expr *From = Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue: {
    const Expr *Place = From->IgnoreParens();
    const auto *Name = dyn_cast<DeclRefExpr>(Place);
    if (Name && Name->isNonOdrUse())
      if (const std::optional<Lanes> Folded = constant(Cast))
        return *Folded;
    const Lanes Address = evaluate(From);
    if (first(Address).Object == 1 && !first(Address).has(Opaque))
      if (const std::optional<Lanes> Folded = constant(Cast))
        return *Folded;
    return Cast.getType()->isRecordType()
               ? Address
               : load(Address, From->getType(), *Place);
  }
  case CK_IntegralToBoolean:
  case CK_FloatingToBoolean:
  case CK_PointerToBoolean:
    return compare(Cast, BO_NE, evaluate(From, Wanted), {Scalar()},
                   {From->getType(), Context}, Wanted);
  case CK_IntegralCast:
  case CK_FloatingCast:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral: {
    const Numeric Old(From->getType(), Context), New(Cast.getType(), Context);
    return map(evaluate(From, Wanted), {Scalar()},
               [&](const Scalar &Each, const Scalar &) {
                 return convert(Each, Old, New);
               });
  }
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived: {
    const bool IsDown = Cast.getCastKind() == CK_BaseToDerived;
    const QualType Derived = IsDown ? Cast.getType() : From->getType();
    const CXXRecordDecl *Class =
        (Derived->isPointerType() ? Derived->getPointeeType() : Derived)
            ->getAsCXXRecordDecl();
    int64_t Bytes = 0;
    for (const CXXBaseSpecifier *Each : Cast.path()) {
      const CXXRecordDecl *Base = Each->getType()->getAsCXXRecordDecl();
      if (Each->isVirtual() || !Class || Class->isInvalidDecl())
        return fresh(Opaque);
      Bytes += Context.getASTRecordLayout(std::exchange(Class, Base))
                   .getBaseClassOffset(Base)
                   .getQuantity();
    }
    return offset(evaluate(From), IsDown ? -Bytes : Bytes);
  }
  case CK_PointerToIntegral: {
    const Lanes Address = evaluate(From);
    escape(Address, /*OwnToo=*/false);
    return Address;
  }
  default:
    return evaluate(From, Wanted);
  }
}

Lanes Machine::arithmetic(BinaryOperatorKind Operator, const Lanes &A,
                          QualType TypeOfA, const Lanes &B, QualType TypeOfB) {
  if (TypeOfB->isPointerType() && !TypeOfA->isPointerType())
    return arithmetic(Operator, B, TypeOfB, A, TypeOfA);
  const Numeric Type(TypeOfA, Context);
  if (!TypeOfA->isPointerType())
    return map(A, B, [&](const Scalar &Left, const Scalar &Right) {
      // A count that an index is divided by may be more than 1.
      const bool Divides = (Operator == BO_Div || Operator == BO_Rem) &&
                           !Type.IsReal && Left.has(OnThread | OnBlock) &&
                           Left.identity() == 1 && !Right.isKnown() &&
                           (Right.Taints & ~MayBeRound) == FromHost &&
                           Input.exceedsOne(Right);
      return Divides
                 ? Scalar::of(Operator == BO_Rem ? 1 : 0, Left.Taints | Assumed)
                 : apply(Operator, Left, Right, Type);
    });
  const int64_t Bytes = sizeOf(TypeOfA->getPointeeType(), Context);
  const Scalar Size =
      Bytes > 0 ? Scalar::of(Bytes) : Scalar::unknown(1, Opaque);
  const bool IsDistance = TypeOfB->isPointerType();
  return map(A, B, [&](const Scalar &Left, const Scalar &Right) {
    return IsDistance
               ? apply(BO_Div, apply(BO_Sub, Left, Right, Type), Size, Type)
               : apply(Operator, Left, apply(BO_Mul, Right, Size, Type), Type);
  });
}

Lanes Machine::evaluateUnary(const UnaryOperator &Unary, Wish Wanted) {
  const Expr *Operand = Unary.getSubExpr();
  const QualType Type = Operand->getType();
  if (Unary.getOpcode() == UO_LNot)
    return arithmetic(BO_Xor, test(Operand, opposite(Wanted)), Context.IntTy,
                      {Scalar::of(1)}, Context.IntTy);
  Lanes Value = evaluate(Operand);
  if (Unary.getOpcode() == UO_Minus || Unary.getOpcode() == UO_Not)
    return arithmetic(BO_Sub,
                      {Scalar::of(Unary.getOpcode() == UO_Not ? -1 : 0)}, Type,
                      Value, Type);
  if (!Unary.isIncrementDecrementOp())
    return Value;
  Lanes Old = load(Value, Type, *Operand->IgnoreParens());
  store(Value, Type,
        arithmetic(Unary.isIncrementOp() ? BO_Add : BO_Sub, Old, Type,
                   {Type->isFloatingType() ? Scalar::ofReal(1) : Scalar::of(1)},
                   Context.IntTy),
        Unary);
  return Unary.isPrefix() ? Value : Old;
}

Lanes Machine::evaluateBinary(const BinaryOperator &Binary, Wish Wanted) {
  const Expr *Left = Binary.getLHS(), *Right = Binary.getRHS();
  const BinaryOperatorKind Operator = Binary.getOpcode();
  if (Binary.isLogicalOp())
    return evaluateChoice(Left, Operator == BO_LAnd ? Right : nullptr,
                          Operator == BO_LAnd ? nullptr : Right, Wanted);
  if (Binary.isAssignmentOp()) {
    Lanes Value = evaluate(Right);
    Lanes Address = evaluate(Left);
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&Binary)) {
      const QualType Wide = Compound->getComputationLHSType();
      const auto Convert = [&](const Lanes &All, Numeric From, Numeric To) {
        return map(All, {Scalar()}, [&](const Scalar &Each, const Scalar &) {
          return convert(Each, From, To);
        });
      };
      const Lanes Old =
          Convert(load(Address, Left->getType(), *Left->IgnoreParens()),
                  {Left->getType(), Context}, {Wide, Context});
      Value = Convert(
          arithmetic(BinaryOperator::getOpForCompoundAssignment(Operator), Old,
                     Wide, Value, Right->getType()),
          {Wide, Context}, {Left->getType(), Context});
    }
    store(Address, Left->getType(), std::move(Value), Binary);
    return Address;
  }
  const Lanes A = evaluate(Left);
  Lanes B = evaluate(Right);
  if (Operator == BO_Comma)
    return B;
  if (Binary.isPtrMemOp() || Operator == BO_Cmp)
    return fresh(Opaque);
  return Binary.isComparisonOp()
             ? compare(Binary, Operator, A, B, {Left->getType(), Context},
                       Wanted)
             : arithmetic(Operator, A, Left->getType(), B, Right->getType());
}

/// A side that is null has the value of the test, as in `&&` and `||`.
Lanes Machine::evaluateChoice(const Expr *Test, const Expr *Then,
                              const Expr *Else, Wish Wanted) {
  const bool IsLogical = !Then || !Else;
  const auto *Failure =
      IsLogical ? nullptr : dyn_cast<CallExpr>(Else->IgnoreParenImpCasts());
  const bool Asserts = Failure && Failure->getDirectCallee() &&
                       Failure->getDirectCallee()->isNoReturn();
  const Lanes Outcome = test(Test, IsLogical                 ? Wanted
                                   : Asserts                 ? Wish::True
                                   : prefersElse(Then, Else) ? Wish::False
                                                             : Wish::Any);
  const Conditions Outer = Path;
  const Expr *OuterParting = Parting;
  const Threads Before = Active;
  Threads Passed = enter(Outcome, Test);
  Threads Rest = Before;
  Rest.reset(Passed);
  Lanes Value;
  for (const auto &[Side, Taking] :
       {std::pair(Then, &Passed), std::pair(Else, &Rest)}) {
    Active = *Taking;
    if (Active.any())
      merge(Value, !Side       ? Outcome
                   : IsLogical ? test(Side, Wanted)
                               : evaluate(Side));
    *Taking = Active;
  }
  Active |= Passed;
  Path = Outer;
  Parting = OuterParting;
  if (Value.empty() || Asserts)
    return {Scalar()};
  return map(Value, Outcome, [&](Scalar Each, const Scalar &Decided) {
    Each.Taints |=
        IsLogical
            ? Decided.Taints & ~Garbage
            : (Decided.Taints &
               (Opaque | Ordered | Assumed | OnThread | OnBlock)) |
                  (Decided.has(Loaded | Steered)
                       ? Steered | (Decided.Taints & (Quotient | Remainder))
                       : 0);
    return Each;
  });
}

} // namespace clang::cutidy::threads
