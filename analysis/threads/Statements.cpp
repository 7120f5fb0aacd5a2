// Runs statements, and keeps track of which threads are active.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::threads {

/// After so many iterations a loop is left, and what it changes is unknown.
static constexpr unsigned MostIterations = 40, MostUnknownIterations = 2;

/// The first block, its neighbours and the last.
static SmallVector<Extent> blocksOf(const Scenario &Ran) {
  SmallVector<Extent> Blocks = {{0, 0, 0}};
  if (Ran.Rounded) {
    Blocks[0][Ran.Rounded->Axis] = Ran.Grid[Ran.Rounded->Axis] - 1;
    return Blocks;
  }
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (Ran.Grid[Axis] > 1)
      Blocks.emplace_back()[Axis] = 1;
  if (*llvm::max_element(Ran.Grid) > 2)
    Blocks.push_back({Ran.Grid[0] - 1, Ran.Grid[1] - 1, Ran.Grid[2] - 1});
  return Blocks;
}

void run(Record &Result, bool IsSplit) {
  Result.Blocks = blocksOf(Result.Ran);
  Result.GridWaits.resize(IsSplit ? 0 : Result.Blocks.size());
  Decisions Input(IsSplit, Result.IsContrary);
  uint64_t Steps = 0;
  for (size_t Block = 0;
       Block < Result.Blocks.size() && !Result.IsPastBudget && !Result.Misfits;
       ++Block)
    Machine(Result, Input, static_cast<uint16_t>(Block), Steps).runBlock();
  compareGridWaits(Result);
}

Machine::Machine(Record &Result, Decisions &Input, uint16_t Block,
                 uint64_t &Steps)
    : Result(Result), Ran(Result.Ran), Context(Ran.Entry->getASTContext()),
      Input(Input), Block(Block), Count(Ran.threads()), Steps(Steps),
      Active(Count, true), Ended(Count), Broken(Count), Continued(Count),
      Path{std::vector<uint16_t>(Count)}, Lasting(Count),
      Time(uint32_t{Block} << 24), WarpIntervals(Count / WarpLanes + 1) {
  Objects.push_back({Object::Kind::Global});
  Objects.push_back({Object::Kind::Unseen});
}

void Machine::runBlock() {
  Frames.push_back({.Function = Ran.Entry, .Returned = Threads(Count)});
  giveArguments();
  execute(Ran.Entry->getBody());
  if (IsStopped || IsOrderedGlobally)
    Result.GridWaits.clear();
}

void Machine::stop() {
  IsStopped = true;
  Active.reset();
}

void Machine::arrive(const Stmt &Node) {
  Arrivals &Seen = Result.Arrived[&Node];
  Seen.Times.push_back(++Time);
  const bool IsWhole = Active.count() + Ended.count() == Count;
  Seen.ByWholeBlock &=
      IsWhole && !IsInUnevenLoop && !isInDoubt(Active.find_first());
  for (unsigned Lane = 0; !IsWhole && Lane < Count; Lane += WarpLanes) {
    const unsigned End = std::min(Lane + WarpLanes, Count);
    Seen.ByWholeWarps &= Active.find_first_in(Lane, End) < 0 ||
                         Active.find_first_unset_in(Lane, End) < 0;
  }
  if (const auto *Return = dyn_cast<ReturnStmt>(&Node);
      !isa<NullStmt>(Node) && (!Return || Return->getRetValue())) {
    settleWaits(/*AtBarrier=*/false);
    Result.SparesHaveWork |= Ran.Rounded && areAllSpare();
  }
}

void Machine::execute(const Stmt *Node) {
  if (++Steps > StepBudget) {
    Result.IsPastBudget = true;
    stop();
  }
  if (IsStopped)
    Active.reset();
  if (!Node || Active.none())
    return;
  if (const auto *Compound = dyn_cast<CompoundStmt>(Node)) {
    for (const Stmt *Each : Compound->body())
      execute(Each);
    return;
  }
  arrive(*Node);
  if (const auto *Value = dyn_cast<Expr>(Node)) {
    evaluate(Value);
  } else if (const auto *Declared = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Each : Declared->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        declare(*Variable);
  } else if (const auto *If = dyn_cast<IfStmt>(Node)) {
    executeIf(*If);
  } else if (const auto *For = dyn_cast<ForStmt>(Node)) {
    execute(For->getInit());
    executeLoop(*For, For->getConditionVariableDeclStmt(), For->getCond(),
                For->getInc(), For->getBody());
  } else if (const auto *While = dyn_cast<WhileStmt>(Node)) {
    executeLoop(*While, While->getConditionVariableDeclStmt(), While->getCond(),
                nullptr, While->getBody());
  } else if (const auto *Do = dyn_cast<DoStmt>(Node)) {
    executeLoop(*Do, nullptr, Do->getCond(), nullptr, Do->getBody());
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(Node)) {
    for (const Stmt *Each : std::array<const Stmt *, 4>{
             Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()})
      execute(Each);
    executeLoop(*Range, nullptr, Range->getCond(), Range->getInc(),
                Range->getBody());
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(Node)) {
    executeSwitch(*Switch);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node)) {
    Frame &Current = Frames.back();
    const QualType Type = Current.Function->getReturnType();
    if (Type->isRecordType() && !Current.Result.empty())
      initialise(Current.Result, Type, Return->getRetValue());
    else if (Return->getRetValue())
      merge(Current.Result, evaluate(Return->getRetValue()));
    Current.Returned |= Active;
    if (Frames.size() == 1)
      Ended |= Active;
    Active.reset();
  } else if (isa<BreakStmt, ContinueStmt>(Node)) {
    (isa<BreakStmt>(Node) ? Broken : Continued) |= Active;
    Active.reset();
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(Node)) {
    execute(Attributed->getSubStmt());
  } else if (const auto *Asm = dyn_cast<AsmStmt>(Node)) {
    executeAsm(*Asm);
  } else if (!isa<NullStmt>(Node)) {
    stop();
  }
}

void Machine::declare(const VarDecl &Variable) {
  const CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
  const FunctionDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  // A destructor may hold a barrier, or give back a lock.
  if (Variable.isInvalidDecl() ||
      (Destructor && Destructor->isUserProvided() && isUserCode(*Destructor) &&
       !Destructor->hasTrivialBody()))
    return stop();
  if (!Variable.hasLocalStorage())
    return;
  const Lanes Address = newObject(&Variable);
  initialise(Address, Variable.getType(), Variable.getInit());
  if (const auto *Parts = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Each : Parts->bindings())
      if (const VarDecl *Holder = Each->getHoldingVar())
        declare(*Holder);

  if (!Ran.Rounded || Ran.takesSeveral() || Result.Index || Frames.size() > 1 ||
      !Variable.getType()->isIntegerType() || !Variable.getInit())
    return;
  const unsigned Axis = Ran.Rounded->Axis;
  const Lanes Value = load(Address, Variable.getType(), *Variable.getInit());
  if (llvm::all_of(Active.set_bits(), [&](unsigned Thread) {
        return laneOf(Value, Thread).has(OnBlock) &&
               laneOf(Value, Thread).identity() ==
                   static_cast<uint64_t>(Result.Blocks[Block][Axis] *
                                             Ran.Block[Axis] +
                                         Ran.position(Thread)[Axis]);
      }))
    Result.Index = &Variable;
}

Machine::Threads Machine::enter(const Lanes &Outcome, const Expr *Test) {
  Threads Passed(Count);
  const bool IsPlain = Outcome.size() == 1 &&
                       !Outcome.front().has(Loaded | Opaque | Ordered |
                                            Steered | Stretched | Garbage);
  if (IsPlain)
    return Outcome.front().Known ? Active : Passed;
  ++Tests;
  Steps += Count;
  for (const unsigned Thread : Active.set_bits()) {
    const Scalar &Own = laneOf(Outcome, Thread);
    useGarbage(Own, Thread, /*IsStored=*/false);
    Passed[Thread] = Own.Known != 0;
    const bool IsOfOwnData = Outcome.size() > 1 && !Own.has(OnThread);
    const uint16_t Given =
        (Own.Taints & (Opaque | Stretched)) |
        (Own.has(Loaded | Steered)
             ? Steered | (IsOfOwnData ? Own.Taints & (Quotient | Remainder) : 0)
             : 0);
    Path.Taints[Thread] |= Given;
    Path.Innermost = Given ? Tests : Path.Innermost;
    Lasting[Thread] |= Own.Taints & Ordered;
  }
  if (Passed.any() && Passed != Active)
    Parting = Test;
  return Passed;
}

void Machine::executeIf(const IfStmt &If) {
  execute(If.getInit());
  execute(If.getConditionVariableDeclStmt());
  if (!If.getCond())
    return stop();
  const Wish Wanted = wishFor(If);
  const Lanes Outcome = test(If.getCond(), Wanted);
  const bool IsAssumed = first(Outcome).has(Assumed | Steered | Opaque);
  const Conditions Outer = Path;
  const Expr *OuterParting = Parting;
  const Threads Before = Active;
  const Threads Passed = enter(Outcome, If.getCond());
  Threads Rest = Active;
  Rest.reset(Passed);
  const bool IsOurs = IsAssumed && !first(Outcome).has(Opaque | Ordered);
  Result.WasTurnedAway |=
      IsOurs &&
      (Wanted == Wish::False ? Rest.none()
                             : Passed.none() && isWorthTaking(If.getThen()));
  if (first(Outcome).has(Loaded) && !first(Outcome).has(Opaque | Ordered)) {
    Result.Branches[If.getThen()] |= Passed.any();
    if (If.getElse())
      Result.Branches[If.getElse()] |= Rest.any();
  }
  if (IsAssumed && Rest.any())
    skip(If.getThen(), /*OwnToo=*/false);
  if (IsAssumed && Passed.any())
    skip(If.getElse(), /*OwnToo=*/false);
  Active = Passed;
  execute(If.getThen());
  std::swap(Active, Rest);
  execute(If.getElse());
  Active |= Rest;
  if (Active == Before)
    Parting = OuterParting;
  // The code that follows is under a test that may jump over it.
  if (Path.Innermost != Outer.Innermost &&
      !hasJump<ReturnStmt, BreakStmt, ContinueStmt>(&If))
    Path = Outer;
}

void Machine::executeLoop(const Stmt &Loop, const Stmt *Declared,
                          const Expr *Test, const Stmt *Step,
                          const Stmt *Body) {
  const Threads OuterBroken = std::exchange(Broken, Threads(Count));
  const Threads OuterContinued = Continued;
  const Conditions Outer = Path;
  const Expr *OuterParting = Parting;
  const uint32_t OuterInterval = Interval, OuterGridInterval = GridInterval;
  const llvm::SaveAndRestore OuterUnevenness(IsInUnevenLoop);
  const uint64_t StepsBefore = Steps;
  unsigned Guessed = 0;
  for (unsigned Iteration = 0; Active.any() && !IsStopped; ++Iteration) {
    bool IsAssumed = false;
    if (Iteration > 0 || !isa<DoStmt>(Loop)) {
      execute(Declared);
      const Lanes Outcome =
          Test ? test(Test, Wish::True) : Lanes{Scalar::of(1)};
      IsAssumed = first(Outcome).has(Assumed | Steered | Opaque) ||
                  (!Test && Iteration > 0 && Path.Innermost != Outer.Innermost);
      IsInUnevenLoop |= Outcome.size() > 1 && first(Outcome).has(Assumed) &&
                        first(Outcome).has(OnThread);
      // A loop that asks code out of sight may be waiting for another thread.
      if (first(Outcome).has(Opaque))
        for (const unsigned Thread : Active.set_bits())
          Lasting[Thread] |= Ordered;
      Broken |= Active;
      Active = enter(Outcome, Test);
      Broken.reset(Active);
      if (IsAssumed && Active.none())
        skip(Body, /*OwnToo=*/false);
    }
    const bool IsCostly = Active.any() && Iteration >= MostUnknownIterations &&
                          Steps - StepsBefore > LoopBudget;
    Result.HasCostlyLoop |= IsCostly;
    if (Active.any() && (Iteration == MostIterations || IsCostly ||
                         (IsAssumed && Guessed++ == MostUnknownIterations))) {
      const Teamwork Widest = skip(&Loop, /*OwnToo=*/true);
      // Where the bound is known, the iterations that are left do run.
      if (!IsAssumed &&
          (Widest == Teamwork::Barrier || Interval != OuterInterval)) {
        ++Interval;
        GridInterval += GridInterval != OuterGridInterval ? 1 : 0;
      }
      if (!IsAssumed && Widest == Teamwork::WarpBarrier)
        passWarpBarrier();
      if (GridInterval != OuterGridInterval)
        Result.GridWaits.clear();
      break;
    }
    Continued.reset();
    if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop))
      execute(Range->getLoopVarStmt());
    execute(Body);
    Active |= Continued;
    if (Step && Active.any())
      evaluate(cast<Expr>(Step));
  }
  Active |= Broken;
  Broken = OuterBroken;
  Continued = OuterContinued;
  if (!hasJump<ReturnStmt>(Body)) {
    Path = Outer;
    Parting = OuterParting;
  }
}

void Machine::executeSwitch(const SwitchStmt &Switch) {
  execute(Switch.getInit());
  execute(Switch.getConditionVariableDeclStmt());
  const auto *Body = dyn_cast<CompoundStmt>(Switch.getBody());
  const Lanes Value = evaluate(Switch.getCond());
  const Numeric Type(Switch.getCond()->getType(), Context);
  const Conditions Outer = Path;
  const bool IsKeptTest = first(Value).isKnown() &&
                          first(Value).has(Assumed | Steered) &&
                          !first(Value).has(Opaque | Ordered);
  if (!Body || !first(Value).isKnown())
    skip(Body, /*OwnToo=*/false);
  llvm::DenseMap<const SwitchCase *, Threads> Entering;
  const SwitchCase *Default = nullptr;
  for (const SwitchCase *Each = Switch.getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(Each); !Case)
      Default = Each;
    else if (Active.any())
      Active.reset(Entering[Each] = enter(
                       compare(*Switch.getCond(), BO_EQ, Value,
                               evaluate(Case->getLHS()), Type,
                               !first(Value).isKnown() &&
                                       prefersElse(Case->getSubStmt(), Body)
                                   ? Wish::False
                                   : Wish::Any),
                       Switch.getCond()));
  const Threads OuterBroken =
      std::exchange(Broken, Default ? Threads(Count) : Active);
  Entering[Default] = Default ? Active : Threads(Count);
  const bool LeavesCaseOut = llvm::any_of(Entering, [](const auto &Each) {
    return Each.first && Each.second.none();
  });
  Active.reset();
  if (Body)
    for (const Stmt *Each : Body->body()) {
      for (; const auto *Label = dyn_cast<SwitchCase>(Each);
           Each = Label->getSubStmt())
        Active |= std::exchange(Entering[Label], Threads(Count));
      execute(Each);
    }
  Active |= std::exchange(Broken, OuterBroken);
  Result.WasTurnedAway |=
      IsKeptTest && (Active.none() || (LeavesCaseOut && isWorthTaking(Body)));
  if (!hasJump<ReturnStmt, ContinueStmt>(Body))
    Path = Outer;
  // A label inside another statement is never reached.
  if (llvm::any_of(Entering,
                   [](const auto &Each) { return Each.second.any(); }))
    stop();
}

} // namespace clang::cutidy::threads
