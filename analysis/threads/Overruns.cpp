// Accesses past the count that a grid was rounded up from.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"

namespace clang::cutidy::threads {

/// The last thread that has an element, and the first that has none. Where each
/// has several, they are the last two of the block.
static std::pair<unsigned, unsigned> edgeOf(const Scenario &Ran) {
  const unsigned Axis = Ran.Rounded->Axis;
  const int64_t Stride = Axis == 0   ? 1
                         : Axis == 1 ? Ran.Block[0]
                                     : Ran.Block[0] * Ran.Block[1];
  const int64_t Position = Ran.takesSeveral()
                               ? Ran.Block[Axis] - 1
                               : Ran.Rounded->Count % Ran.Block[Axis];
  return {(Position - 1) * Stride, Position * Stride};
}

bool Machine::areAllSpare() const {
  const unsigned Axis = Ran.Rounded->Axis;
  return llvm::all_of(Active.set_bits(), [&](unsigned Thread) {
    return Ran.position(Thread)[Axis] >= Ran.Rounded->Count % Ran.Block[Axis];
  });
}

bool Machine::mayGuard(const Lanes &A, const Lanes &B,
                       const Lanes &Outcome) const {
  const auto [Last, Spare] = edgeOf(Ran);
  const auto Differs = [&](const Lanes &Of) {
    return laneOf(Of, Last).identity() != laneOf(Of, Spare).identity();
  };
  if (!Active[Spare] || !Active[Last] || (!Differs(A) && !Differs(B)))
    return false;
  const Scalar &Left = laneOf(A, Spare), &Right = laneOf(B, Spare);
  if (!Left.isKnown() || !Right.isKnown())
    return true;
  const int64_t Bound = std::min(Left.Known, Right.Known);
  return Differs(Outcome) ||
         (Ran.takesSeveral() && std::abs(Bound - Ran.Rounded->Count) <= 1);
}

void Machine::noteSpareWork(const Lanes &Address, const Lanes &Value) {
  if (!Ran.Rounded || Address.size() == 1)
    return;
  const unsigned Spare = edgeOf(Ran).second;
  // What a spare thread has loaded may be from past the end, and no one wants
  // it.
  if (!Active[Spare] || laneOf(Value, Spare).has(Loaded))
    return;
  for (const RoundedCount::Buffer &Each : Ran.Rounded->Buffers)
    if (Each.Address == Address[Spare].Unknown) {
      Result.SparesHaveWork |= Each.IsPadded;
      Result.SparesHaveRoom |= Address[Spare].Known < Each.Bytes;
    }
}

void Machine::checkOverrun(const Lanes &Address, QualType Type,
                           const Spot &At) {
  if (!Ran.Rounded || Address.size() == 1 || !Result.Faults.empty())
    return;
  const RoundedCount &Rounded = *Ran.Rounded;
  const auto IsSure = [&](unsigned Thread) {
    const Scalar &Own = Address[Thread];
    return Active[Thread] && Own.Object == 0 && Own.has(OnBlock) &&
           !Own.has(Loaded | Opaque | Computed | Steered | Assumed) &&
           !(Path[Thread] & (Opaque | Steered));
  };
  const auto Report = [&](unsigned Thread, int64_t Index) {
    Result.IndexPastCount = Index;
    Result.Faults.push_back({Fault::Kind::Overrun, {}, witness(Thread, At)});
  };
  // A guard of a thread's first element does not cover its others. A count that
  // is not constant may be a multiple of them.
  if (Ran.takesSeveral() && !Rounded.IsExample)
    for (const RoundedCount::Buffer &Each : Rounded.Buffers)
      for (const unsigned Thread : Active.set_bits())
        if (Each.Bytes == Rounded.Count * sizeOf(Type, Context) &&
            Address[Thread].Unknown == Each.Address &&
            Address[Thread].Known == Each.Bytes && IsSure(Thread))
          return Report(Thread, Rounded.Count);
  const auto [Last, Spare] = edgeOf(Ran);
  const Scalar &Past = Address[Spare];
  const int64_t LastOfGrid = Ran.Grid[Rounded.Axis] * Rounded.PerBlock - 1;
  if (!IsSure(Spare) || !Active[Last] ||
      Past.identity() == Address[Last].identity() ||
      (Ran.takesSeveral() && Past.Known != LastOfGrid * sizeOf(Type, Context)))
    return;
  const auto Buffer = llvm::find_if(Rounded.Buffers, [&](const auto &Each) {
    return Each.Address == Past.Unknown;
  });
  const bool IsSized = Buffer != Rounded.Buffers.end() && Buffer->Bytes > 0;
  const bool Exceeds =
      IsSized && Past.Known >= Buffer->Bytes &&
      (Ran.takesSeveral()
           ? Buffer->Bytes == Rounded.Count * sizeOf(Type, Context)
           : Address[Last].Known < Buffer->Bytes);
  // Rows that are an unknown distance apart may have room at their ends.
  const bool MayBePadded =
      (Buffer != Rounded.Buffers.end() && Buffer->IsPadded) ||
      llvm::any_of(Active.set_bits(), [&](unsigned Thread) {
        return Ran.position(Thread)[Rounded.Axis] ==
                   Ran.position(Spare)[Rounded.Axis] &&
               Address[Thread].Unknown != Past.Unknown;
      });
  // A kernel that has compared the index with the count knows what it does.
  if (Exceeds || (Rounded.IsGiven && !MayBeGuarded && !MayBePadded))
    Report(Spare, Ran.takesSeveral() ? LastOfGrid : Rounded.Count);
}

} // namespace clang::cutidy::threads
