#include "fixits/edit/Storage.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Syntax.h"
#include "analysis/library/Libraries.h"
#include "fixits/edit/ArrayUses.h"
#include "clang/AST/TypeLoc.h"

namespace clang::cutidy {

std::optional<Declaration>
Declaration::of(const VarDecl &Variable, const References &Code, Fix &Result) {
  Declaration Found;
  Found.Name = Found.First = &Code.wordAt(Variable.getLocation());
  Found.DeclaratorEnd = Found.Semicolon = ArrayDeclarator::at(*Found.Name).Last;
  const auto EndsStatement = [](const Word &Each) {
    return Each.Text.empty() || Each.InDirective ||
           Each.isAny({";", "{", "}", ":"});
  };
  while (!EndsStatement(Found.First->previous()))
    --Found.First;

  TypeLoc Type = Variable.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  while (const auto Array = Type.getAs<ArrayTypeLoc>())
    Type = Array.getElementLoc().getUnqualifiedLoc();
  Found.Type = Type.getSourceRange();

  const Word *Next = &Found.DeclaratorEnd->next();
  const SourceLocation InitialiserEnd =
      Variable.getInit() ? Code.wordAt(Variable.getEndLoc()).Location
                         : Found.Name->Location;
  while (!Next->Text.empty() &&
         !(Next->isAny({";", ","}) && InitialiserEnd < Next->Location))
    Next =
        Next->isAny({"(", "[", "{"}) ? &Next->closing().next() : &Next->next();
  Found.Semicolon = Next;

  if (Variable.getLocation().isMacroID() || !Next->is(";") ||
      Found.Name->previous().isAny({",", "::"}) ||
      Variable.getType()->isReferenceType() ||
      Variable.getType()->getContainedAutoType() ||
      Variable.getPreviousDecl() || Variable.getMostRecentDecl() != &Variable ||
      Code.wordAt(Found.Type.getBegin()).Location < Found.First->Location) {
    Result.refuse(
        "the variable does not have one plain declaration of its own");
    return std::nullopt;
  }
  return Found;
}

std::string Declaration::initialValue(const VarDecl &Variable,
                                      Fix &Result) const {
  const Word &Start = DeclaratorEnd->next();
  const bool IsArray = Variable.getType()->isArrayType();
  if (!hasInitialiser())
    return IsArray ? "{}" : Result.text(Type) + "()";
  if (Start.is("="))
    return Result.text({Start.next().Location, Semicolon->previous().Location});
  return (IsArray ? "" : Result.text(Type)) +
         Result.text({Start.Location, Semicolon->previous().Location});
}

void Declaration::removeInitialiser(Fix &Result) const {
  if (hasInitialiser())
    Result.replace(DeclaratorEnd->end(), Semicolon->Location, "");
  for (const Word *Each = First; Each != Name; ++Each)
    if (Each->is("const") &&
        (Each->Location < Type.getBegin() || Type.getEnd() < Each->Location) &&
        (!Name->previous().is("*") || Each == &Name->previous()))
      Result.remove(*Each);
}

bool isPlainData(QualType Type) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return !Class ||
         (Class->hasDefinition() && Class->hasTrivialDefaultConstructor() &&
          Class->hasTrivialDestructor());
}

bool callsOnly(const Expr *Initialiser,
               llvm::function_ref<bool(const FunctionDecl &)> Accepts) {
  bool Holds = true;
  forEachEvaluated(Initialiser, [&](const Stmt &Node) {
    const auto *Construction = dyn_cast<CXXConstructExpr>(&Node);
    const CXXConstructorDecl *Constructor =
        Construction ? Construction->getConstructor() : nullptr;
    if (const auto *Call = dyn_cast<CallExpr>(&Node))
      Holds =
          Holds && Call->getDirectCallee() && Accepts(*Call->getDirectCallee());
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&Node))
      Holds = Holds && callsOnly(Default->getExpr(), Accepts);
    else if (Constructor && !Constructor->isDefaulted())
      Holds = Holds && Accepts(*Constructor);
    else if (Constructor)
      for (const CXXCtorInitializer *Each : Constructor->inits())
        Holds = Holds && callsOnly(Each->getInit(), Accepts);
  });
  return Holds;
}

static bool isZero(const Expr *Value, const CXXConstructExpr *Outer,
                   const ASTContext &Context);

/// `a = 0, b = x;` with an x that is zero.
static bool storesOnlyZeros(const Stmt *Node, const CXXConstructExpr &Outer,
                            const ASTContext &Context) {
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(Node);
  if (isa_and_nonnull<CompoundStmt>(Node) || (Binary && Binary->isCommaOp()))
    return llvm::all_of(Node->children(), [&](const Stmt *Each) {
      return storesOnlyZeros(Each, Outer, Context);
    });
  return Binary && Binary->getOpcode() == BO_Assign &&
         isa<MemberExpr>(Binary->getLHS()) &&
         isa<CXXThisExpr>(
             cast<MemberExpr>(Binary->getLHS())->getBase()->IgnoreImpCasts()) &&
         isZero(Binary->getRHS(), &Outer, Context);
}

/// Whether it gives all zeros, as device memory starts with. \p Outer is the
/// call of the constructor that \p Value is in.
static bool isZero(const Expr *Value, const CXXConstructExpr *Outer,
                   const ASTContext &Context) {
  Value = Value->IgnoreParenImpCasts();
  if (const auto *List = dyn_cast<InitListExpr>(Value))
    return llvm::all_of(List->inits(),
                        [&](const Expr *Each) {
                          return isZero(Each, Outer, Context);
                        }) &&
           (!List->hasArrayFiller() ||
            isZero(List->getArrayFiller(), Outer, Context));
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Value))
    return isZero(Default->getExpr(), nullptr, Context);
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Value))
    return isZero(Default->getExpr(), nullptr, Context);
  if (const auto *Parameter =
          dyn_cast_or_null<ParmVarDecl>(variableNamedBy(Value)))
    return Outer && isZero(Outer->getArg(Parameter->getFunctionScopeIndex()),
                           nullptr, Context);
  if (const auto *Built = dyn_cast<CXXConstructExpr>(Value)) {
    const auto *Constructor = cast_or_null<CXXConstructorDecl>(
        Built->getConstructor()->getDefinition());
    return Constructor && Constructor->getBody() &&
           !Constructor->isCopyOrMoveConstructor() &&
           !Constructor->getParent()->isDynamicClass() &&
           storesOnlyZeros(Constructor->getBody(), *Built, Context) &&
           llvm::all_of(Constructor->inits(),
                        [&](const CXXCtorInitializer *Each) {
                          return isZero(Each->getInit(), Built, Context);
                        });
  }
  Expr::EvalResult Folded;
  return isa<ImplicitValueInitExpr, CXXNullPtrLiteralExpr>(Value) ||
         (!Value->isValueDependent() &&
          Value->EvaluateAsRValue(Folded, Context) && !Folded.HasSideEffects &&
          ((Folded.Val.isInt() && Folded.Val.getInt().isZero()) ||
           (Folded.Val.isFloat() && Folded.Val.getFloat().isPosZero())));
}

bool startsAsZeros(const VarDecl &Variable) {
  return isZero(Variable.getInit(), nullptr, Variable.getASTContext());
}

/// cudaMemcpyToSymbol and its kin take the variable itself.
static bool isSymbolArgument(const Expr &Use, const References &Code) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Code.userOf(Use));
  if (!Call)
    return false;
  const CallShape Shape = CallShape::of(*Call, Code.context());
  return entryOf(Shape.Overloads.empty() ? Shape.Callee
                                         : Shape.Overloads.front())
      .has(Trait::TakesSymbol);
}

static void adaptUse(const Expr &Use, const References &Code, Fix &Result) {
  const Stmt *User = Code.userOf(Use);
  const Word &Name = Code.wordAt(nameLocation(Use));
  const bool IsWritten = Name.is(nameOf(*cast<DeclRefExpr>(Use).getDecl()));
  const auto *Subscript = dyn_cast_or_null<ArraySubscriptExpr>(User);
  if (isSymbolArgument(Use, Code) ||
      isa_and_nonnull<UnaryExprOrTypeTraitExpr>(User) ||
      (Subscript && Subscript->getLHS()->IgnoreParenImpCasts() == &Use))
    return;
  if (const auto *Cast = dyn_cast_or_null<Expr>(User);
      isa_and_nonnull<ExplicitCastExpr, UnaryOperator>(Cast) &&
      isSymbolArgument(*Cast, Code))
    return;
  if (IsWritten && Name.next().is(".") &&
      isa_and_nonnull<MemberExpr, CXXDependentScopeMemberExpr>(User))
    Result.replace(SourceRange(Name.next().Location), "->");
  else
    Result.insertAfter(Use.getEndLoc(), ".get()");
}

void useUninitialized(const VarDecl &Variable, const Declaration &Written,
                      const References &Code, Fix &Result) {
  std::string Bounds;
  if (Written.DeclaratorEnd != Written.Name) {
    Bounds = Result.text(
        {Written.Name->next().Location, Written.DeclaratorEnd->Location});
    if (const auto *Array =
            Code.context().getAsConstantArrayType(Variable.getType());
        Array && Written.Name->next().next().is("]"))
      Bounds.insert(1, std::to_string(Array->getZExtSize()));
    Result.replace(Written.Name->end(), Written.DeclaratorEnd->end(), "");
  }
  Result.wrap(Written.Type, "cutidy::uninitialized<", Bounds + ">");
  Result.include("cutidy/uninitialized.h", Variable.getLocation());
  if (Variable.getType().isVolatileQualified() ||
      Code.mayHaveSkippedUses(Variable))
    Result.refuse("the variable is volatile, or is used in code that #if or a "
                  "macro leaves out");
  if (Variable.getType().isDestructedType())
    Result.choose("the destructor of '" + nameOf(Variable) +
                  "' never runs on the device");
  if (!Variable.isLocalVarDecl())
    Result.changesInterfaceOf(Variable);
  for (const Expr *Use : Code.usesOf(Variable))
    adaptUse(*Use, Code, Result);
}

} // namespace clang::cutidy
