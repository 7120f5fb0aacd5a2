#include "analysis/flow/Origins.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Spaces.h"
#include "analysis/ast/Syntax.h"

namespace clang::cutidy::flow {

/// In a large library, one trail can lead through most of the code.
static constexpr size_t MaxHolders = 64;

namespace {

class Resolver {
public:
  explicit Resolver(Flow &Analysis)
      : Analysis(Analysis), Index(Analysis.index()) {}

  void add(const ValueSet &Values) { Pending.insert_range(Values); }
  void add(const Value &One) { Pending.insert(&One); }

  void addValuesOf(const ValueDecl &Holder, bool IsReferred = false) {
    if (!Seen.insert({&Holder, IsReferred}).second)
      return;
    Found.Through.push_back(&Holder);
    const auto *Parameter = dyn_cast<ParmVarDecl>(&Holder);
    if (const auto *Function =
            Parameter ? dyn_cast<FunctionDecl>(Parameter->getDeclContext())
                      : dyn_cast<FunctionDecl>(&Holder)) {
      const SmallVector<const Expr *> Calls = Index.invocationsOf(*Function);
      Found.IsComplete &= !Calls.empty();
      summariseAround(Calls);
    } else if (const auto *Field = dyn_cast<FieldDecl>(&Holder)) {
      Found.IsComplete &= Index.unresolvedUsesOf(*Field).empty();
      summariseAround(Index.initialisersOf(*Field));
      for (const CXXConstructorDecl *Each :
           cast<CXXRecordDecl>(Field->getParent())->ctors())
        if (Field->hasInClassInitializer())
          Analysis.summaryOf(*Each);
    } else if (const auto *Variable = dyn_cast<VarDecl>(&Holder)) {
      addInitialiser(*Variable);
    }
    Found.IsComplete &= isUserCode(Holder);
    if (!isa<FunctionDecl>(Holder)) {
      Found.IsComplete &= !Index.isNamedInSkippedBranch(Holder);
      summariseAround(Index.usesOf(Holder));
    }
    Found.IsComplete &= !IsReferred || Parameter;
    add(IsReferred ? Analysis.valuesReferredToBy(Holder)
                   : Analysis.valuesAssignedTo(Holder));
  }

  Origins finish() && {
    for (size_t I = 0; I < Pending.size() && Seen.size() <= MaxHolders; ++I)
      resolve(*Pending[I]);
    Found.IsComplete &= Seen.size() <= MaxHolders;
    return std::move(Found);
  }

private:
  void summariseAround(ArrayRef<const Expr *> Uses) {
    for (const Expr *Each : Uses)
      if (const FunctionDecl *Function = Index.functionOf(*Each)) {
        const Summary &Made = Analysis.summaryOf(*Function);
        Found.IsComplete &= Made.IsComplete && !Made.HasErrors;
      } else if (const Stmt *Root = outermost(*Each)) {
        const VarDecl *Global = Index.initialisedBy(*cast<Expr>(Root));
        Found.IsComplete &= !Global || Analysis.initialValueOf(*Global);
      }
  }

  const Stmt *outermost(const Stmt &Node) const {
    const Stmt *Root = &Node;
    while (Index.parentOf(*Root))
      Root = Index.parentOf(*Root);
    return Root;
  }

  void addInitialiser(const VarDecl &Variable) {
    Found.IsComplete &= !Variable.hasExternalStorage() &&
                        memorySpace(Variable) == MemorySpace::None;
    if (const auto *Function =
            dyn_cast<FunctionDecl>(Variable.getDeclContext()))
      Found.IsComplete &= Analysis.summaryOf(*Function).IsComplete;
    else if (const Value *First = Analysis.initialValueOf(Variable))
      add(*First);
    else
      Found.IsComplete &= !Variable.getAnyInitializer();
  }

  void resolveFirstValueOf(const Place &Where) {
    if (Where.isPart() && Where.Last.Is == Step::Kind::Buffer) {
      Found.Values.push_back(Analysis.terms().initial(&Where));
      return;
    }
    const Place *Whole = &Where;
    while (Whole->isElement())
      Whole = Whole->Parent;
    const Place *Pointer =
        Whole->Is == Place::Kind::Pointee ? Whole->Parent : nullptr;
    if (Pointer && Pointer->Is == Place::Kind::Parameter &&
        Pointer->Type->isReferenceType())
      addValuesOf(*Pointer->Variable, /*IsReferred=*/true);
    // A lambda's reference to a variable around it.
    else if (Pointer && Pointer->isPart() &&
             isa_and_nonnull<VarDecl>(Pointer->Last.Member) &&
             Pointer->Type->isReferenceType())
      addValuesOf(*Pointer->Last.Member,
                  Pointer->Last.Member->getType()->isReferenceType());
    else if (Whole->isPart() ? Whole->Last.Member != nullptr
                             : Whole->Variable && (Whole->Depends & OnInput))
      addValuesOf(*Whole->holder());
    else
      Found.IsComplete = false;
  }

  void resolve(const Value &One) {
    switch (One.Is) {
    case Value::Kind::Choice:
      for (const Alternative &Each : One.Alternatives)
        add(*Each.Is);
      return;
    case Value::Kind::Record:
      add(*One.Base);
      for (const Value::Field &Each : One.Fields)
        add(*Each.Is);
      return;
    case Value::Kind::Initial:
      return resolveFirstValueOf(*One.Where);
    case Value::Kind::Pointer:
      if (const Place &Root = *One.Where->Root;
          Root.Is == Place::Kind::Pointee && Root.In == Memory::Unknown)
        return resolveFirstValueOf(*Root.Parent);
      [[fallthrough]];
    case Value::Kind::Function:
    case Value::Kind::Mark:
      Found.Values.push_back(&One);
      return;
    default:
      Found.IsComplete &= One.isNothing();
    }
  }

  Flow &Analysis;
  const References &Index;
  Origins Found;
  llvm::SetVector<const Value *> Pending;
  llvm::DenseSet<std::pair<const ValueDecl *, char>> Seen;
};

} // namespace

Origins Origins::of(const Value &Start, Flow &Analysis) {
  Resolver Trail(Analysis);
  Trail.add(Start);
  return std::move(Trail).finish();
}

Origins Origins::of(const ValueDecl &Holder, Flow &Analysis) {
  Resolver Trail(Analysis);
  Trail.addValuesOf(Holder);
  return std::move(Trail).finish();
}

Origins Origins::of(const Expr &Argument, Flow &Analysis) {
  Resolver Trail(Analysis);
  Trail.add(Analysis.valuesOf(Argument));
  return std::move(Trail).finish();
}

SmallVector<const Expr *> Origins::sites() const {
  llvm::SmallSetVector<const Expr *, 4> Sites;
  for (const Value *Each : Values)
    if (Each->Site)
      Sites.insert(Each->Site);
  SmallVector<const Expr *> InOrder(Sites.getArrayRef());
  llvm::sort(InOrder, [](const Expr *A, const Expr *B) {
    return A->getBeginLoc() < B->getBeginLoc();
  });
  return InOrder;
}

} // namespace clang::cutidy::flow
