#include "analysis/threads/Races.h"
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"
#include "llvm/ADT/MapVector.h"

namespace clang::cutidy::threads {

using Kind = Fault::Kind;

/// Whether doing it twice is as doing it once, as with `|=` and a maximum.
static bool isIdempotent(const Expr *Store) {
  const auto *Binary = dyn_cast<BinaryOperator>(Store);
  if (!Binary || Binary->getOpcode() != BO_Assign)
    return Binary && (Binary->getOpcode() == BO_OrAssign ||
                      Binary->getOpcode() == BO_AndAssign);
  const Expr *Value = Binary->getRHS()->IgnoreParenCasts();
  const auto *Inner = dyn_cast<BinaryOperator>(Value);
  return isa<ConditionalOperator>(Value) ||
         (Inner && (Inner->isLogicalOp() || Inner->getOpcode() == BO_Or ||
                    Inner->getOpcode() == BO_And));
}

/// As in `s[t] += s[t + 8]`, where `+=` is a function.
static bool isInCallFor(const Touch &Write, const Touch &Read) {
  const Spot *Call = Write.At->Caller;
  return Call && isa<CXXOperatorCallExpr>(Call->Where) &&
         (Read.At->Caller == Call ||
          Call->Where->getSourceRange().fullyContains(
              Read.At->Where->getSourceRange()));
}

static bool areInOneWarp(const Touch &A, const Touch &B, const Scenario &Ran) {
  return A.Block == B.Block && A.Thread / WarpLanes == B.Thread / WarpLanes &&
         !Ran.IsFunctor;
}

namespace {

/// The data that a run reads from global memory. A store of one only copies.
class LoadedValues {
public:
  explicit LoadedValues(const Record &Run) : Run(Run) {}

  bool has(uint64_t Value) {
    if (Sorted.empty()) {
      for (const Touch &Each : Run.Touches)
        if (Each.Is == Touch::Kind::Read && !Each.Shared)
          Sorted.push_back(Each.Value);
      llvm::sort(Sorted);
    }
    return std::ranges::binary_search(Sorted, Value);
  }

private:
  const Record &Run;
  std::vector<uint64_t> Sorted;
};

/// The touches of one place, in their order.
class Judge {
public:
  Judge(ArrayRef<const Touch *> All, Record &Run, LoadedValues &Loads,
        bool IsByShape)
      : All(All), Run(Run), Loads(Loads), IsByShape(IsByShape) {
    const Touch *Last = nullptr;
    for (const Touch *Each : All) {
      History &Own = Histories[keyOf(*Each)];
      const bool HasRead =
          Own.Read ||
          ReadByAll.contains(
              {Each->Cell, uint64_t{Each->Interval} << 32 | Each->Block});
      if (Each->Is == Touch::Kind::Read) {
        Own.Read = Each;
        if (Each->IsByAll)
          ReadByAll.insert(
              {Each->Cell, uint64_t{Each->Interval} << 32 | Each->Block});
        continue;
      }
      (Each->Is == Touch::Kind::Write ? Own.Write : Own.Atomic) = Each;
      if (HasRead)
        AfterRead.insert(Each);
      else
        Own.WritesFirst = true;
      IsUpdatedTogether |=
          Last && Last->Time == Each->Time && Last->Thread != Each->Thread;
      Last = Each;
    }
  }

  /// False if a store shows that the block which was guessed is too large.
  bool addFaults(std::vector<Fault> &Found) const {
    const SmallVector<const Touch *> Some = representatives();
    for (const auto [Position, Second] : llvm::enumerate(Some))
      for (const Touch *First : ArrayRef(Some).take_front(Position)) {
        if (!areConcurrent(*First, *Second))
          continue;
        for (const auto [Update, Other] :
             {std::pair(First, Second), std::pair(Second, First)})
          if (isUpdate(*Update) && Other->Is != Touch::Kind::Atomic)
            Run.Beside[Update->At->Where].insert(Other->At->Where);
        if (Run.Ran.IsBlockGuessed && !holdsInAnyBlock(*First, *Second)) {
          if (!IsByShape && First->Shared && First->At == Second->At &&
              First->Is == Touch::Kind::Write &&
              Second->Is == Touch::Kind::Write && First->Time != Second->Time &&
              First->Value != Second->Value)
            return false;
        } else if (const std::optional<Kind> Is = kindOf(*First, *Second)) {
          Found.push_back({*Is, *First, *Second});
        }
      }
    return true;
  }

private:
  struct History {
    const Touch *Read = nullptr, *Write = nullptr, *Atomic = nullptr;
    bool WritesFirst = false;
  };

  static std::pair<uint64_t, uint64_t> keyOf(const Touch &Of) {
    return {Of.Cell,
            (uint64_t{Of.Interval} << 32) + (Of.Block << 16) + Of.Thread};
  }

  /// For each expression, threads of the same warp, of another, and of another
  /// block.
  SmallVector<const Touch *> representatives() const {
    constexpr size_t MostOfOneSpot = 10, Most = 96;
    llvm::DenseMap<std::pair<const Expr *, Touch::Kind>,
                   SmallVector<const Touch *, 4>>
        Kept;
    SmallVector<const Touch *> Some;
    for (const Touch *Each : All) {
      auto &Alike = Kept[{Each->At->Where, Each->Is}];
      const auto InBlock = llvm::count_if(Alike, [&](const Touch *Other) {
        return Other->Block == Each->Block;
      });
      const auto InWarp = llvm::count_if(Alike, [&](const Touch *Other) {
        return Other->Block == Each->Block &&
               Other->Thread / WarpLanes == Each->Thread / WarpLanes;
      });
      if (Some.size() < Most && Alike.size() < MostOfOneSpot && InBlock < 5 &&
          InWarp < 3 &&
          llvm::none_of(
              Alike,
              [&](const Touch *Other) {
                return Other->Block == Each->Block &&
                       Other->Thread == Each->Thread &&
                       Other->WarpInterval == Each->WarpInterval;
              })) {
        Alike.push_back(Each);
        Some.push_back(Each);
      }
    }
    return Some;
  }

  bool areConcurrent(const Touch &A, const Touch &B) const {
    return A.Block != B.Block ||
           (A.Thread != B.Thread && A.Interval == B.Interval &&
            (!areInOneWarp(A, B, Run.Ran) || A.WarpInterval == B.WarpInterval));
  }

  /// Where code has the size of its block as a constant, a larger block makes
  /// two strides overlap. No such pair is a witness.
  bool holdsInAnyBlock(const Touch &A, const Touch &B) const {
    unsigned Differing = 0;
    int64_t Farthest = 0, Highest = 0;
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      const int64_t One = Run.Ran.position(A.Thread)[Axis],
                    Other = Run.Ran.position(B.Thread)[Axis];
      const int64_t Distance = std::abs(One - Other);
      Highest = std::max({Highest, One, Other});
      Differing +=
          (Distance > 0 ? 1 : 0) +
          (Run.Blocks[A.Block][Axis] != Run.Blocks[B.Block][Axis] ? 1 : 0);
      Farthest = std::max(Farthest, Distance);
    }
    const bool BothWrite =
        Histories.lookup(keyOf(A)).Write && Histories.lookup(keyOf(B)).Write;
    // Diagonal neighbours further out may meet only because a row is too long.
    return Differing == 1 ? Farthest <= 1 || !BothWrite || A.Time == B.Time
                          : Farthest <= 1 && Highest <= 2;
  }

  bool isUpdate(const Touch &Write) const {
    return Write.Is == Touch::Kind::Write && AfterRead.contains(&Write);
  }

  std::optional<Kind> kindOf(const Touch &A, const Touch &B) const {
    const uint16_t Address = A.AddressTaints | B.AddressTaints;
    const bool IsByData = IsByShape || (Address & Steered);
    if (isUpdate(A) && isUpdate(B)) {
      // Threads that all store one value lose nothing, unless they meant to
      // add.
      const bool IsComputed = ((A.ValueTaints & B.ValueTaints) & Fetched) &&
                              !isIdempotent(A.At->Where) &&
                              !(A.Value == B.Value && Loads.has(A.Value));
      if ((A.Value == B.Value || IsByShape) && !IsComputed &&
          (A.Value == B.Value || !(A.ValueTaints & (Loaded | OnThread))))
        return std::nullopt;
      if (!IsByData)
        return A.Shared && A.IsSpecial && areInOneWarp(A, B, Run.Ran)
                   ? Kind::Lockstep
               : A.Shared && (!IsUpdatedTogether || A.At != B.At)
                   ? Kind::MissingBarrier
                   : Kind::LostUpdate;
      if (IsByShape && A.Cell == B.Cell)
        return std::nullopt;
      // What a group of threads loads together is where its own part begins.
      const bool IsOfEachThread =
          !(Address & (OnThread | OnBlock)) ||
          (A.Block == B.Block && std::abs(A.Thread - B.Thread) == 1);
      return IsOfEachThread &&
                     ((Address & Quotient) != 0) != ((Address & Remainder) != 0)
                 ? Kind::UpdateOfBin
                 : Kind::UpdateAtLoadedIndex;
    }
    // The outcomes that we chose for tests of data may give one index twice,
    // where no data would.
    const auto IsCounted = [](const Touch &Each) {
      return (Each.AddressTaints & (Loaded | Assumed)) == (Loaded | Assumed);
    };
    if (IsByData || IsCounted(A) || IsCounted(B) ||
        (A.Is == B.Is && A.Is != Touch::Kind::Write))
      return std::nullopt;
    if (A.Is != Touch::Kind::Write && B.Is != Touch::Kind::Write)
      return besideAtomic(A.Is == Touch::Kind::Read ? A : B);
    const Touch &Write = B.Is == Touch::Kind::Write ? B : A,
                &Other = &Write == &A ? B : A;
    if (isHarmless(Write, Other))
      return std::nullopt;
    if (!Write.Shared)
      return Kind::RacingStore;
    // A step of a reduction, as `s[t] += s[t + 8]`, or one that keeps a
    // minimum.
    const bool IsInPlace =
        Other.Is == Touch::Kind::Read &&
        ((isUpdate(Write) &&
          (Write.Time - Other.Time + 1 <= 2 || isInCallFor(Write, Other))) ||
         (Other.Time <= Write.Time && (Write.PathTaints & Steered) &&
          (Write.ValueTaints & Fetched)));
    return areInOneWarp(A, B, Run.Ran) &&
                   (A.IsSpecial || B.IsSpecial || IsInPlace)
               ? Kind::Lockstep
               : Kind::MissingBarrier;
  }

  std::optional<Kind> besideAtomic(const Touch &Read) const {
    if (Read.IsSpecial || llvm::any_of(All, [](const Touch *Each) {
          return Each->Is == Touch::Kind::Atomic && Each->IsSpecial;
        }))
      return std::nullopt;
    const bool SparesAtomic = llvm::any_of(All, [&](const Touch *Each) {
      return Each->Is == Touch::Kind::Atomic && AfterRead.contains(Each) &&
             Each->Time >= Read.Time;
    });
    if (SparesAtomic || (!Read.Shared && !Histories.lookup(keyOf(Read)).Atomic))
      return Kind::ReadBesideAtomic;
    return Read.Shared ? Kind::MissingBarrier : Kind::RacingStore;
  }

  bool isHarmless(const Touch &Write, const Touch &Other) const {
    // Flags in global memory, and stores under a test of data, are often meant
    // to be seen by whoever comes later.
    if (!Write.Shared && (Other.Is == Touch::Kind::Write || Write.IsSpecial ||
                          Other.IsSpecial || (Write.PathTaints & Steered)))
      return true;
    // A copy of a whole object may have no use for the member that is changed.
    // A thread that reads its own and stores it back may change only one,
    // unless it is a library's vector.
    const CXXRecordDecl *Stored =
        Write.At->Where->getType()->getAsCXXRecordDecl();
    if (!Write.Shared && Other.At->Where->getType()->isRecordType() &&
        (!Stored || (isUpdate(Write) && isUserCode(*Stored))))
      return true;
    if (Other.Is == Touch::Kind::Write)
      return Write.Value == Other.Value ||
             ((Write.ValueTaints | Other.ValueTaints) &
              (Opaque | Computed | Garbage)) ||
             (Write.PathTaints & Other.PathTaints & Steered);
    if (Other.Is == Touch::Kind::Atomic)
      return false;
    // The store changes nothing, or the reader stores the same itself.
    const bool AllAgree = llvm::all_of(All, [&](const Touch *Each) {
      return Each->Is == Touch::Kind::Read ||
             (Each->Is == Touch::Kind::Write &&
              (Each->Value == Write.Value ||
               (Each->ValueTaints & (Opaque | Computed))));
    });
    const bool IsOfOneFlag =
        !(Write.ValueTaints & (Fetched | Loaded)) &&
        (Write.PathTaints & Steered) &&
        llvm::any_of(All, [&](const Touch *Each) { return isUpdate(*Each); });
    const History Reader = Histories.lookup(keyOf(Other));
    const bool StoresSame =
        Reader.Write &&
        (Reader.WritesFirst || !(Reader.Write->ValueTaints & Fetched) ||
         Reader.Write->Value == Write.Value);
    return (Other.Time <= Write.Time && Other.Value == Write.Value) ||
           (AllAgree && (StoresSame || IsOfOneFlag)) ||
           (Write.IsSpecial && Other.IsSpecial &&
            !(Write.ValueTaints & (Fetched | Loaded | OnThread)));
  }

  ArrayRef<const Touch *> All;
  Record &Run;
  LoadedValues &Loads;
  /// The touches are of one place only if their threads load the same.
  bool IsByShape;
  /// Several threads write it in one statement, so no barrier could part them.
  bool IsUpdatedTogether = false;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, History> Histories;
  llvm::DenseSet<const Touch *> AfterRead;
  llvm::DenseSet<std::pair<uint64_t, uint64_t>> ReadByAll;
};

} // namespace

/// Whether the race would be none if the lanes of a warp kept in step. A test
/// of data may have let only a few threads through, and so hide other warps.
static bool isSettledByLockstep(const Fault &Race, const Scenario &Ran) {
  const Touch &A = Race.First, &B = Race.Second;
  return areInOneWarp(A, B, Ran) && (A.Time != B.Time || A.Is != B.Is) &&
         !((A.PathTaints | B.PathTaints) & Steered);
}

static bool needsBarrier(const Fault &Race) {
  return Race.Is == Kind::MissingBarrier || Race.Is == Kind::RacingStore;
}

void findRaces(Record &Run) {
  if (Run.Misfits)
    return;
  std::vector<Fault> Found = racesOfLoadedIndices(Run);
  // A kernel that never waits, and whose warps never meet, was laid out for
  // lockstep.
  bool CountsOnLockstep = Found.empty() && !Run.Cooperates &&
                          Run.Ran.threads() > WarpLanes &&
                          !Run.Ran.IsBlockGuessed && !Run.Ran.IsFunctor &&
                          !Run.IsPastBudget && !Run.HasCostlyLoop;
  LoadedValues Loads(Run);
  for (const bool IsByShape : {false, true}) {
    const auto KeyOf = [&](const Touch &Each) {
      return mix(IsByShape ? Each.Shape : Each.Cell,
                 Each.Shared ? (uint64_t{Each.Interval} << 16) + Each.Block
                             : Each.GridInterval) >>
             1;
    };
    const auto Counts = [&](const Touch &Each) {
      return !IsByShape || (Each.AddressTaints & Loaded);
    };
    llvm::MapVector<uint64_t, SmallVector<const Touch *, 2>> Places;
    for (const Touch &Each : Run.Touches)
      if (Each.Is != Touch::Kind::Read && Counts(Each))
        Places[KeyOf(Each)];
    for (const Touch &Each : Run.Touches)
      if (const auto Place =
              Counts(Each) ? Places.find(KeyOf(Each)) : Places.end();
          Place != Places.end())
        Place->second.push_back(&Each);
    llvm::DenseSet<std::tuple<const Expr *, const Expr *, unsigned>> Seen;
    for (const auto &[Key, All] : Places) {
      const Touch &Leader = *All.front();
      if (llvm::all_of(All, [&](const Touch *Each) {
            return Each->Thread == Leader.Thread && Each->Block == Leader.Block;
          }))
        continue;
      std::vector<Fault> Own;
      Run.Misfits |= !Judge(All, Run, Loads, IsByShape).addFaults(Own);
      CountsOnLockstep &= llvm::all_of(Own, [&](const Fault &Each) {
        return !needsBarrier(Each) || isSettledByLockstep(Each, Run.Ran);
      });
      for (const Fault &Each : Own)
        if (Seen.insert({Each.First.At->Where, Each.Second.At->Where,
                         llvm::to_underlying(Each.Is)})
                .second)
          Found.push_back(Each);
    }
  }
  for (Fault &Each : Found)
    if (CountsOnLockstep && needsBarrier(Each))
      Each.Is = Kind::Lockstep;
  std::ranges::sort(Found, {}, [](const Fault &Each) {
    return std::tuple(Each.Second.Time & 0xFFFFFF, Each.Is, Each.First.Time,
                      Each.Second.Thread);
  });
  llvm::append_range(Run.Faults, Found);
  Run.Touches = {};
}

} // namespace clang::cutidy::threads
