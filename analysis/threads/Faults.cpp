#include "analysis/threads/Faults.h"
#include "analysis/ast/Attached.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Syntax.h"
#include "analysis/threads/Machine.h"
#include "analysis/threads/Races.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy::threads {

using Kind = Fault::Kind;

const Findings &Findings::of(const DeviceModel &Model) {
  return attached<Findings>(Model.references().context(), Model);
}

static bool hasDivergentBarrier(const Record &Run) {
  return llvm::any_of(Run.Faults, [](const Fault &Found) {
    return Found.Is <= Kind::PartialCollective;
  });
}

/// Null if the code fits none of the blocks that we may guess.
const Record *Findings::runFitting(Scenario Next) {
  SmallVector<Extent> Blocks = smallerBlocks(Next.Block);
  Blocks.insert(Blocks.begin(), Next.Block);
  for (const Extent &Each : Blocks) {
    Next.Block = Each;
    Record &Made = Runs.emplace_back(Next);
    run(Made, /*IsSplit=*/false);
    findRaces(Made);
    if (!Made.Misfits)
      return &Made;
    Runs.pop_back();
    // An argument may have been given the size that was guessed.
    Next.Arguments.clear();
  }
  return nullptr;
}

Findings::Findings(const DeviceModel &Model) {
  for (const Scenario &Each : findScenarios(Model))
    if (const Record *First = runFitting(Each);
        First && !keepWithSplit(*First) && !Each.Rounded)
      runOtherBranches(*First);
}

bool Findings::keepWithSplit(const Record &Agreed) {
  // A fix asks this run too where a new barrier would be reached by all.
  const bool MayWait =
      Agreed.Cooperates || llvm::any_of(Agreed.Faults, [](const Fault &Found) {
        return Found.Is == Kind::MissingBarrier;
      });
  bool Diverges = hasDivergentBarrier(Agreed);
  if (MayWait && Agreed.MaySplit && !Agreed.Ran.Rounded) {
    Record &Split = Runs.emplace_back(Agreed.Ran);
    Split.Sought = Agreed.Sought;
    Split.IsContrary = Agreed.IsContrary;
    run(Split, /*IsSplit=*/true);
    std::erase_if(Split.Faults, [](const Fault &Found) {
      return Found.Is == Kind::Uninitialised;
    });
    if (!Diverges) {
      Diverges = hasDivergentBarrier(Split);
      keepCauses(Split, Diverges);
    }
  }
  keepCauses(Agreed, Diverges);
  // Another path may show the same fault as one of another kind.
  return Diverges ||
         !llvm::all_of(Agreed.Faults, std::mem_fn(&Fault::isOftenRight));
}

void Findings::runOtherBranches(const Record &First) {
  constexpr unsigned MostRuns = 3;
  llvm::DenseMap<const Stmt *, bool> Taken;
  const Record *Last = &First;
  for (unsigned Round = 0; Round < MostRuns && !Last->IsPastBudget; ++Round) {
    llvm::DenseSet<const Stmt *> Sought;
    for (const auto &[Branch, IsTaken] : Last->Branches)
      Taken[Branch] |= IsTaken;
    for (const auto &[Branch, IsTaken] : Taken)
      if (!IsTaken && mayReachOthers(Branch))
        Sought.insert(Branch);
    const bool IsContrary = Last->IsContrary || Last->WasTurnedAway;
    if (IsContrary == Last->IsContrary &&
        (Sought.empty() || Sought == Last->Sought))
      return;
    Record &Next = Runs.emplace_back(First.Ran);
    Next.Sought = std::move(Sought);
    Next.IsContrary = IsContrary;
    run(Next, /*IsSplit=*/false);
    findRaces(Next);
    if (Next.Misfits)
      return Runs.pop_back();
    if (keepWithSplit(Next))
      return;
    Last = &Next;
  }
}

void Findings::keepCauses(const Record &Run, bool Diverges) {
  const auto Has = [&](std::initializer_list<Kind> Any) {
    return llvm::any_of(Run.Faults, [&](const Fault &Each) {
      return llvm::is_contained(Any, Each.Is);
    });
  };
  // Threads that miss each other also race, and read what is not yet written.
  const bool MissesLanes = Has({Kind::AbsentLanes, Kind::LaneOutsideMask});
  const bool Races = Has({Kind::MissingBarrier, Kind::ReusedStorage});
  SmallVector<const Fault *> Kept;
  for (const Fault &Each : Run.Faults) {
    const bool IsOfBarrier =
        Each.Is == Kind::DivergentBarrier || Each.Is == Kind::PartialCollective;
    const bool IsOfMask =
        Each.Is == Kind::AbsentLanes || Each.Is == Kind::LaneOutsideMask;
    const bool IsUpdate =
        Each.Is >= Kind::LostUpdate && Each.Is <= Kind::UpdateOfBin;
    const bool IsEffect =
        (Diverges && !IsOfBarrier && !IsUpdate) ||
        (MissesLanes && !IsOfBarrier && !IsOfMask && !IsUpdate) ||
        (Races &&
         (Each.Is == Kind::Lockstep || Each.Is == Kind::Uninitialised));
    const auto Shares = [&](const Fault &Other) {
      return llvm::any_of(
          std::array{Each.First.At, Each.Second.At}, [&](const Spot *Own) {
            return Own &&
                   ((Other.First.At && Own->Where == Other.First.At->Where) ||
                    Own->Where == Other.Second.At->Where);
          });
    };
    // An update that is lost also races with its own reads.
    const bool IsPartOfUpdate =
        !IsUpdate && Each.Is != Kind::Uninitialised &&
        llvm::any_of(Run.Faults, [&](const Fault &Other) {
          return Other.Is >= Kind::LostUpdate &&
                 Other.Is <= Kind::UpdateOfBin && Shares(Other);
        });
    const bool IsRepeated = llvm::any_of(Kept, [&](const Fault *Other) {
      if (IsOfBarrier || IsOfMask)
        return Other->Test == Each.Test || Shares(*Other);
      if (Other->Is != Each.Is)
        return false;
      const bool IsOfSameMemory =
          Each.Second.Shared && Other->Second.Shared == Each.Second.Shared;
      return Shares(*Other) || (!IsUpdate && IsOfSameMemory) ||
             (Each.Is == Kind::MissingBarrier &&
              Other->Second.Interval == Each.Second.Interval) ||
             Each.Is == Kind::RacingStore;
    });
    if (IsEffect || IsPartOfUpdate || IsRepeated ||
        (Run.Ran.Rounded.has_value() != (Each.Is == Kind::Overrun)))
      continue;
    Kept.push_back(&Each);
    // Another launch of the kernel may meet the same fault at another place.
    if (llvm::none_of(All, [&](const Finding &Other) {
          return Other.Run != &Run && Other.Found.Is == Each.Is &&
                 Other.Run->Ran.Entry->getEndLoc() ==
                     Run.Ran.Entry->getEndLoc();
        }))
      All.push_back({&Run, Each});
  }
}

static std::string spell(const Extent &Position, const Extent &Size) {
  if (Size[1] == 1 && Size[2] == 1)
    return llvm::itostr(Position[0]);
  return "(" + llvm::itostr(Position[0]) + ", " + llvm::itostr(Position[1]) +
         (Size[2] > 1 ? ", " + llvm::itostr(Position[2]) : "") + ")";
}

std::string Finding::who(const Touch &Of) const {
  const Scenario &Ran = Run->Ran;
  const bool ShowsBlock =
      Run->Blocks[Of.Block] != Extent{} ||
      (Found.First.At && Found.First.Block != Found.Second.Block);
  return (Ran.IsFunctor ? "element " : "thread ") +
         spell(Ran.position(Of.Thread), Ran.Block) +
         (ShowsBlock ? " of block " + spell(Run->Blocks[Of.Block], Ran.Grid)
                     : "");
}

std::string Finding::both() const {
  const Scenario &Ran = Run->Ran;
  if (Found.First.Block != Found.Second.Block)
    return who(Found.First) + " and " + who(Found.Second);
  return (Ran.IsFunctor ? "elements " : "threads ") +
         spell(Ran.position(Found.First.Thread), Ran.Block) + " and " +
         spell(Ran.position(Found.Second.Thread), Ran.Block);
}

std::string Finding::place(const Touch &Of) const {
  const ASTContext &Context = Run->Ran.Entry->getASTContext();
  if (Of.Shared) {
    std::string Name = nameOf(*Of.Shared).str();
    int64_t Offset = Of.Offset;
    for (const ArrayType *Array = Context.getAsArrayType(Of.Shared->getType());
         Array && Of.IsOffsetKnown;
         Array = Context.getAsArrayType(Array->getElementType())) {
      const int64_t Size =
          std::max<int64_t>(sizeOf(Array->getElementType(), Context), 1);
      Name += "[" + llvm::itostr(Offset / Size) + "]";
      Offset %= Size;
    }
    return "'" + Name + "'";
  }
  const Expr *Written = Of.At->Where;
  if (const auto *Binary = dyn_cast<BinaryOperator>(Written);
      Binary && Of.Is == Touch::Kind::Write)
    Written = Binary->getLHS();
  else if (const auto *Unary = dyn_cast<UnaryOperator>(Written);
           Unary && Unary->isIncrementDecrementOp())
    Written = Unary->getSubExpr();
  const StringRef Text = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Written->getSourceRange()),
      Context.getSourceManager(), Context.getLangOpts());
  return Text.empty() || Text.find_first_of("\r\n") != StringRef::npos ||
                 isa<CXXOperatorCallExpr>(Of.At->Where)
             ? "one place"
             : ("'" + Text + "'").str();
}

Notes Finding::notes(const Expr &Where, const Twine &Witness) const {
  Notes Trail = {{Where.getBeginLoc(), Witness.str()}};
  for (const Spot *Each = Found.Second.At->Caller; Each; Each = Each->Caller)
    Trail.push_back({Each->Where->getBeginLoc(), "called from here"});
  for (const Spot *Each = Found.First.At ? Found.First.At->Caller : nullptr;
       Each; Each = Each->Caller)
    if (llvm::none_of(Trail, [&](const Note &Other) {
          return Other.Location == Each->Where->getBeginLoc();
        }))
      Trail.push_back(
          {Each->Where->getBeginLoc(), "the other one is called from here"});
  const Scenario &Ran = Run->Ran;
  const std::string Size = llvm::utostr(Ran.threads()) +
                           (Ran.threads() == 1 ? " thread" : " threads");
  if (Ran.IsFunctor)
    Trail.push_back({Ran.Start->getBeginLoc(), "this call runs it in parallel",
                     NoteKind::DeviceCall});
  else if (Ran.IsBlockGuessed)
    Trail.push_back({Ran.Entry->getLocation(),
                     "no launch in sight gives the size of its blocks, so "
                     "it was run with " +
                         Size});
  else if (Ran.Start)
    Trail.push_back({Ran.Start->getBeginLoc(),
                     "launched here, with " + Size + " in a block",
                     NoteKind::DeviceCall});
  return Trail;
}

} // namespace clang::cutidy::threads
