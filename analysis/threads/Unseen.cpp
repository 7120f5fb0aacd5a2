// Code whose body is not run: a library's, another file's, and inline PTX.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"

namespace clang::cutidy::threads {

Lanes Machine::callLibrary(const CallExpr &Call, const CallShape &Shape) {
  const Entry &Known = entryOf(Shape.Callee);
  if (Shape.Callee &&
      (Known.Does == Effect::Stops || Shape.Callee->isNoReturn())) {
    Result.Misfits |= Ran.IsBlockGuessed && Path[Active.find_first()] == 0;
    stop();
    return {Scalar()};
  }
  if (const std::optional<Lanes> Folded =
          Shape.Callee && Shape.Callee->isConstexpr() && Call.isPRValue()
              ? constant(Call)
              : std::nullopt)
    return *Folded;
  SmallVector<const Expr *, 4> Written = Shape.Arguments;
  if (const auto *Access =
          dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParenImpCasts()))
    Written.insert(Written.begin(), Access->getBase());
  else if (Shape.Object && *Shape.Object)
    Written.insert(Written.begin(), *Shape.Object);
  SmallVector<Lanes> Arguments;
  for (const Expr *Each : Written)
    Arguments.push_back(evaluate(Each));
  if (Active.none())
    return {Scalar()};
  if (Known.has(Trait::ReducesGroup))
    return reduceGroup(Call, Written, Arguments);
  if (std::optional<Lanes> Value = cooperate(Call, Written, Arguments))
    return std::move(*Value);
  if (Written.empty())
    return callUnknown(Call, Shape.Callee, Written, Arguments);

  const QualType First = Written.front()->getType();
  if (Known.has(Trait::Atomic) && First->isPointerType())
    return callAtomic(Call, Arguments);
  if (Known.Does == Effect::Forwards && Written.size() == 1 && Call.isGLValue())
    return Arguments.front();
  if (Known.Does == Effect::Reads && First->isPointerType() &&
      Written.size() == 1 && Call.getType()->isScalarType())
    return load(Arguments.front(), Call.getType(), Call);
  if (std::optional<Lanes> Value = calculate(Call, Written, Arguments))
    return std::move(*Value);
  // An element of a view that the host gave is in global memory.
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Call.isLValue() &&
      llvm::is_contained({OO_Call, OO_Subscript}, Operator->getOperator()) &&
      Arguments[0].size() == 1 &&
      Objects[Arguments[0].front().Object].IsArgument &&
      findInHierarchy(
          classOf(Written.front()->IgnoreParenImpCasts()->getType()),
          [](const CXXRecordDecl &Each) {
            return entryOf(&Each).Kind == ClassKind::Pointer;
          }) &&
      llvm::all_of(Shape.Arguments, [](const Expr *Each) {
        return Each->getType()->isIntegerType();
      })) {
    Lanes Address = {Scalar::unknown(mix(17, Arguments[0].front().identity()))};
    for (const auto [Each, Value] :
         llvm::drop_begin(llvm::zip(Written, Arguments)))
      Address = map(
          Address,
          Each->isGLValue() ? load(Value, Each->getType(), *Each) : Value,
          [](const Scalar &A, const Scalar &B) { return combine(18, A, B); });
    return Address;
  }
  return callUnknown(Call, Shape.Callee, Written, Arguments);
}

Lanes Machine::callAtomic(const CallExpr &Call, ArrayRef<Lanes> Arguments) {
  const Teamwork Does = entryOf(Call.getDirectCallee()).Threads;
  const Spot &At = spotOf(Call);
  const int64_t Tag = tagOf(Call.getArg(0)->getType()->getPointeeType());
  checkOverrun(Arguments.front(), Call.getArg(0)->getType()->getPointeeType(),
               At);
  Lanes Old = fresh(Ordered | Loaded | Fetched);
  for (const unsigned Thread : Active.set_bits()) {
    const Scalar &Address = laneOf(Arguments.front(), Thread);
    Scalar New = Old[Thread];
    New.Taints &= ~Ordered;
    const Scalar Held = Does == Teamwork::Exchange
                            ? Scalar()
                            : loadOne(Address, Thread, Tag, At);
    for (const Scalar &Part : {Held, laneOf(Arguments.back(), Thread)})
      if (Part.has(Garbage))
        New.inherit(Part);
    // Its result may be all that is wanted.
    useGarbage(Held, Thread, /*IsStored=*/false);
    if (Objects[Address.Object].Is == Object::Kind::Global ||
        Objects[Address.Object].Is == Object::Kind::Shared)
      touch(Touch::Kind::Atomic, Address, Thread, New,
            Does == Teamwork::CompareAndSwap, At);
    storeOne(Address, Thread, Tag, New, Does != Teamwork::Exchange);
  }
  return Old;
}

Lanes Machine::callUnknown(const Expr &Call, const FunctionDecl *Callee,
                           ArrayRef<const Expr *> Written,
                           ArrayRef<Lanes> Arguments) {
  const Entry &Known = entryOf(Callee);
  const bool IsLibrarys = Callee && !isUserCode(*Callee);
  // A function of numbers alone gives the same for the same.
  bool IsPure = IsLibrarys && !Written.empty() &&
                Known.Threads == Teamwork::Unknown && !Call.isGLValue() &&
                !Call.getType()->isVoidType();
  bool MayWait = !IsLibrarys || Known.Threads == Teamwork::MaySync ||
                 (Written.empty() && Call.getType()->isVoidType());
  Lanes Value = {Scalar::unknown(Callee ? nameAt(Callee->getLocation()) : 1)};
  for (const auto [Each, Passed] : llvm::zip(Written, Arguments)) {
    const QualType Type = Each->getType();
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    const bool IsObject = Each->isGLValue() || Class;
    const auto Add = [&](const Lanes &Part) {
      Value = map(Value, Part, [](const Scalar &A, const Scalar &B) {
        return combine(19, A, B);
      });
    };
    const bool IsCalled =
        Class && Class->hasDefinition() && isUserCode(*Class) &&
        !lookUpMember(Class,
                      Context.DeclarationNames.getCXXOperatorName(OO_Call))
             .empty();
    const QualType Target = IsObject ? Type : Type->getPointeeType();
    if (Target.isNull()) {
      Add(Passed);
    } else if (IsObject && (Type.isConstQualified() || !Each->isLValue()) &&
               !IsCalled &&
               forEachPart(Type, 0, [&](int64_t Offset, QualType Part) {
                 const Lanes Held = load(offset(Passed, Offset), Part, *Each);
                 IsPure &= !Part->isPointerType();
                 escape(Held);
                 Add(Held);
               })) {
      IsPure &= !Class || (Class->hasDefinition() && !Class->isEmpty() &&
                           entryOf(Class).Threads == Teamwork::Unknown);
    } else {
      IsPure = false;
      const Object::Kind In = Objects[first(Passed).Object].Is;
      MayWait |=
          IsCalled || In == Object::Kind::Shared || In == Object::Kind::Global;
      escape(Passed, !Target.isConstQualified() || IsCalled);
    }
    MayWait |= Class && !IsPure && !isStandard(*Class) &&
               (!isBuiltIn(*Class) || Class->getDeclContext()->isNamespace()) &&
               Call.getType()->isVoidType();
  }
  if (MayWait && Known.Threads != Teamwork::Alone &&
      Known.Does == Effect::Unknown && !Known.has(Trait::HasOutsideEffects)) {
    ++Interval;
    passWarpBarrier();
    Result.Cooperates = true;
    IsOrderedGlobally |= Known.Threads != Teamwork::MaySync;
    for (const auto &[Variable, Index] : Statics)
      Objects[Index].MayBeWritten |= !IsLibrarys;
  }
  // A result that known numbers decide is none that we may choose.
  Value = !IsPure ? fresh(Opaque)
                  : map(Value, {Scalar()}, [](Scalar Each, const Scalar &) {
                      Each.Taints |= Each.has(Loaded) ? 0 : Computed;
                      return Each;
                    });
  return resultOf(Call, std::move(Value));
}

Lanes Machine::resultOf(const Expr &Call, Lanes Value) {
  if (!Call.getType()->isRecordType() || Call.isGLValue())
    return Call.isGLValue() ? Lanes{{.Object = 1}} : Value;
  const Lanes Address = newObject(&Call);
  Objects[Address.front().Object].Rest = std::move(Value);
  return Address;
}

void Machine::executeAsm(const AsmStmt &Asm) {
  const std::string Text = Asm.generateAsmString(Context);
  const auto Has = [&](std::initializer_list<StringRef> Words) {
    return llvm::any_of(
        Words, [&](StringRef Each) { return StringRef(Text).contains(Each); });
  };
  if (Has({"exit", "trap"}))
    return stop();
  for (unsigned I = 0; I < Asm.getNumInputs(); ++I)
    escape(evaluate(Asm.getInputExpr(I)));
  if (Has({"bar", "sync", "wait", "acquire", "volatile", "atom", "relaxed",
           "async"})) {
    ++Interval;
    passWarpBarrier();
    Result.Cooperates = IsOrderedGlobally = true;
  }
  if (Has({"st.", "shared", "matrix"}))
    for (const auto &[Variable, Index] : Statics)
      escape({{.Object = Index}});
  for (unsigned I = 0; I < Asm.getNumOutputs(); ++I) {
    const Expr *Output = Asm.getOutputExpr(I);
    const Lanes Address = evaluate(Output);
    store(Address, Output->getType(),
          Has({"%laneid"}) && Asm.getNumInputs() == 0
              ? forEachThread([](unsigned Thread) {
                  return Scalar::of(Thread % WarpLanes, OnThread);
                })
              : fresh(Opaque),
          *Output);
  }
}

} // namespace clang::cutidy::threads
