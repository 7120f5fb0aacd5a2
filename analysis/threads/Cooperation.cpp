// Barriers, the functions of a warp, and collectives.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"

namespace clang::cutidy::threads {

void Machine::passWarpBarrier() {
  for (int Thread = Active.find_first(); Thread >= 0;
       Thread = Active.find_next(
           std::min<unsigned>(Thread | (WarpLanes - 1), Count - 1)))
    ++WarpIntervals[Thread / WarpLanes];
}

void Machine::waitFor(Fault::Kind Is, const Expr &Site, Threads Missing,
                      Teamwork Does, uint32_t Mask) {
  constexpr size_t MostWaits = 64;
  const int Absent = Missing.find_first();
  if (Absent < 0 || Waits.size() == MostWaits)
    return;
  // One of the same warp, if there is one.
  const int Near = Active.find_first_in(Absent & ~(WarpLanes - 1), Count);
  const int Present = Near < 0 ? Active.find_first() : Near;
  if (!isInDoubt(Present) && !isInDoubt(Absent))
    Waits.push_back({{Is, witness(Absent, spotOf(Site)),
                      witness(Present, spotOf(Site)), Parting},
                     Active,
                     std::move(Missing),
                     Does,
                     Mask});
}

void Machine::settleWaits(bool AtBarrier) {
  std::erase_if(Waits, [&](const Wait &Each) {
    const bool IsShown = Active.anyCommon(Each.Missing) &&
                         (AtBarrier || Active.anyCommon(Each.Arrived));
    if (IsShown)
      Result.Faults.push_back(Each.Found);
    return IsShown;
  });
}

void Machine::barrier(const Expr &Site) {
  settleWaits(/*AtBarrier=*/true);
  Threads Missing = Active;
  Missing.flip().reset(Ended);
  waitFor(Fault::Kind::DivergentBarrier, Site, std::move(Missing),
          Teamwork::Barrier);
  ++Interval;
}

void compareGridWaits(Record &Result) {
  const auto [Fewest, Most] = std::ranges::minmax_element(
      Result.GridWaits, {}, [](const auto &Each) { return Each.size(); });
  if (Result.GridWaits.empty() || Result.Misfits ||
      Fewest->size() == Most->size())
    return;
  const Touch &Extra =
      *std::ranges::mismatch(*Most, *Fewest,
                             [](const Touch &A, const Touch &B) {
                               return A.At->Where == B.At->Where;
                             })
           .in1;
  Touch Absent = Extra;
  Absent.Block = static_cast<uint16_t>(Fewest - Result.GridWaits.begin());
  Result.Faults.push_back({Fault::Kind::DivergentBarrier, Absent, Extra});
}

void Machine::checkMask(const CallExpr &Call, Teamwork Does,
                        const Lanes &Mask) {
  const Threads All = Active;
  for (unsigned Base = 0; Base < Count; Base += WarpLanes) {
    const unsigned End = std::min(Base + WarpLanes, Count);
    const int Leader = All.find_first_in(Base, End);
    if (Leader < 0 || !laneOf(Mask, Leader).isKnown() ||
        laneOf(Mask, Leader).has(Opaque))
      continue;
    const auto Named = static_cast<uint32_t>(laneOf(Mask, Leader).Known);
    Threads Missing(Count);
    for (unsigned Thread = Base; Thread < End; ++Thread) {
      const Scalar &Own = laneOf(Mask, Thread);
      Missing[Thread] = !All[Thread] && !Ended[Thread] &&
                        ((Named >> (Thread - Base)) & 1) != 0;
      if (All[Thread] && Own.isKnown() && !isInDoubt(Thread) &&
          ((Own.Known >> (Thread - Base)) & 1) == 0) {
        // With no test, the mask tells the size of the block.
        Result.Misfits |= Ran.IsBlockGuessed && !Parting;
        Result.Faults.push_back({Fault::Kind::LaneOutsideMask,
                                 {},
                                 witness(Thread, spotOf(Call)),
                                 Parting});
        return;
      }
    }
    // Lanes may meet from the two sides of a branch.
    if (Missing.any() && !std::erase_if(Waits, [&](const Wait &Each) {
          return Each.Does == Does && Each.Mask == Named &&
                 Each.Missing[Leader] && Each.Found.Second.At != &spotOf(Call);
        }))
      waitFor(Fault::Kind::AbsentLanes, Call, std::move(Missing), Does, Named);
  }
}

/// The lane that a shuffle reads; its own if that is out of range.
static int64_t sourceOf(Teamwork Does, int64_t Lane, int64_t Operand,
                        int64_t Width) {
  const int64_t Base = Lane / Width * Width;
  const int64_t Source =
      Does == Teamwork::Shuffle       ? Base + (Operand & (Width - 1))
      : Does == Teamwork::ShuffleUp   ? Lane - Operand
      : Does == Teamwork::ShuffleDown ? Lane + Operand
                                      : Lane ^ (Operand & (WarpLanes - 1));
  return Source >= Base + Width ||
                 Source < (Does == Teamwork::ShuffleXor ? 0 : Base)
             ? Lane
             : Source;
}

Lanes Machine::callWarp(const CallExpr &Call, Teamwork Does,
                        ArrayRef<Lanes> Arguments) {
  if (Ran.Block[0] % WarpLanes == 0 || !Ran.IsBlockGuessed)
    checkMask(Call, Does, Arguments.front());
  passWarpBarrier();
  if (Does == Teamwork::WarpBarrier)
    return {Scalar()};
  if (Arguments.size() < 2 || Does == Teamwork::WarpOther ||
      !Call.getType()->isScalarType())
    return resultOf(Call, fresh(Opaque));

  if (Does == Teamwork::Ballot || Does == Teamwork::VoteAny ||
      Does == Teamwork::VoteAll) {
    const Lanes Votes =
        compare(Call, BO_NE, Arguments[1], {Scalar()}, {}, Wish::Any);
    SmallVector<Scalar> Yes(WarpIntervals.size()), Voters(WarpIntervals.size());
    for (const unsigned Thread : Active.set_bits()) {
      Yes[Thread / WarpLanes].Known |= laneOf(Votes, Thread).Known
                                       << (Thread % WarpLanes);
      Yes[Thread / WarpLanes].Taints |=
          laneOf(Votes, Thread).Taints & ~(Stretched | Garbage);
      Voters[Thread / WarpLanes].Known |= int64_t{1} << (Thread % WarpLanes);
    }
    return forEachThread([&](unsigned Thread) {
      const Scalar &Mask = laneOf(Arguments[0], Thread);
      Scalar Tally = Yes[Thread / WarpLanes];
      Tally.Known &= Mask.Known;
      Tally.Taints |=
          (Mask.isKnown() ? 0 : Opaque) | (Tally.has(Loaded) ? Steered : 0);
      if (Does != Teamwork::Ballot)
        Tally.Known = Does == Teamwork::VoteAny
                          ? Tally.Known != 0
                          : Tally.Known ==
                                (Voters[Thread / WarpLanes].Known & Mask.Known);
      return Tally;
    });
  }
  return forEachThread([&](unsigned Thread) {
    const Scalar Operand = Arguments.size() > 2 ? laneOf(Arguments[2], Thread)
                                                : Scalar::unknown(1);
    const Scalar Width = Arguments.size() > 3 ? laneOf(Arguments[3], Thread)
                                              : Scalar::of(WarpLanes);
    const unsigned Base = Thread & ~(WarpLanes - 1);
    if (!Operand.isKnown() || !Width.isKnown() || Width.Known < 1 ||
        Width.Known > WarpLanes)
      return Scalar::unknown(mix(mix(Time, Operand.identity()),
                                 Does == Teamwork::Shuffle ? Base : Thread),
                             Opaque);
    const auto Source = static_cast<unsigned>(
        Base + sourceOf(Does, Thread - Base, Operand.Known, Width.Known));
    if (Source < Count && Active[Source])
      return laneOf(Arguments[1], Source);
    const Scalar &Mask = laneOf(Arguments[0], Thread);
    // A lane that has ended is not waited for, but it has no value to give.
    if (Source < Count && Ended[Source] && Mask.isKnown() &&
        ((Mask.Known >> (Source - Base)) & 1) != 0 && !Input.isSplit() &&
        !Ran.IsBlockGuessed)
      return garbage({Fault::Kind::AbsentLanes, witness(Source, spotOf(Call)),
                      witness(Thread, spotOf(Call)), Parting},
                     false);
    return Scalar::unknown(mix(Time, Thread), Opaque);
  });
}

void Machine::callCollective(const CallExpr &Call, const Lanes &Object) {
  const Lanes Storage = loadOwn(Object);
  const Touch Now = witness(Active.find_first(), spotOf(Call));
  // Loads and stores that need no storage are each thread's own.
  if (Storage.front().Object < 2 &&
      entryOf(Call.getDirectCallee()).Does != Effect::Unknown)
    return;
  if (Threads Missing = Active; Missing.flip().any() &&
                                !isInDoubt(Now.Thread) &&
                                !isInDoubt(Missing.find_first()))
    Result.Faults.push_back({Fault::Kind::PartialCollective,
                             witness(Missing.find_first(), *Now.At), Now,
                             Parting});
  ++Interval;
  if (Storage.size() > 1 ||
      Objects[Storage.front().Object].Is != Object::Kind::Shared ||
      Count <= WarpLanes)
    return;
  Touch &Last = Collectives[Storage.front().identity()];
  if (Last.At && Last.Interval == Now.Interval && !isInDoubt(Now.Thread) &&
      !Input.isSplit())
    Result.Faults.push_back({Fault::Kind::ReusedStorage, Last, Now});
  Last = witness(Now.Thread, *Now.At);
  Last.Shared = Objects[Storage.front().Object].Variable;
}

std::optional<Lanes> Machine::cooperate(const CallExpr &Call,
                                        ArrayRef<const Expr *> Written,
                                        ArrayRef<Lanes> Arguments) {
  const Teamwork Does = entryOf(Call.getDirectCallee()).Threads;
  const QualType First =
      Written.empty() ? QualType()
                      : Written.front()->IgnoreParenImpCasts()->getType();
  if (Does == Teamwork::Lane)
    return Ran.IsFunctor ? fresh(Opaque) : forEachThread([](unsigned Thread) {
      return Scalar::of(Thread % WarpLanes, OnThread);
    });
  const bool IsCollective =
      !First.isNull() && !entryOf(First).BlockSizes.empty() &&
      isa<CXXMemberCallExpr>(Call) && Does != Teamwork::MaySync;
  const bool IsOfGroup = !First.isNull() &&
                         entryOf(First).Threads != Teamwork::Unknown &&
                         Does != Teamwork::Alone;
  if (!IsCollective && !IsOfGroup &&
      (Does < Teamwork::Barrier || Does > Teamwork::WarpOther) &&
      Does != Teamwork::GroupSync)
    return std::nullopt;
  Result.Cooperates = true;
  // The elements of a parallel call have no warps or blocks that we know.
  if (Ran.IsFunctor) {
    stop();
    return {{Scalar()}};
  }
  if (IsOfGroup)
    return callGroup(Call, First);
  if (IsCollective) {
    callCollective(Call, Arguments.front());
    for (const auto [Each, Passed] :
         llvm::drop_begin(llvm::zip(Written, Arguments)))
      if (Each->isGLValue() || Each->getType()->isPointerType())
        escape(Passed);
    return resultOf(Call, fresh(Opaque));
  }
  // A group of a kind that we do not know may be any.
  if (Does == Teamwork::GroupSync) {
    ++Interval;
    IsOrderedGlobally = true;
    return {{Scalar()}};
  }
  if (Does >= Teamwork::WarpBarrier)
    return Arguments.empty() ? std::nullopt
                             : std::optional(callWarp(Call, Does, Arguments));
  barrier(Call);
  if (Arguments.empty())
    return {{Scalar()}};
  const Lanes Votes =
      compare(Call, BO_NE, Arguments.front(), {Scalar()}, {}, Wish::Any);
  Scalar Tally;
  for (const unsigned Thread : Active.set_bits()) {
    Tally.Known += laneOf(Votes, Thread).Known;
    Tally.Taints |=
        laneOf(Votes, Thread).Taints & ~(Stretched | OnThread | Garbage);
  }
  if (Does != Teamwork::BarrierCount)
    Tally.Known = Does == Teamwork::BarrierAny
                      ? Tally.Known > 0
                      : Tally.Known == static_cast<int64_t>(Active.count());
  Tally.Taints |= Tally.has(Loaded) ? Steered : 0;
  return {{Tally}};
}

} // namespace clang::cutidy::threads
