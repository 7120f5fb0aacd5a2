// Gives a kernel its arguments, and runs the user's functions.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"
#include "clang/AST/RecordLayout.h"

namespace clang::cutidy::threads {

static constexpr size_t MostDepth = 24;

void Machine::giveArguments() {
  const auto Argument = [&](const void *Key, uint64_t Name) {
    const Lanes Address = newObject(Key);
    // What a reference leads to has no name of its own.
    Frames.back().Objects.erase(nullptr);
    Objects.back().Rest = {Scalar::unknown(mix(16, Name), FromHost)};
    Objects.back().IsArgument = true;
    return Address;
  };
  if (Ran.IsFunctor)
    Frames.back().This = Argument(Ran.Entry, 0);
  const auto IsIndex = [&](const ParmVarDecl *Each) {
    const QualType Type = Each->getType();
    return Ran.Counts && Type.getNonReferenceType()->isIntegerType() &&
           (!Type->isLValueReferenceType() ||
            Type->getPointeeType().isConstQualified());
  };
  const bool IsFlat = llvm::count_if(Ran.Entry->parameters(), IsIndex) == 1;
  unsigned Indices = 0;
  for (const ParmVarDecl *Parameter : Ran.Entry->parameters()) {
    const bool IsReference = Parameter->getType()->isReferenceType();
    const Lanes Address = Argument(IsReference ? nullptr : Parameter,
                                   Parameter->getFunctionScopeIndex() + 1);
    Object &Made = Objects.back();
    for (const Given &Each : Ran.Arguments)
      if (Each.Parameter == Parameter)
        Made.Cells[Each.Offset] = {{Each.Value}, tagOf(Each.Type)};
    if (IsIndex(Parameter)) {
      // Several indices span a box, four to a side.
      const unsigned Shift = 2 * Indices++;
      Made.Cells[0] = {forEachThread([&](unsigned Thread) {
                         return Scalar::of(IsFlat ? Thread
                                                  : (Thread >> Shift) % 4,
                                           OnThread | OnBlock);
                       }),
                       tagOf(Parameter->getType().getNonReferenceType())};
    } else if (Ran.IsFunctor) {
      Made.IsArgument = false;
      Made.Rest = fresh(Ran.Counts ? Opaque : Loaded);
      for (Scalar &Each : Made.Rest)
        Each.Shape = nameAt(Parameter->getLocation());
    }
    if (IsReference)
      Objects[newObject(Parameter).front().Object].Cells[0] = {
          Address, tagOf(Context.VoidPtrTy)};
  }
  // So that no two elements have the same indices.
  if (!IsFlat && Indices == 2)
    Active.reset(std::min(16U, Count), Count);
  for (Object &Each : Objects)
    Each.Owners = Active.count();
}

Lanes Machine::invoke(const FunctionDecl &Function, const Expr &Site,
                      Lanes This, ArrayRef<const Expr *> Arguments) {
  Frame Callee{&Function, &spotOf(Site), std::move(This), {}, Threads(Count)};
  for (const auto [Parameter, Passed] :
       llvm::zip(Function.parameters(), Arguments)) {
    const auto Index = static_cast<uint32_t>(Objects.size());
    Objects.push_back({.Rest = {Scalar::unknown(mix(10, ++Unknowns), Opaque)},
                       .Owners = Active.count(),
                       .MadeUnder = Path.Innermost});
    Callee.Objects[Parameter] = Index;
    initialise({{.Object = Index}}, Parameter->getType(), Passed);
  }
  if (Function.getReturnType()->isRecordType())
    Callee.Result = newObject(&Site);
  const Conditions Outer = Path;
  const Expr *OuterParting = Parting;
  Frames.push_back(std::move(Callee));
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Each : Constructor->inits()) {
      const Lanes &Self = Frames.back().This;
      const CXXRecordDecl *Base =
          Each->isBaseInitializer() ? Each->getBaseClass()->getAsCXXRecordDecl()
                                    : nullptr;
      if (Each->isBaseInitializer() && (!Base || Each->isBaseVirtual()))
        stop();
      else if (Each->isMemberInitializer() && !Each->getMember()->isBitField())
        initialise(
            offset(Self, static_cast<int64_t>(
                             Context.getFieldOffset(Each->getMember()) / 8)),
            Each->getMember()->getType(), Each->getInit());
      else if (!Each->isAnyMemberInitializer())
        initialise(
            offset(Self,
                   Base ? Context.getASTRecordLayout(Constructor->getParent())
                              .getBaseClassOffset(Base)
                              .getQuantity()
                        : 0),
            Each->getInit()->getType(), Each->getInit());
    }
  execute(Function.getBody());
  Frame Done = std::move(Frames.back());
  Frames.pop_back();
  for (const auto &[Key, Index] : Done.Objects)
    Objects[Index].Cells.clear();
  if (!IsStopped)
    Active |= Done.Returned;
  Parting = OuterParting;
  if (Done.Result.empty())
    Done.Result = {Scalar::unknown(1, Opaque)};
  // Which return was taken tells of the tests on the way.
  if (Path.Innermost != Outer.Innermost &&
      Function.getReturnType()->isScalarType())
    Done.Result = forEachThread([&](unsigned Thread) {
      Scalar Each = laneOf(Done.Result, Thread);
      Each.Taints |= Path[Thread] & ~(Outer[Thread] & Stretched);
      return Each;
    });
  Path = Outer;
  return std::move(Done.Result);
}

const FunctionDecl *runnable(const FunctionDecl *Callee) {
  const FunctionDecl *Defined =
      Callee && !isOpaque(*Callee) ? definitionOf(Callee) : nullptr;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Defined);
  return Defined && Defined->getBody() && !Defined->isDependentContext() &&
                 !Defined->isInvalidDecl() && !Defined->isVariadic() &&
                 !(Method && (Method->isVirtual() ||
                              Method->getParent()->isInvalidDecl()))
             ? Defined
             : nullptr;
}

void Machine::construct(const Lanes &Address, const CXXConstructExpr &Built) {
  const CXXConstructorDecl *Constructor = Built.getConstructor();
  const SmallVector<const Expr *, 4> Written = argumentsOf(Built);
  if (Built.requiresZeroInitialization())
    forEachPart(Built.getType(), 0, [&](int64_t Offset, QualType Part) {
      store(offset(Address, Offset), Part, {Scalar()}, Built);
    });
  if (Constructor->isCopyOrMoveConstructor() &&
      (Constructor->isTrivial() || !runnable(Constructor)))
    return copy(Address, evaluate(Written.front()), Built.getType(), Built);
  if (Constructor->isTrivial() || Built.getType()->isArrayType())
    return;
  if (const FunctionDecl *Body =
          Frames.size() < MostDepth ? runnable(Constructor) : nullptr) {
    invoke(*Body, Built, Address, Written);
    return;
  }
  SmallVector<Lanes> Arguments;
  for (const Expr *Each : Written)
    Arguments.push_back(evaluate(Each));
  Object &Made = Objects[first(Address).Object];
  if (!entryOf(Constructor->getParent()).BlockSizes.empty()) {
    // A collective keeps the address of its storage, unless it has no need of
    // any.
    if (Made.Is == Object::Kind::Private && Written.size() == 1)
      Made.Cells[0] = {sizeOf(Written.front()->getType(), Context) > 4
                           ? Arguments.front()
                           : Lanes{Scalar()},
                       0};
    for (const Lanes &Each : Arguments)
      escape(Each, /*OwnToo=*/false);
  } else if (const Lanes Value =
                 callUnknown(Built, Constructor, Written, Arguments);
             Made.Is == Object::Kind::Private && Made.Cells.empty()) {
    Made.Rest = Lanes(Objects[first(Value).Object].Rest);
  }
}

Lanes Machine::evaluateCall(const CallExpr &Call) {
  if (isa<CUDAKernelCallExpr>(Call))
    return {Scalar()};
  CallShape Shape = CallShape::of(Call, Context);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Shape.Callee);
  if (Method && Shape.Object && *Shape.Object &&
      (Method->isCopyAssignmentOperator() ||
       Method->isMoveAssignmentOperator()) &&
      (Method->isTrivial() || !runnable(Method)) &&
      !entryOf(Method->getParent()).has(Trait::Proxy)) {
    const Lanes From = evaluate(Shape.Arguments.front());
    Lanes To = evaluate(*Shape.Object);
    copy(To, From, Context.getCanonicalTagType(Method->getParent()), Call);
    return To;
  }
  if (const FunctionDecl *Body =
          Frames.size() < MostDepth ? runnable(Shape.Callee) : nullptr)
    return invoke(*Body, Call,
                  !Shape.Object   ? Lanes()
                  : *Shape.Object ? evaluate(*Shape.Object)
                                  : thisPointer(),
                  Shape.Arguments);
  return callLibrary(Call, Shape);
}

} // namespace clang::cutidy::threads
