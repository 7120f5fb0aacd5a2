#include "analysis/threads/Scenarios.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Spaces.h"
#include "analysis/ast/Syntax.h"
#include "analysis/launch/KernelView.h"
#include "analysis/threads/HostValues.h"
#include "analysis/threads/Rounding.h"

namespace clang::cutidy::threads {

/// Of one kernel or functor as it is written, over all its instantiations.
static constexpr unsigned MostScenarios = 4;
static constexpr int64_t Elements = 64;

namespace {
/// The axes on which code asks for the index of its thread, and of its block.
struct Axes {
  std::array<bool, 3> OfThread = {}, OfBlock = {};
};
} // namespace

static Axes axesOf(const FunctionDecl &Kernel) {
  Axes Read;
  llvm::SmallSetVector<const FunctionDecl *, 8> Functions;
  Functions.insert(&Kernel);
  for (size_t I = 0; I < Functions.size(); ++I)
    forEachEvaluated(*Functions[I], [&](const Stmt &Node) {
      const FunctionDecl *Callee = nullptr;
      if (const auto *Access = dyn_cast<MemberExpr>(&Node)) {
        const auto *Base =
            dyn_cast<DeclRefExpr>(Access->getBase()->IgnoreParenImpCasts());
        const auto *Field = dyn_cast<FieldDecl>(Access->getMemberDecl());
        const Entry &Known = entryOf(Base ? Base->getDecl() : nullptr);
        if (Field &&
            (Known.has(Trait::ThreadIndex) || Known.has(Trait::BlockIndex)))
          (Known.has(Trait::ThreadIndex)
               ? Read.OfThread
               : Read.OfBlock)[Field->getFieldIndex() % 3] = true;
      } else if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
        Callee = Call->getDirectCallee();
        const Teamwork Group = entryOf(Call->getType()).Threads;
        Read.OfThread[0] |= Group != Teamwork::Unknown;
        Read.OfBlock[0] |= Group == Teamwork::Grid;
      } else if (const auto *Built = dyn_cast<CXXConstructExpr>(&Node)) {
        Callee = Built->getConstructor();
      }
      if (const FunctionDecl *Body =
              Callee && isUserCode(*Callee) ? definitionOf(Callee) : nullptr)
        Functions.insert(Body);
    });
  return Read;
}

SmallVector<Extent> smallerBlocks(const Extent &Guessed) {
  if (Guessed[1] > 1)
    return {{16, 4, Guessed[2]}, {8, 8, Guessed[2]}};
  return Guessed[0] > 32 ? SmallVector<Extent>{{32, 1, Guessed[2]}}
                         : SmallVector<Extent>();
}

/// \p Launch is null if none is in sight.
static std::optional<Scenario> scenarioOf(const FunctionDecl &Kernel,
                                          const flow::Event *Launch,
                                          const DeviceModel &Model) {
  const flow::Event Unseen;
  HostValues Values(Launch ? *Launch : Unseen, Model);
  const Axes Read = axesOf(Kernel);
  const bool IsFlat = !Read.OfThread[1] && !Read.OfThread[2];
  Scenario Made{&Kernel, Launch ? Launch->Site : nullptr};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const auto Settle = [&](const flow::Value *Written, int64_t Guess,
                            int64_t &Size) {
      const Scalar Known = Values.of(Written);
      Size = Known.isKnown() ? Known.Known : Values.guess(Written, Guess);
      return Known.isKnown();
    };
    const int64_t Threads = Axis > 0 ? 2
                            : IsFlat && launchBoundOf(Kernel).value_or(64) >= 64
                                ? 64
                                : 32;
    Made.IsBlockGuessed |=
        !Settle(Launch ? Launch->Block[Axis] : nullptr,
                Read.OfThread[Axis] ? Threads : 1, Made.Block[Axis]);
  }
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Scalar Known = Values.of(Launch ? Launch->Grid[Axis] : nullptr);
    Made.IsGridGuessed |= !Known.isKnown();
    Made.Grid[Axis] = Known.isKnown()
                          ? Known.Known
                          : Values.guess(Launch ? Launch->Grid[Axis] : nullptr,
                                         Read.OfBlock[Axis] ? 2 : 1);
  }
  // A launch that fails is another check's.
  if (llvm::any_of(Made.Block,
                   [](int64_t Size) { return Size < 1 || Size > 1024; }) ||
      Made.threads() > 1024 || llvm::any_of(Made.Grid, [](int64_t Size) {
        return Size < 1 || Size > INT32_MAX;
      }))
    return std::nullopt;
  Made.Arguments = Values.argumentsOf(Kernel);
  return Made;
}

/// How many elements the call may be taken to have. A range such as `k, k + 1`
/// is how one thread is asked for.
static int64_t elementsOf(const DeviceCall &Call, const ASTContext &Context) {
  int64_t Largest = 0;
  bool IsOpen = false, MayBeOne = false;
  const std::function<void(const Stmt *)> Visit = [&](const Stmt *Node) {
    const auto *Value = dyn_cast_or_null<Expr>(Node);
    if (!Value || Value->isValueDependent() ||
        isa<LambdaExpr, CXXDefaultArgExpr>(Value))
      return;
    const auto *Name = dyn_cast<DeclRefExpr>(Value);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (const auto Number = Value->getType()->isIntegerType()
                                ? Value->getIntegerConstantExpr(Context)
                                : std::nullopt) {
      Largest = std::max(
          Largest, static_cast<int64_t>(Number->getLimitedValue(Elements)));
      MayBeOne |= *Number == 1;
    } else if (Variable && Variable->getType()->isRecordType() &&
               Variable->hasLocalStorage() &&
               entryOf(Variable->getType()).Kind != ClassKind::Container &&
               Variable->getInit() &&
               Variable->getInit()->getEndLoc() < Name->getBeginLoc()) {
      Visit(Variable->getInit());
    } else {
      IsOpen |= Variable &&
                (Variable->getType()->isIntegerType() ||
                 entryOf(Variable->getType()).Kind == ClassKind::Container);
      llvm::for_each(Value->children(), Visit);
    }
  };
  for (const Expr *Each : argumentsOf(*Call.Call))
    if (const Crossing *Known = Call.crossingOf(Each);
        !Known || (!Known->IsCalled && !Known->IsInitialValue))
      Visit(Each);
  return MayBeOne && Largest == 1 ? 1
         : IsOpen || Largest == 0 ? Elements
                                  : Largest;
}

static void addFunctors(const DeviceCall &Call, const ASTContext &Context,
                        llvm::function_ref<void(Scenario)> Add) {
  for (const Crossing &Argument : Call.Crossings) {
    const bool IsBody = llvm::is_contained(
        {Role::LoopBody, Role::ReductionBody}, Argument.Purpose);
    if (!Argument.IsCalled || Argument.Callables.size() != 1 ||
        !(IsBody || llvm::is_contained({Role::Generator, Role::Function,
                                        Role::BinaryFunction, Role::Predicate},
                                       Argument.Purpose)))
      continue;
    const auto First =
        llvm::find_if(Call.Crossings, std::mem_fn(&Crossing::IsRange));
    const bool Counts = IsBody ||
                        entryOf(Call.Function).has(Trait::GivesIndex) ||
                        (First != Call.Crossings.end() &&
                         hasTrait(First->Type, Trait::Counts) &&
                         Argument.Purpose != Role::BinaryFunction);
    for (const FunctionDecl *Operator : Argument.Callables.front().Operators)
      if (const FunctionDecl *Body = definitionOf(Operator);
          Body && isUserCode(*Body) &&
          Argument.Callables.front().Operators.size() == 1)
        Add({.Entry = Body,
             .Start = Call.Call,
             .Block = {elementsOf(Call, Context), 1, 1},
             .IsFunctor = true,
             .Counts = Counts});
  }
}

std::vector<Scenario> findScenarios(const DeviceModel &Model) {
  std::vector<Scenario> Found;
  llvm::DenseMap<std::pair<SourceLocation, int>, unsigned> Counts;
  std::set<std::tuple<const FunctionDecl *, Extent, Extent, uint64_t>> Seen;
  const auto Add = [&](Scenario Made) {
    uint64_t Constants = Made.Rounded ? Made.Rounded->Axis + 1 : 0;
    for (const Given &Each : Made.Arguments)
      Constants =
          mix(Constants, Each.Value.isKnown() ? Each.Value.identity() : 0);
    if (!Made.Entry->isDependentContext() && !Made.Entry->isInvalidDecl() &&
        Seen.emplace(Made.Entry, Made.Grid, Made.Block, Constants).second &&
        Counts[{Made.Entry->getEndLoc(), Made.Rounded.has_value()}]++ <
            MostScenarios)
      Found.push_back(std::move(Made));
  };

  llvm::DenseSet<const FunctionDecl *> Launched;
  for (const flow::Summary *Owner : Model.traces())
    for (const flow::Event &Each : Owner->Events) {
      const FunctionDecl *Kernel = Each.Is == flow::Event::Kind::Launch
                                       ? definitionOf(kernelOf(Each))
                                       : nullptr;
      if (!Kernel || !isUserCode(*Kernel))
        continue;
      Launched.insert(Kernel);
      if (Counts.lookup({Kernel->getEndLoc(), false}) >= MostScenarios ||
          !Model.flow().terms().isFeasible(Each.Guard))
        continue;
      if (const std::optional<Scenario> Made =
              scenarioOf(*Kernel, &Each, Model)) {
        Add(*Made);
        llvm::for_each(withSpareThreads(*Made, {Owner, &Each}, Model), Add);
      }
    }
  for (const DeviceCall &Call : Model.calls()) {
    if (!Call.IsLaunch && Call.isOnGpu() && Model.isLive(Call) &&
        !entryOf(Call.Function).has(Trait::KeepsOrder))
      addFunctors(Call, Model.references().context(), Add);
    // A launch that no trace has, as one by the device, still tells its shape.
    const FunctionDecl *Kernel =
        Call.IsLaunch ? definitionOf(Call.Kernel) : nullptr;
    const auto *Written = dyn_cast<CUDAKernelCallExpr>(Call.Call);
    if (!Kernel || !Written || Launched.contains(Kernel))
      continue;
    flow::Domain &Terms = Model.flow().terms();
    flow::Event Launch{.Site = Written};
    for (auto [Size, Sizes] :
         llvm::zip(configurationOf(*Written),
                   std::array{&Launch.Grid, &Launch.Block}))
      if (const Expr *Plain = Size->IgnoreUnlessSpelledInSource();
          !Plain->isValueDependent() && Plain->getType()->isIntegerType()) {
        const auto Number =
            Plain->getIntegerConstantExpr(Kernel->getASTContext());
        *Sizes = {Number ? Terms.constant(static_cast<int64_t>(
                               Number->getLimitedValue(INT32_MAX)))
                         : nullptr,
                  Terms.constant(1), Terms.constant(1)};
      }
    Launched.insert(Kernel);
    if (auto Made = Model.isLive(Call) && isUserCode(*Kernel)
                        ? scenarioOf(*Kernel, &Launch, Model)
                        : std::nullopt)
      Add(std::move(*Made));
  }
  for (const FunctionDecl *Function : Model.code().functions())
    if (executionSpace(*Function) == ExecutionSpace::Kernel &&
        !Launched.contains(Function) && !Function->isDependentContext() &&
        Counts.lookup({Function->getEndLoc(), false}) < MostScenarios)
      if (std::optional<Scenario> Made = scenarioOf(*Function, nullptr, Model))
        Add(std::move(*Made));
  return Found;
}

} // namespace clang::cutidy::threads
