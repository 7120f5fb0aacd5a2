// Puts the threads' tests to the input, and gives each thread its outcome.
#include "analysis/threads/Machine.h"

namespace clang::cutidy::threads {

std::optional<unsigned> Machine::endOfCount(const Decisions::Question &Asked,
                                            const Lanes &A,
                                            const Lanes &B) const {
  const auto GapOf = [&](unsigned Thread) {
    return difference(laneOf(A, Thread), laneOf(B, Thread), Asked.Type);
  };
  const Scalar Leader = difference(first(A), first(B), Asked.Type);
  // A loop's bound from the host is too often a multiple; a row's length is
  // not.
  const bool MayEndAnywhere =
      Leader.has(Loaded)
          ? Leader.has(OfOwnPart) && !Leader.has(Steered | Ordered)
          : !Asked.Varies && Asked.Wanted != Wish::True;
  if (!MayEndAnywhere || Leader.isKnown() ||
      Leader.has(Opaque | Computed | MayBeRound) || Asked.Type.IsReal ||
      !BinaryOperator::isRelationalOp(Asked.Operator) ||
      (Ran.IsBlockGuessed && !Leader.has(OnBlock | Loaded)))
    return std::nullopt;
  const unsigned Middle = (Active.find_first() + Active.find_last() + 1) / 2;
  Scalar Start = Leader;
  for (const unsigned Thread : Active.set_bits()) {
    const Scalar Gap = GapOf(Thread);
    if (Gap.Unknown != Start.Unknown)
      Start = Gap;
    else if (Thread >= Middle + 4 && Gap.Known != Start.Known)
      return Thread;
  }
  return std::nullopt;
}

Lanes Machine::compare(const Expr &Site, BinaryOperatorKind Operator,
                       const Lanes &A, const Lanes &B, Numeric Type,
                       Wish Wanted) {
  Decisions::Question Asked{&Site, Operator, Type, Wanted, false, false};
  if (A.size() == 1 && B.size() == 1)
    return {Input.compare(Asked, A.front(), B.front())};
  const Scalar Leader = difference(first(A), first(B), Type);
  for (const unsigned Thread : Active.set_bits()) {
    const Scalar &Left = laneOf(A, Thread), &Right = laneOf(B, Thread);
    Asked.Varies |=
        !Type.IsReal ? Left.Unknown - Right.Unknown != Leader.Unknown
                     : difference(Left, Right, Type).Unknown != Leader.Unknown;
  }
  Result.MaySplit |= !Leader.isKnown() || Asked.Varies;
  if (const std::optional<unsigned> Cut =
          Input.isSplit() ? endOfCount(Asked, A, B) : std::nullopt) {
    Decisions::Question AtEnd = Asked;
    AtEnd.MayCut = true;
    Input.compare(AtEnd, laneOf(A, *Cut), laneOf(B, *Cut));
  }
  Lanes Outcome = map(A, B, [&](const Scalar &Left, const Scalar &Right) {
    return Input.compare(Asked, Left, Right);
  });
  if (Ran.Rounded && !Type.IsReal)
    MayBeGuarded |= mayGuard(A, B, Outcome);
  return Outcome;
}

Lanes Machine::test(const Expr *Value, Wish Wanted) {
  const Lanes Held = evaluate(Value, Wanted);
  const bool IsDecided =
      Held.size() == 1 ? Held.front().isKnown()
                       : llvm::all_of(Active.set_bits(), [&](unsigned Thread) {
                           return Held[Thread].isKnown();
                         });
  return IsDecided && Value->getType()->isBooleanType()
             ? Held
             : compare(*Value, BO_NE, Held, {Scalar()},
                       {Value->getType(), Context}, Wanted);
}

} // namespace clang::cutidy::threads
