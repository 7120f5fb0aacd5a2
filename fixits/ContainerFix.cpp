#include "fixits/ContainerFix.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Spaces.h"
#include "analysis/ast/Syntax.h"
#include "fixits/edit/ContainerUses.h"
#include "fixits/edit/ObjectUses.h"
#include "fixits/edit/VectorAccess.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"

namespace clang::cutidy {

static bool isIndirect(QualType Type) {
  return Type->isReferenceType() || Type->isPointerType();
}

/// The vector's type as written, without what points or refers to it.
static TypeLoc vectorAsWritten(const DeclaratorDecl &Holder) {
  TypeLoc Type = Holder.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  if (Type.getAs<ReferenceTypeLoc>() || Type.getAs<PointerTypeLoc>())
    Type = Type.getNextTypeLoc().getUnqualifiedLoc();
  return Type;
}

/// \p Written is the declaration in the template, if there is one.
static std::string elementText(const DeclaratorDecl &Written,
                               const VectorType &Vector, Fix &Result) {
  const TypeLoc Type = vectorAsWritten(Written);
  const auto Template = Type.getAs<TemplateSpecializationTypeLoc>();
  const TemplateDecl *Name =
      Template ? Template.getTypePtr()->getTemplateName().getAsTemplateDecl()
               : nullptr;
  if (Name && !isUserCode(*Name)) {
    if (Template.getNumArgs() > 1)
      Result.refuse("the vector has an allocator of its own");
    return Result.argumentTexts(Template).front();
  }
  if (Type.getType()->isDependentType())
    return "typename " + Result.text(Type.getSourceRange()) + "::value_type";
  return spell(Vector.Element, Written.getASTContext());
}

static std::string vectorText(const DeclaratorDecl &Written,
                              const VectorType &Vector, Fix &Result) {
  const TypeLoc Type = vectorAsWritten(Written);
  if (!Vector.IsShared)
    return Result.text(Type.getSourceRange());
  const auto Template = Type.getAs<TemplateSpecializationTypeLoc>();
  if (Template && !Template.getTypePtr()->isTypeAlias())
    return Result.argumentTexts(Template).front();
  return (Type.getType()->isDependentType() ? "typename " : "") +
         Result.text(Type.getSourceRange()) + "::element_type";
}

static void replaceType(const DeclaratorDecl &Written, StringRef NewType,
                        const References &Code, Fix &Result) {
  const TypeLoc Whole =
      Written.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  if (isIndirect(Written.getType()) && Whole == vectorAsWritten(Written))
    Result.refuse("an alias hides the pointer or the reference");
  if (Whole.getBeginLoc().isMacroID())
    Result.refuse("it would have to edit a macro");
  const Word *First = &Code.wordAt(Whole.getBeginLoc());
  if (First->previous().is("const") &&
      (isIndirect(Written.getType()) || isa<ParmVarDecl>(Written)))
    --First;
  if (!isIndirect(Written.getType()))
    Result.replace({First->Location, Whole.getEndLoc()}, NewType);
  else if (Written.getDeclName())
    Result.replace(First->Location, Written.getLocation(), NewType + " ");
  else
    Result.replace({First->Location, Whole.getEndLoc()}, NewType);
}

/// `&v` becomes `v`, and `p` becomes `*p`.
static void dereference(const Expr &Pointer, Fix &Result) {
  const Expr *Plain = Pointer.IgnoreParenImpCasts();
  if (const auto *List = dyn_cast<InitListExpr>(Plain);
      List && List->getNumInits() == 1)
    Plain = List->getInit(0)->IgnoreParenImpCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Plain);
      Address && Address->getOpcode() == UO_AddrOf)
    Result.replace(SourceRange(Address->getOperatorLoc()), "");
  else if (isa<DeclRefExpr, MemberExpr>(Plain))
    Result.insertBefore(Plain->getBeginLoc(), "*");
  else
    Result.refuse("the pointer may be null, or is not plainly to a vector");
}

namespace {

class MemberRewriter {
public:
  MemberRewriter(const FieldDecl &Field, const VectorType &Vector,
                 const References &Code, Fix &Result)
      : Field(Field), Vector(Vector), Code(Code), Result(Result),
        Class(*cast<CXXRecordDecl>(Field.getParent())),
        Objects(ObjectUses::of(Class, Code)) {}

  void run() {
    const CXXRecordDecl *Pattern = Class.getTemplateInstantiationPattern();
    const FieldDecl *Written = &Field;
    // In `vector<int> a, b;` the two change together.
    for (const FieldDecl *Each : (Pattern ? Pattern : &Class)->fields()) {
      if (Each->getLocation() == Field.getLocation())
        Written = Each;
      if (Each->getTypeSpecStartLoc() == Field.getTypeSpecStartLoc())
        gather(*Each);
    }
    if (Pattern)
      requireVectorsEverywhere(*Pattern);

    Fix Survey(Code);
    const ContainerUses Needs(Vector, Uses, std::nullopt, Code, Survey);
    IsAssigned = !Needs.Assigned.empty();
    if (!Field.getType()->isReferenceType())
      llvm::append_range(Sources, Needs.Assigned);
    const ViewKind Kind = Vector.IsShared ? kindForHandle(Needs)
                          : isIndirect(Field.getType())
                              ? kindForReference(Needs)
                              : kindForValue(Needs);
    const ContainerUses Adapted(Vector, Uses, Kind, Code, Result);
    const std::string Type =
        keepsVector(Kind)
            ? viewType(Kind, vectorText(*Written, Vector, Result),
                       Kind == ViewKind::Tracking && Vector.IsConst,
                       Field.getLocation(), Result)
            : viewType(Kind, elementText(*Written, Vector, Result),
                       !Needs.DeviceWrites, Field.getLocation(), Result);
    replaceType(*Written, Type, Code, Result);
    if (Field.getType()->isPointerType() && Kind != ViewKind::Tracking)
      for (const Expr *Source : Sources)
        dereference(*Source, Result);
    Result.changesInterfaceOf(Field);
  }

private:
  void gather(const FieldDecl &Member) {
    if (Member.getLocation() != Field.getLocation() &&
        (isIndirect(Member.getType()) || isIndirect(Field.getType()) ||
         Member.getType()->isArrayType()))
      Result.refuse("its declaration declares other members too");
    if (Code.mayHaveSkippedUses(Member))
      Result.refuse("it is used in code that #if or a macro leaves out");
    llvm::SmallPtrSet<const Expr *, 4> Copied;
    for (const Expr *Source : Code.initialisersOf(Member)) {
      // A copy constructor's `table(other.table)` holds as it is.
      const auto *Access = dyn_cast<MemberExpr>(ignoreCopies(Source));
      if (Access &&
          Access->getMemberDecl()->getLocation() == Member.getLocation())
        Copied.insert(Access);
      else
        Sources.push_back(Source);
    }
    for (const Expr *Use : llvm::concat<const Expr *>(
             Code.usesOf(Member), Code.unresolvedUsesOf(Member)))
      if (!Copied.contains(Use))
        Uses.push_back(Use);
  }

  void requireVectorsEverywhere(const CXXRecordDecl &Pattern) {
    if (const ClassTemplateDecl *Template = Pattern.getDescribedClassTemplate())
      for (const CXXRecordDecl *Instance : Template->specializations())
        for (const FieldDecl *Each : Instance->fields())
          if (Each->getLocation() == Field.getLocation()) {
            const std::optional<VectorType> Other =
                VectorType::of(Each->getType());
            if (!Other || Other->In != Vector.In ||
                Other->IsShared != Vector.IsShared)
              Result.refuse("other instantiations of the template keep "
                            "something else here");
          }
  }

  Stability stabilityOfSources(Tolerance Allowed) const {
    Stability Worst = IsAssigned || Sources.empty() || Objects.IsKeptByLibrary
                          ? Stability::Unknown
                          : Stability::Proved;
    for (const Expr *Source : Sources)
      Worst = std::max(Worst, stabilityOf(*Source, Allowed, Code));
    return Worst;
  }

  bool hasNamedSource() const {
    return llvm::any_of(Sources, [&](const Expr *Source) {
      return llvm::any_of(outerSourcesOf(*Source, Code),
                          [](const Expr *Each) { return originOf(*Each); });
    });
  }

  /// In parallel, a call would not see what the calls before it wrote.
  void requireApartFromOutputs(const ContainerUses &Needs) {
    for (const Expr *Source : Sources)
      for (const Expr *Each : outerSourcesOf(*Source, Code))
        if (const ValueDecl *Origin = originOf(*Each);
            Origin && Needs.DeviceRoams)
          refuseIfWritten(*Origin, *Each, Code, Result);
  }

  ViewKind kindForValue(const ContainerUses &Needs) {
    if (Needs.DeviceWrites)
      return kindForWrittenValue(Needs);
    const bool HostCanRead = Vector.In != Memory::Device;
    if (Needs.SharedCodeTouches && !HostCanRead) {
      if (Needs.HostChanges)
        requireUnshared(Needs);
      return ViewKind::Managed;
    }
    if (Needs.HostChanges || (Needs.HostTouches && !Needs.OnHost.empty()))
      return mirror(Needs);
    // A borrowing view would bind the header's other users to lifetimes that we
    // have not seen.
    if (Vector.In != Memory::Host && !Needs.HostNeedsVector &&
        !Needs.HostTouches &&
        Code.context().getSourceManager().isWrittenInMainFile(
            Field.getLocation()) &&
        stabilityOfSources(Tolerance::NoChange) == Stability::Proved)
      return ViewKind::Borrowing;
    return owningKind(Needs);
  }

  ViewKind owningKind(const ContainerUses &Needs) const {
    return Needs.HostTouches || Vector.In == Memory::Managed ? ViewKind::Managed
                                                             : ViewKind::Owning;
  }

  /// The copies of a view share its elements, and those of the vector did not.
  void requireUnshared(const ContainerUses &Needs) {
    if (Objects.IsCopied)
      Result.refuse("the elements change, and copies of " + describe(Class) +
                    " would then share them; keep the vector outside it, and "
                    "give it a cutidy::device_view");
    if (Objects.IsLaunched && Needs.HostTouches)
      Result.refuse("the host touches the elements while a kernel may be using "
                    "them; keep the vector outside " +
                    describe(Class) + ", and give it a cutidy::device_view");
  }

  ViewKind mirror(const ContainerUses &Needs) {
    if (Needs.HostChanges && Objects.CrossesAsBytes)
      Result.refuse("the host changes the vector, and the device gets the "
                    "object with no copy made; "
                    "launch with a named object, by value");
    for (const Expr *Use : Needs.HostChanges ? ArrayRef(Needs.OnHost)
                                             : ArrayRef<const Expr *>()) {
      const CallExpr *Consumer = consumerOf(*Use, Code);
      const bool IsCopiedMeanwhile =
          Consumer && mayChangeVector(*Use, Code) &&
          llvm::any_of(Consumer->arguments(), [&](const Expr *Each) {
            return holdsAny(Each->getType(), Class);
          });
      if (IsCopiedMeanwhile || isKeptPastStatement(*Use, Code))
        Result.refuse("host code keeps a pointer, a reference or an iterator "
                      "into the vector, through "
                      "which the device's copy would go stale; reach it "
                      "through the member each time");
    }
    return ViewKind::Mirrored;
  }

  ViewKind kindForWrittenValue(const ContainerUses &Needs) {
    if (!Needs.HostNeedsVector && !Needs.HostTouches && hasNamedSource()) {
      if (Vector.In == Memory::Host ||
          stabilityOfSources(Tolerance::NoResize) != Stability::Proved)
        Result.refuse("the device writes to a copy that nothing reads; if the "
                      "original is meant, "
                      "hold a cutidy::device_view of a device_vector");
      requireApartFromOutputs(Needs);
      Result.choose(
          "the device's writes go to the original vector, and not to a copy");
      return ViewKind::Borrowing;
    }
    requireUnshared(Needs);
    return owningKind(Needs);
  }

  void requireTrackable(const ContainerUses &Needs) {
    if (Needs.SharedCodeTouches && Vector.In == Memory::Device)
      Result.refuse("the host also calls the code that reads the elements; "
                    "keep them in a thrust::universal_vector");
    if (Objects.CrossesAsBytes &&
        (Vector.IsShared ||
         stabilityOfSources(Tolerance::NoResize) != Stability::Proved))
      Result.refuse("the vector may move before the device gets the object; "
                    "make a cutidy::device_view for each launch");
  }

  ViewKind kindForHandle(const ContainerUses &Needs) {
    if (Vector.In == Memory::Host || isIndirect(Field.getType()))
      Result.refuse(
          "only a shared_ptr to a device's vector, held by value, has a view");
    requireApartFromOutputs(Needs);
    requireTrackable(Needs);
    return ViewKind::Shared;
  }

  ViewKind kindForReference(const ContainerUses &Needs) {
    if (Vector.In != Memory::Host) {
      requireApartFromOutputs(Needs);
      if (!Needs.HostNeedsVector && !Needs.HostTouches && !Needs.IsTested &&
          !Field.getType()->isPointerType() &&
          stabilityOfSources(Tolerance::NoResize) == Stability::Proved)
        return ViewKind::Borrowing;
      requireTrackable(Needs);
      return ViewKind::Tracking;
    }
    const Stability Source = stabilityOfSources(Tolerance::NoChange);
    if (Needs.DeviceWrites || Needs.HostChanges ||
        Source == Stability::Disturbed || Objects.IsKeptByLibrary ||
        (IsAssigned && Field.getType()->isReferenceType()))
      Result.refuse("the vector changes while the member refers to it, and the "
                    "device can only have a "
                    "copy; make it a device_vector, or hold it by value");
    if (Source == Stability::Unknown)
      Result.choose("the elements are copied when the member is set");
    return owningKind(Needs);
  }

  const FieldDecl &Field;
  const VectorType &Vector;
  const References &Code;
  Fix &Result;
  const CXXRecordDecl &Class;
  const ObjectUses Objects;
  SmallVector<const Expr *> Uses, Sources;
  bool IsAssigned = false;
};

} // namespace

void viewInsteadOfMember(const FieldDecl &Field, const References &Code,
                         Fix &Result) {
  if (const std::optional<VectorType> Vector = VectorType::of(Field.getType()))
    MemberRewriter(Field, *Vector, Code, Result).run();
  else
    Result.refuse("only a vector has a view");
}

/// The kernel had a copy, which no write through another argument changed.
static bool needsSnapshot(const ParmVarDecl &Parameter,
                          const VectorType &Vector, const References &Code) {
  Fix Survey(Code);
  return !isIndirect(Parameter.getType()) &&
         !ContainerUses(Vector, Code.usesOf(Parameter), std::nullopt, Code,
                        Survey)
              .DeviceWrites &&
         llvm::any_of(Code.argumentsFor(Parameter), [&](const Expr *Each) {
           const ValueDecl *Origin = originOf(*Each);
           return !Origin || stabilityOf(*Origin, *Each, Tolerance::NoChange,
                                         Code) != Stability::Proved;
         });
}

void viewInsteadOfParameter(const ParmVarDecl &Parameter,
                            const References &Code, Fix &Result) {
  const auto &Kernel = *cast<FunctionDecl>(Parameter.getDeclContext());
  const std::optional<VectorType> Vector = VectorType::of(Parameter.getType());
  const FunctionDecl *Pattern = Kernel.getTemplateInstantiationPattern();
  const FunctionDecl &Written = Pattern ? *Pattern : Kernel;
  if (!Vector || Vector->IsShared || !Kernel.hasBody() ||
      executionSpace(Kernel) != ExecutionSpace::Kernel ||
      Written.getNumParams() != Kernel.getNumParams() ||
      Code.mayHaveSkippedUses(Parameter)) {
    Result.refuse("only a vector that a kernel in sight takes has a view");
    return;
  }
  const ViewKind Kind =
      Vector->In == Memory::Host || needsSnapshot(Parameter, *Vector, Code)
          ? ViewKind::Owning
          : ViewKind::Borrowing;
  const ContainerUses Uses(*Vector, Code.usesOf(Parameter), Kind, Code, Result);
  if (Uses.DeviceWrites && Kind == ViewKind::Owning)
    Result.refuse(
        "the kernel writes to it, and the device can only have a copy");
  if (Uses.DeviceWrites && !isIndirect(Parameter.getType()))
    Result.choose(
        "the kernel's writes go to the original vector, and not to a copy");

  const unsigned Position = Parameter.getFunctionScopeIndex();
  const bool IsConst = !Uses.DeviceWrites;
  const bool IsDeduced =
      Written.getParamDecl(Position)->getType()->isDependentType();
  // A parameter of a type `V` needs only to be taken by value.
  const bool IsGeneric = !vectorAsWritten(*Written.getParamDecl(Position))
                              .getAs<TemplateTypeParmTypeLoc>()
                              .isNull();
  for (const FunctionDecl *Each : Written.redecls()) {
    const ParmVarDecl &Declared = *Each->getParamDecl(Position);
    if (!IsGeneric)
      replaceType(Declared,
                  viewType(Kind, elementText(Declared, *Vector, Result),
                           IsConst, Each->getLocation(), Result),
                  Code, Result);
    else if (isIndirect(Declared.getType()))
      replaceType(Declared,
                  Result.text(vectorAsWritten(Declared).getSourceRange()), Code,
                  Result);
  }
  Result.changesInterfaceOf(Written);

  for (const Expr *Use : Code.usesOf(Kernel)) {
    const auto *Launch =
        dyn_cast_or_null<CUDAKernelCallExpr>(Code.userOf(*Use));
    if (!Launch || Position >= Launch->getNumArgs()) {
      Result.refuse("the kernel is named other than in a launch with <<<>>>");
      return;
    }
    const Expr &Argument = *Launch->getArg(Position);
    const std::optional<VectorType> Given = VectorType::of(
        Launch->getDirectCallee()->getParamDecl(Position)->getType());
    if (Parameter.getType()->isPointerType() && !IsDeduced)
      dereference(Argument, Result);
    else if (IsDeduced && Given && Given->In == Vector->In &&
             !Parameter.getType()->isPointerType())
      Result.wrap(Argument.getSourceRange(),
                  viewType(Kind, spell(Given->Element, Code.context()), IsConst,
                           Launch->getBeginLoc(), Result) +
                      "(",
                  ")");
    else if (IsDeduced && (Given || !IsGeneric))
      Result.refuse(
          "the kernel's instantiations take different kinds of vector");
  }
}

} // namespace clang::cutidy
