// Constructs the objects that the libraries' descriptions stand in for.
#include "analysis/ast/Names.h"
#include "analysis/flow/Frame.h"
#include "analysis/library/Contents.h"
#include "analysis/library/Systems.h"

namespace clang::cutidy::flow {

const Value *Frame::wrap(const CXXRecordDecl *Class,
                         ArrayRef<Operand> Arguments) {
  const SmallVector<QualType> Held =
      Class ? heldTypes(*Class) : SmallVector<QualType>();
  SmallVector<Value::Field> Fields;
  llvm::SmallPtrSet<const Operand *, 4> Taken;
  for (const auto [Position, Type] : llvm::enumerate(Held)) {
    const Operand *Given = llvm::find_if(Arguments, [&](const Operand &Each) {
      return !Each.Type.isNull() && !Taken.contains(&Each) &&
             Context.hasSameUnqualifiedType(
                 Context.getAdjustedParameterType(Each.Type), Type);
    });
    const Step Element =
        Step::element(Terms.constant(static_cast<int64_t>(Position)), Type);
    if (Given != Arguments.end()) {
      Taken.insert(Given);
      Fields.push_back({Element, entryOf(Type).sharesOwnership()
                                     ? takeOwnership(*Given, /*IsMove=*/false)
                                     : rvalue(*Given)});
      if (Type->isFunctionPointerType() && Given->Source)
        Whole.noteValue(*Given->Source, Fields.back().Is);
    } else if (Held.size() == 1 && entryOf(Type).Kind == ClassKind::Holder) {
      return Terms.record(Terms.unknown(),
                          {{Element, wrap(classOf(Type), Arguments)}});
    }
  }
  // A tuple of references keeps the addresses of the rest.
  const bool Refers =
      llvm::any_of(Held, [](QualType Each) { return Each->isReferenceType(); });
  for (const Operand &Each : Arguments)
    if (!Taken.contains(&Each))
      passToUnknown(Each, Refers ? QualType() : Each.Type, {Each.Source});
  return Terms.record(Terms.unknown(), Fields);
}

const Value *Frame::constructLibrary(const Invocation &Call,
                                     const CXXRecordDecl &Class) {
  if (const auto Algorithm =
          IsHostCode ? algorithmCalledBy(*Call.Site) : std::nullopt)
    runAlgorithm(Call, *Algorithm);
  const ClassKind Kind = entryOf(&Class).Kind;
  const auto &Constructor = *cast<CXXConstructorDecl>(Call.Callee);
  const Operand *First = argumentAt<Operand>(Call.Arguments, 0);
  const bool IsMove =
      First && Constructor.getNumParams() > 0 &&
      Constructor.getParamDecl(0)->getType()->isRValueReferenceType();
  switch (Kind) {
  case ClassKind::Container:
    return makeContainer(Call, Class);
  case ClassKind::UniqueOwner:
  case ClassKind::SharedOwner: {
    const Value *Owned =
        First ? takeOwnership(*First, IsMove) : Terms.constant(0);
    // A deleter of its own, or a pointer that another one owns.
    if (Kind == ClassKind::SharedOwner && Call.Arguments.size() > 1) {
      setProperty(Owned, Property::OtherOwners, Terms.mark(Mark::Set, nullptr));
      if (entryOf(First->Type).Kind == Kind)
        return opaque(Call.Site);
    }
    return Owned;
  }
  case ClassKind::Handle:
    if (First && entryOf(First->Type).Kind == Kind)
      return takeOwnership(*First, IsMove);
    break;
  case ClassKind::Pointer:
    if (entryOf(&Class).has(Trait::IndexedByCall))
      return makeView(Call);
    if (!First || First->Type->isNullPtrType())
      return Terms.constant(0);
    // A view that is made from a container's address does not point there.
    if (First->Type->isPointerType() &&
        entryOf(First->Type->getPointeeType()).Kind == ClassKind::Container)
      break;
    if (const Value *Begin = beginOf(*First, *Call.Site);
        Begin->Is != Value::Kind::Unknown)
      return Begin;
    break;
  case ClassKind::FunctionWrapper:
    return First ? holdCallable(*First, Call) : Terms.constant(0);
  case ClassKind::Holder:
  case ClassKind::Adaptor:
    if (!Constructor.isCopyOrMoveConstructor())
      return wrap(&Class, Call.Arguments);
    break;
  default:
    break;
  }
  if (First && Constructor.isCopyOrMoveConstructor() &&
      Class.hasTrivialDestructor())
    return rvalue(*First);
  if (entryOf(&Class).has(Trait::Dimensions) && Call.Arguments.size() == 3) {
    SmallVector<Value::Field> Sizes;
    for (const auto [Field, Given] : llvm::zip(Class.fields(), Call.Arguments))
      Sizes.push_back({Step::member(*Field, Field->getType()), rvalue(Given)});
    return Terms.record(Terms.constant(0), Sizes);
  }
  invokeUnknown(Call);
  return opaque(Call.Site, Call.Object->Type);
}

const Value *Frame::holdCallable(const Operand &Callable,
                                 const Invocation &Call) {
  const Value *Given = rvalue(Callable);
  if (!classOf(Callable.Type) ||
      entryOf(Callable.Type).Kind == ClassKind::FunctionWrapper)
    return Given;
  escapeWhatIsHeld(Given, Call.Site);
  return Terms.mark(Mark::Functor, ignoreCopies(Callable.Source));
}

} // namespace clang::cutidy::flow
