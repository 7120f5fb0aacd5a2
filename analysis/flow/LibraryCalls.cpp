// Calls of the functions that the libraries' descriptions stand in for.
#include "analysis/ast/Names.h"
#include "analysis/flow/Frame.h"
#include "analysis/library/Contents.h"
#include "analysis/library/Systems.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::flow {

const Value *Frame::addressOfArgument(const Invocation &Call,
                                      const ArgumentPath &Path) {
  const Operand *Given = argumentAt<Operand>(Call.Arguments, Path.Position);
  if (!Given || Given->Type.isNull())
    return Terms.unknown();
  // A reference to a pointer is an output, as a pointer to one is.
  const bool IsFollowed = !Given->IsObject && Given->Type->isPointerType();
  const Value *Address = IsFollowed ? rvalue(*Given) : addressOf(*Given);
  QualType Type = IsFollowed ? Given->Type->getPointeeType() : Given->Type;
  for (const StringRef Name : Path.Members) {
    const auto Found = lookUpMember(classOf(Type), &Context.Idents.get(Name));
    if (Found.empty() || !isa<FieldDecl, IndirectFieldDecl>(Found.front()))
      return Terms.unknown();
    const auto *InUnion = dyn_cast<IndirectFieldDecl>(Found.front());
    for (const NamedDecl *Each :
         InUnion ? ArrayRef<const NamedDecl *>(InUnion->chain())
                 : ArrayRef(Found).take_front()) {
      Type = cast<FieldDecl>(Each)->getType();
      Address = Terms.addressOfPart(Address,
                                    Step::member(*cast<FieldDecl>(Each), Type));
    }
  }
  return Address;
}

void Frame::share(const Operand &Pointer) {
  const Value *Address = rvalue(Pointer);
  setProperty(Address, Property::Sharing, Terms.mark(Mark::Set, nullptr));
  Whole.noteShared(Address, Pointer.Source);
}

void Frame::copyBytes(const Invocation &Call, const Operand &To,
                      const Operand &From) {
  const auto Written = [](const Operand &Each) {
    return Each.Source ? Each.Source->IgnoreParenCasts()->getType()
                       : QualType();
  };
  const bool IsSymbol =
      entryOf(Call.Callee).has(Trait::TakesSymbol) && To.IsObject;
  const Value *Target =
      IsSymbol && !To.Type->isArrayType() ? To.Is : rvalue(To);
  const Value *Source = rvalue(From);
  const Value *Bytes =
      Call.Arguments.size() > 2 ? rvalue(Call.Arguments[2]) : nullptr;
  const QualType Element =
      Written(From).isNull()
          ? QualType()
          : QualType(Written(From)->getPointeeOrArrayElementType(), 0);
  const int64_t Size = sizeOf(Element, Context);
  const bool IsSized = Size > 0;
  // A symbol's offset would put the bytes somewhere else.
  const bool IsAtStart = !IsSymbol || Call.Arguments.size() < 4 ||
                         rvalue(Call.Arguments[3])->isZero();
  const bool HasAddresses =
      IsSized && !Element->isArithmeticType() && IsAtStart;
  const bool IsOne = Bytes && Bytes->isConstant() && Bytes->Number == Size;

  const Value *First = load(Source, Call.Site);
  if (!IsOne) {
    touch(Terms.offset(Source, nullptr),
          {.Is = Access::Kind::Read, .Site = Call.Site});
    touch(Terms.offset(Target, nullptr),
          {.Is = Access::Kind::Write, .Site = Call.Site});
  } else {
    touch(Target, {.Is = Access::Kind::Write, .Site = Call.Site});
  }
  const Place *Where =
      Target->Is == Value::Kind::Choice ? nullptr : Terms.targetOf(Target);
  const bool FillsIt =
      Where && (Where->Type.isNull() || Where->Type->isVoidType() ||
                (IsSized &&
                 (Context.hasSameUnqualifiedType(Where->Type, Element) ||
                  (Where->Type->isPointerType() && Element->isPointerType()) ||
                  (classOf(Where->Type) && classOf(Element) &&
                   classOf(Element)->isPolymorphic()))));
  clobber(Target, Call.Site, IsOne && FillsIt ? Extent::Object : Extent::Array);
  // Of an array, the first element stands for all.
  if (HasAddresses && FillsIt &&
      (IsOne || !Bytes || !Bytes->isConstant() || Bytes->Number > Size)) {
    poke(Target, First);
    if (!IsOne && Where->isElement() && Source->Is == Value::Kind::Pointer &&
        Source->Where->isElement() && Where->Last == Source->Where->Last)
      poke(Terms.pointer(Where->Parent, nullptr),
           peek(*Source->Where->Parent, Now));
  }
}

/// The index of get<I>.
static std::optional<int64_t> indexOf(const FunctionDecl *Callee) {
  const TemplateArgumentList *Arguments =
      Callee ? Callee->getTemplateSpecializationArgs() : nullptr;
  if (Arguments && Arguments->size() > 0 &&
      Arguments->get(0).getKind() == TemplateArgument::Integral)
    return Arguments->get(0).getAsIntegral().tryExtValue();
  return std::nullopt;
}

std::optional<Operand> Frame::select(const Invocation &Call, Effect Does,
                                     const Operand &From) {
  const Expr &Site = *Call.Site;
  const QualType Type = Site.getType();
  const Entry &Known = entryOf(From.Type);
  const bool IsContainer = Known.Kind == ClassKind::Container;
  if (Does == Effect::GivesSize)
    return IsContainer
               ? std::optional(Operand{
                     peek(partAddress(From, Step::Kind::Size)), false, Type})
               : std::nullopt;
  // A map's elements are not in a row, and its operator[] adds one.
  if (IsContainer && !Known.has(Trait::Contiguous) &&
      !isUserCode(*classOf(From.Type)) && !Type->isPointerType())
    return std::nullopt;
  const Value *Address = beginOf(From, Site);
  if (Address->Is == Value::Kind::Unknown)
    return std::nullopt;
  // `raw_pointer_cast(v.data())` as a whole is where the pointer is taken.
  if (Address->Site && Whole.index().isInside(*Address->Site, Site))
    Address = Terms.takenAt(Address, &Site);

  const SmallVector<Operand, 4> Given = Call.operands();
  const Value *Index = nullptr;
  if (Does == Effect::GivesBegin ||
      Call.Name.getCXXOverloadedOperator() == OO_Star)
    Index = Terms.constant(0);
  else if (Does == Effect::GivesEnd)
    Index = IsContainer ? peek(partAddress(From, Step::Kind::Size)) : nullptr;
  else if (Given.size() == 2)
    Index = rvalue(Given[1]);
  else if (const auto Constant = indexOf(Call.Callee))
    Index = Terms.constant(*Constant);
  Address = Terms.offset(Address, Index);

  const bool IsProxy = entryOf(Type).has(Trait::Proxy);
  if (IsProxy)
    touch(Address, {.Is = Access::Kind::Read, .Site = &Site});
  if (Site.isTypeDependent())
    return Operand{Address, Does == Effect::GivesElement, Type};
  if (Site.isGLValue())
    return Does == Effect::GivesBegin && isPointerLike(Type)
               ? Operand{Address, false, Type}
               : Operand{Address, true, Type};
  if (IsProxy || (Does != Effect::GivesElement && isPointerLike(Type)))
    return Operand{Address, false, Type};
  if (Does != Effect::GivesElement)
    return std::nullopt;
  touch(Address, {.Is = Access::Kind::Read, .Site = &Site});
  return Operand{opaque(&Site, Type), false, Type};
}

/// Whether a library's operation on an object of this type stays inside it. On
/// a proxy, such as an atomic_ref, it goes to the memory behind it.
static bool staysInside(QualType Type) {
  return !Type.isNull() && !entryOf(Type).has(Trait::Proxy) &&
         (isSelfContained(Type) || isPointerLike(Type) ||
          holdsItsElements(Type) || (classOf(Type) && systemOfIterator(Type)));
}

std::optional<Operand> Frame::change(const Invocation &Call, Effect Does,
                                     ArrayRef<Operand> Targets) {
  const bool IsCall = Call.Name.getCXXOverloadedOperator() == OO_Call;
  SmallVector<const Value *, 2> Addresses;
  for (const Operand &Each : Targets) {
    // A pointer given to a function with a plain name is followed, not changed.
    const bool IsOfMethod = Call.Object && Call.Object->Source == Each.Source;
    const bool IsFollowed =
        !Each.Type.isNull() &&
        (Each.Type->isPointerType() || Each.Type->isArrayType()) &&
        !IsOfMethod && Call.Name.isIdentifier() &&
        (!Each.IsObject || Call.Site->isTypeDependent() ||
         Each.Type->isArrayType());
    if (!IsFollowed && !(Each.IsObject && staysInside(Each.Type)))
      return std::nullopt;
    Addresses.push_back(IsFollowed ? rvalue(Each) : Each.Is);
    if (IsFollowed && Does == Effect::Overwrites &&
        Addresses.back()->Is == Value::Kind::Pointer &&
        Addresses.back()->Where->isElement())
      Addresses.back() = Terms.offset(Addresses.back(), nullptr);
  }
  for (const Operand &Each : Call.operands())
    if (llvm::none_of(Targets, [&](const Operand &Target) {
          return Target.Source == Each.Source;
        }))
      passToUnknown(Each, Each.Type, Call);

  const QualType Type = Call.Site->getType();
  const bool ReturnsIt = Call.Name.getCXXOverloadedOperator() != OO_None &&
                         !IsCall && Call.Site->isGLValue() &&
                         !Call.Site->isTypeDependent();
  for (const Value *Address : Addresses) {
    if (Does == Effect::Reads || Does == Effect::Modifies)
      load(Address, Call.Site,
           Does == Effect::Reads || (!ReturnsIt && isConsumed(*Call.Site)));
    if (Does == Effect::Reads)
      continue;
    touch(Address, {.Is = Access::Kind::Write,
                    .Site = Call.Site,
                    .IsByProduct = Does == Effect::Outputs,
                    .IsByCalling = IsCall,
                    .IsByThread = dependsOnThread(Call)});
    clobber(Address, Call.Site, Extent::Object);
  }
  return ReturnsIt ? Targets.front() : resultOf(Call, opaque(Call.Site, Type));
}

std::optional<Operand> Frame::applyEffect(const Invocation &Call, Effect Does,
                                          ArrayRef<Operand> Targets) {
  const Operand &First = Targets.front();
  const QualType Type = Call.Site->getType();
  const Operand Status{opaque(Call.Site, Type, OnLibrary), false, Type};
  switch (Does) {
  case Effect::Forwards:
    // std::move is also an algorithm.
    if (Call.Arguments.size() > 2)
      return std::nullopt;
    return Call.Site->isGLValue() || Call.Site->isTypeDependent()
               ? First
               : Operand{takeOwnership(First, false), false, Type};
  case Effect::TakesAddress:
    return Operand{Terms.takenAt(addressOf(First), Call.Site), false, Type};
  case Effect::Wraps:
    return Operand{wrap(classOf(Type), Call.Arguments), false, Type};
  case Effect::GivesElement:
  case Effect::GivesBegin:
  case Effect::GivesEnd:
  case Effect::GivesSize:
    return select(Call, Does, First);
  case Effect::Frees:
    release(rvalue(First), *Call.Site);
    return Status;
  case Effect::Shares:
    share(First);
    return std::nullopt;
  case Effect::None:
    llvm::for_each(Call.operands(), [&](const Operand &Each) { rvalue(Each); });
    return resultOf(Call, Status.Is);
  case Effect::Copies:
    copyBytes(Call, First, Targets.back());
    return Status;
  case Effect::Swaps: {
    const Value *A = addressOf(First), *B = addressOf(Targets.back());
    const Value *OfA = load(A, Call.Site, false),
                *OfB = load(B, Call.Site, false);
    store(A, OfB, Call.Site);
    store(B, OfA, Call.Site);
    return Status;
  }
  case Effect::Reads:
  case Effect::Overwrites:
  case Effect::Outputs:
    return change(Call, Does, Targets);
  case Effect::Resets:
    return change(Call, Effect::Overwrites, Targets);
  case Effect::GivesView:
  case Effect::Stops:
  case Effect::Unknown:
    return std::nullopt;
  default:
    return change(Call, Effect::Modifies, Targets);
  }
}

static Effect effectOfOperator(OverloadedOperatorKind Operator,
                               size_t Operands) {
  if (Operator == OO_Equal)
    return Effect::Overwrites;
  if (CXXOperatorCallExpr::isAssignmentOp(Operator) ||
      Operator == OO_PlusPlus || Operator == OO_MinusMinus)
    return Effect::Modifies;
  if (Operator == OO_Subscript || (Operator == OO_Star && Operands == 1))
    return Effect::GivesElement;
  return Operator == OO_Arrow ? Effect::GivesBegin : Effect::Unknown;
}

/// The operators of a class that stands for an address are those of a pointer.
std::optional<Operand> Frame::operateOnPointer(const Invocation &Call,
                                               ArrayRef<Operand> Given) {
  const OverloadedOperatorKind Operator = Call.Name.getCXXOverloadedOperator();
  const Operand &First = Given.front();
  const QualType Type = Call.Site->getType();
  if (entryOf(First.Type).has(Trait::Proxy)) {
    const Value *Address = rvalue(First);
    if (Operator == OO_Amp && Given.size() == 1)
      return Operand{Address, false, Type};
    for (const Operand &Each : Given.drop_front())
      rvalue(Each);
    if (!Call.Callee || !isa<CXXConversionDecl>(Call.Callee))
      clobber(Address, Call.Site, Extent::Object);
    return resultOf(Call, opaque(Call.Site, Type));
  }
  if (isa_and_nonnull<CXXConversionDecl>(Call.Callee))
    return Operand{Type->isBooleanType() ? fit(rvalue(First), Type)
                                         : rvalue(First),
                   Call.Site->isGLValue(), Type};
  const bool IsStep = Operator == OO_PlusPlus || Operator == OO_MinusMinus;
  if (IsStep)
    return applyBuiltIn(*Call.Site, Operator, First, Given.size() == 2);
  if (Given.size() == 2 &&
      llvm::is_contained({OO_Plus, OO_Minus, OO_PlusEqual, OO_MinusEqual,
                          OO_EqualEqual, OO_ExclaimEqual, OO_Less},
                         Operator))
    return applyBuiltIn(*Call.Site, Operator, Given, false);
  if (Operator == OO_Equal && isPointerLike(Given[1].Type))
    return applyBuiltIn(*Call.Site, Operator, Given, false);
  return std::nullopt;
}

Operand Frame::invokeLibrary(const Invocation &Call, const Entry &Known) {
  const QualType Type = Call.Site->getType();
  const std::optional<AlgorithmCall> Algorithm =
      IsHostCode ? algorithmCalledBy(*Call.Site) : std::nullopt;
  if (Algorithm && Algorithm->IsHostLoop) {
    runOnHost(Call, *Algorithm);
    return resultOf(Call, opaque(Call.Site, Type, OnLibrary));
  }
  if (Algorithm && Algorithm->isParallel())
    traceAlgorithm(Call, *Algorithm);
  else if (!Known.Launches)
    traceLibraryCall(Call, Known);
  // Only the C library follows a pointer on the host as the user's code does.
  const llvm::SaveAndRestore Quiet(
      IsQuiet,
      IsQuiet || !Call.Callee || !isBuiltIn(*Call.Callee) ||
          Known.Order != Ordering::Unknown ||
          (Known.Does != Effect::Copies && Known.Does != Effect::Overwrites));
  if (Algorithm)
    runAlgorithm(Call, *Algorithm);
  else if (Known.Launches)
    launch(Call, *Known.Launches);
  if (Known.Launches || (Algorithm && Algorithm->isParallel() && !Call.Object))
    return resultOf(Call, opaque(Call.Site, Type, OnLibrary));
  if (Known.Allocates)
    return invokeAllocator(Call, Known);

  const SmallVector<Operand, 4> Given = Call.operands();
  const OverloadedOperatorKind Operator = Call.Name.getCXXOverloadedOperator();
  Effect Does = Known.Does != Effect::Unknown
                    ? Known.Does
                    : effectOfOperator(Operator, Given.size());
  if (Does == Effect::Stops)
    Now.Guard = Never;
  if (Given.empty())
    return invokeUnknown(Call);

  const ClassKind Kind = entryOf(Given.front().Type).Kind;
  std::optional<Operand> Result;
  if (Kind == ClassKind::Handle && (Call.Object || Operator != OO_None)) {
    Result = operateOnHandle(Call, Does, Given);
    return Result ? *Result : invokeUnknown(Call);
  }
  if (entryOf(Given.front().Type).has(Trait::IndexedByCall))
    if (const std::optional<Operand> Part = operateOnView(Call, Does, Given))
      return *Part;
  if (Kind == ClassKind::Container && changeContainer(Call, Does, Given))
    return Operator == OO_Equal ? Given.front()
                                : resultOf(Call, Terms.unknown());
  if (Kind == ClassKind::FunctionWrapper && Operator == OO_Equal) {
    store(Given.front().Is, holdCallable(Given[1], Call), Call.Site);
    return Given.front();
  }
  if (Kind == ClassKind::UniqueOwner || Kind == ClassKind::SharedOwner)
    Result = changeOwner(Call, Does, Given);
  if (!Result && Kind != ClassKind::Other &&
      isPointerLike(Given.front().Type) && !Call.Name.isIdentifier())
    Result = operateOnPointer(Call, Given);
  if (!Result && (Kind == ClassKind::Holder || Kind == ClassKind::Adaptor) &&
      systemOfIterator(Given.front().Type))
    Result = operateOnAdaptor(Call, Given);
  if (Result)
    return *Result;

  SmallVector<Operand, 2> Targets;
  for (const int Position : Known.Operands)
    if (const Operand *Each = argumentAt<Operand>(Given, Position))
      Targets.push_back(*Each);
  // Calling an engine, or a distribution with an engine, draws from it. The
  // distribution itself counts as stateless.
  for (const Operand &Each :
       ArrayRef(Given).take_front(Operator == OO_Call ? 2 : 0))
    if (isLibraryEngine(classOf(Each.Type))) {
      Does = Effect::Modifies;
      Targets = {Each};
    }
  if (Targets.size() == Known.Operands.size())
    Result = applyEffect(Call, Does, Targets);
  return Result ? *Result : invokeUnknown(Call);
}

} // namespace clang::cutidy::flow
