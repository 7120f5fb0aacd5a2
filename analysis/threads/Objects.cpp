// Variables and temporaries, their parts, and how they get their first values.
#include "analysis/ast/Names.h"
#include "analysis/ast/Spaces.h"
#include "analysis/threads/Machine.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::threads {

static const Scalar Unseen{.Object = 1};

int64_t Machine::tagOf(QualType Type) const {
  return 2 * sizeOf(Type, Context) + (Type->isFloatingType() ? 1 : 0);
}

const Spot &Machine::spotOf(const Expr &Site) {
  const Spot *&Known = Spots[{&Site, Frames.back().Call}];
  if (!Known)
    Known = &Result.Spots.emplace_back(Spot{&Site, Frames.back().Call});
  return *Known;
}

Touch Machine::witness(unsigned Thread, const Spot &At) const {
  return {.PathTaints = static_cast<uint16_t>(Path[Thread] | Lasting[Thread]),
          .Thread = static_cast<uint16_t>(Thread),
          .Block = Block,
          .Interval = Interval,
          .WarpInterval = WarpIntervals[Thread / WarpLanes],
          .GridInterval = GridInterval,
          .Time = Time,
          .At = &At};
}

Lanes Machine::newObject(const void *Key) {
  const auto [Entry, IsNew] =
      Frames.back().Objects.try_emplace(Key, Objects.size());
  if (IsNew)
    Objects.emplace_back();
  Objects[Entry->second] = {
      .Rest = {Scalar::unknown(mix(10, ++Unknowns), Opaque)},
      .Owners = Active.count(),
      .MadeUnder = Path.Innermost};
  return {{.Object = Entry->second}};
}

Lanes Machine::offset(const Lanes &Address, int64_t Bytes) {
  return Bytes == 0 ? Address
                    : map(Address, {Scalar::of(Bytes)},
                          [](Scalar Each, const Scalar &More) {
                            Each.Known += More.Known;
                            return Each;
                          });
}

Lanes Machine::memberOf(const Lanes &Whole, const FieldDecl &Field) {
  if (Field.isBitField() || Field.getParent()->isInvalidDecl())
    return {Unseen};
  Lanes Address =
      offset(Whole, static_cast<int64_t>(Context.getFieldOffset(&Field) / 8));
  if (!Field.getType()->isReferenceType())
    return Address;
  // A reference that the host gives is another check's.
  return Objects[first(Whole).Object].IsArgument ? Lanes{Unseen}
                                                 : loadOwn(Address);
}

Lanes Machine::thisPointer() {
  const Frame &Current = Frames.back();
  if (Current.This.empty())
    return {Unseen};
  if (!isLambdaCallOperator(Current.Function))
    return Current.This;
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captured;
  FieldDecl *Self = nullptr;
  cast<CXXMethodDecl>(Current.Function)
      ->getParent()
      ->getCaptureFields(Captured, Self);
  if (!Self || (Self->getType()->isPointerType() &&
                Objects[first(Current.This).Object].IsArgument))
    return {Unseen};
  const Lanes Address = memberOf(Current.This, *Self);
  return Self->getType()->isPointerType() ? loadOwn(Address) : Address;
}

Lanes Machine::loadOwn(const Lanes &Address) {
  const Object &Held = Objects[first(Address).Object];
  const auto Found = Held.Cells.find(first(Address).Known);
  return Address.size() == 1 && Held.Is == Object::Kind::Private &&
                 first(Address).isKnown() && Found != Held.Cells.end()
             ? Found->second.Value
             : Lanes{Unseen};
}

Lanes Machine::addressOf(const VarDecl &Variable) {
  const Frame &Current = Frames.back();
  if (const uint32_t Own = Current.Objects.lookup(&Variable))
    return {{.Object = Own}};
  if (Variable.hasLocalStorage()) {
    llvm::DenseMap<const ValueDecl *, FieldDecl *> Captured;
    FieldDecl *Self = nullptr;
    if (isLambdaCallOperator(Current.Function) && !Current.This.empty())
      cast<CXXMethodDecl>(Current.Function)
          ->getParent()
          ->getCaptureFields(Captured, Self);
    const FieldDecl *Field = Captured.lookup(&Variable);
    if (!Field)
      return {Unseen};
    // The name of a reference is followed once more.
    Lanes Address = memberOf(Current.This, *Field);
    if (!Variable.getType()->isReferenceType())
      return Address;
    const Lanes Holder = newObject(Field);
    Objects[Holder.front().Object].Cells[0] = {Address,
                                               tagOf(Context.VoidPtrTy)};
    return Holder;
  }

  const bool IsShared = memorySpace(Variable) == MemorySpace::Shared;
  // All arrays of dynamic shared memory begin at one address.
  const VarDecl *Key = IsShared && Variable.getType()->isIncompleteArrayType()
                           ? nullptr
                           : Variable.getCanonicalDecl();
  if (const uint32_t Known = Statics.lookup(Key))
    return {{.Object = Known}};
  const Entry &BuiltIn = entryOf(&Variable);
  Object Made{
      .Rest = {Scalar::unknown(mix(nameAt(Variable.getLocation()), Block))},
      .Variable = &Variable};
  const auto SetAxes = [&](auto Make) {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Made.Cells[4 * int64_t{Axis}] = {
          Ran.IsFunctor ? Lanes{Scalar::unknown(1, Opaque)} : Make(Axis),
          tagOf(Context.IntTy)};
  };
  if (IsShared) {
    const CXXRecordDecl *Class =
        Variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    Made.Is = Object::Kind::Shared;
    Made.Size = sizeOf(Variable.getType(), Context);
    // What becomes of an initialiser is another check's.
    Made.MayBeWritten =
        Class ? Class->hasDefinition() && !Class->hasTrivialDefaultConstructor()
              : Variable.hasInit();
    Made.MayBeWritten |=
        Variable.hasInit() && !isa<CXXConstructExpr>(Variable.getInit());
  } else if (BuiltIn.has(Trait::ThreadIndex)) {
    SetAxes([&](unsigned Axis) {
      Lanes All;
      for (unsigned Thread = 0; Thread < (Ran.Block[Axis] > 1 ? Count : 1);
           ++Thread)
        All.push_back(Scalar::of(Ran.position(Thread)[Axis], OnThread));
      return All;
    });
  } else if (BuiltIn.has(Trait::BlockIndex)) {
    SetAxes([&](unsigned Axis) {
      // Only an index from the rounded axis can be past that axis's count.
      const bool Counts = !Ran.Rounded || Ran.Rounded->Axis == Axis;
      return Lanes{
          Scalar::of(Result.Blocks[Block][Axis], Counts ? OnBlock : 0)};
    });
  } else if (BuiltIn.has(Trait::BlockSize) || BuiltIn.has(Trait::GridSize)) {
    SetAxes([&](unsigned Axis) {
      return Lanes{Scalar::of(
          (BuiltIn.has(Trait::BlockSize) ? Ran.Block : Ran.Grid)[Axis])};
    });
  } else if (BuiltIn.has(Trait::WarpSize)) {
    Made.Cells[0] = {{Scalar::of(WarpLanes)}, tagOf(Context.IntTy)};
  } else {
    const bool IsOnDevice =
        memorySpace(Variable) != MemorySpace::None ||
        (Variable.isStaticLocal() && !Variable.getType().isConstQualified());
    return {IsOnDevice && isUserCode(Variable) && !Variable.isConstexpr()
                ? Scalar::unknown(nameAt(Key->getLocation()))
                : Unseen};
  }
  Objects.push_back(std::move(Made));
  return {{.Object = Statics[Key] = Objects.size() - 1}};
}

bool Machine::forEachPart(QualType Type, int64_t Offset,
                          llvm::function_ref<void(int64_t, QualType)> Visit) {
  constexpr int64_t MostBytes = 256;
  if (Type->isScalarType() || Type->isReferenceType()) {
    Visit(Offset, Type->isReferenceType() ? Context.VoidPtrTy : Type);
    return true;
  }
  const int64_t Size = sizeOf(Type, Context);
  if (Size == 0 || Size > MostBytes)
    return false;
  bool IsWhole = true;
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type)) {
    const int64_t Step = sizeOf(Array->getElementType(), Context);
    for (int64_t Each = 0; Each < Size; Each += Step)
      IsWhole &= forEachPart(Array->getElementType(), Offset + Each, Visit);
    return IsWhole;
  }
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || Class->isInvalidDecl() || Class->getNumVBases() > 0)
    return false;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Class);
  for (const CXXBaseSpecifier &Base : Class->bases())
    IsWhole &= forEachPart(
        Base.getType(),
        Offset + Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
                     .getQuantity(),
        Visit);
  for (const FieldDecl *Field : Class->fields())
    IsWhole &=
        !Field->isBitField() &&
        forEachPart(Field->getType(),
                    Offset +
                        static_cast<int64_t>(
                            Layout.getFieldOffset(Field->getFieldIndex()) / 8),
                    Visit);
  return IsWhole;
}

void Machine::copy(const Lanes &To, const Lanes &From, QualType Type,
                   const Expr &Site) {
  if (!forEachPart(Type, 0, [&](int64_t Offset, QualType Part) {
        store(offset(To, Offset), Part, load(offset(From, Offset), Part, Site),
              Site);
      }))
    escape(To);
}

void Machine::initialise(const Lanes &Address, QualType Type,
                         const Expr *Value) {
  if (!Value || IsStopped)
    return;
  const llvm::SaveAndRestore Marked(Objects[first(Address).Object].IsNew, true);
  if (!Type->isRecordType() && !Type->isArrayType())
    return store(Address, Type->isReferenceType() ? Context.VoidPtrTy : Type,
                 evaluate(Value), *Value);
  Value = Value->IgnoreParens();
  const auto *Cast = dyn_cast<CastExpr>(Value);
  const auto *List = dyn_cast<InitListExpr>(Value);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Value->containsErrors() || (Class && Class->isInvalidDecl())) {
    stop();
  } else if (isa<FullExpr, CXXBindTemporaryExpr>(Value) ||
             (List && List->isTransparent()) ||
             (Cast && Cast->isPRValue() && Cast->getSubExpr()->isPRValue() &&
              Context.hasSameUnqualifiedType(Cast->getSubExpr()->getType(),
                                             Type))) {
    initialise(Address, Type, cast<Expr>(*Value->child_begin()));
  } else if (const auto *Built = dyn_cast<CXXConstructExpr>(Value)) {
    construct(Address, *Built);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Value)) {
    for (const auto [Field, Captured] :
         llvm::zip(Class->fields(), Lambda->capture_inits()))
      initialise(offset(Address, static_cast<int64_t>(
                                     Context.getFieldOffset(Field) / 8)),
                 Field->getType(), Captured);
  } else if (List || isa<ImplicitValueInitExpr>(Value)) {
    const ArrayRef<Expr *> Parts = List ? List->inits() : ArrayRef<Expr *>();
    forEachPart(Type, 0, [&](int64_t Offset, QualType Part) {
      store(offset(Address, Offset), Part, {Scalar()}, *Value);
    });
    if (const ArrayType *Array = Context.getAsArrayType(Type))
      for (const auto [Position, Each] : llvm::enumerate(Parts))
        initialise(
            offset(Address, static_cast<int64_t>(Position) *
                                sizeOf(Array->getElementType(), Context)),
            Array->getElementType(), Each);
    else if (Class->getNumBases() > 0 || Class->isUnion() ||
             llvm::any_of(Class->fields(), std::mem_fn(&FieldDecl::isBitField)))
      escape(Address);
    else
      for (const auto [Field, Each] : llvm::zip(Class->fields(), Parts))
        initialise(offset(Address, static_cast<int64_t>(
                                       Context.getFieldOffset(Field) / 8)),
                   Field->getType(), Each);
  } else if (!isa<ArrayInitLoopExpr, StringLiteral>(Value)) {
    copy(Address, evaluate(Value), Type, *Value);
  }
}

} // namespace clang::cutidy::threads
