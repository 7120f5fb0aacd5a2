#include "analysis/threads/Decisions.h"

namespace clang::cutidy::threads {

static constexpr int64_t Large = int64_t{1} << 40;

static bool holds(BinaryOperatorKind Operator, int64_t Gap) {
  switch (Operator) {
  case BO_LT:
    return Gap < 0;
  case BO_LE:
    return Gap <= 0;
  case BO_GT:
    return Gap > 0;
  case BO_GE:
    return Gap >= 0;
  default:
    return (Gap == 0) == (Operator == BO_EQ);
  }
}

int64_t Decisions::choose(const Question &Asked, const Scalar &Gap,
                          bool IsFirstKnown, bool IsSecondKnown) {
  const bool IsOfData = Gap.has(Loaded) && !Gap.has(Opaque | Ordered);
  const bool IsReversed = IsContrary && Asked.Wanted == Wish::Any &&
                          (IsOfData || !Gap.has(OnThread | OnBlock));
  bool Wanted = Asked.Wanted != Wish::False && !IsReversed;
  // Threads that pick among the same data, each in its own order, may agree.
  if (IsSplit && IsOfData && Asked.Varies && !Gap.has(Steered))
    Wanted = (mix(Gap.Unknown, 0) & 1) != 0;
  if (BinaryOperator::isEqualityOp(Asked.Operator)) {
    // Only one thread's data may be known to be equal.
    const bool MayBeEqual =
        Gap.has(Opaque) ||
        (Gap.has(Loaded) ? !Elected.contains(Asked.Site)
                         : !Asked.Varies && !(Gap.has(OnBlock) &&
                                              Elected.contains(Asked.Site)));
    if (Wanted != (Asked.Operator == BO_EQ) || !MayBeEqual)
      return Large;
    Elected.insert(Asked.Site);
    return 0;
  }
  if (Asked.Wanted == Wish::Any && !Gap.has(Loaded) &&
      IsFirstKnown != IsSecondKnown)
    return IsFirstKnown != IsReversed ? -Large : Large;
  return holds(Asked.Operator, Large) == Wanted ? Large : -Large;
}

Scalar Decisions::compare(const Question &Asked, const Scalar &A,
                          const Scalar &B) {
  Scalar Gap = difference(A, B, Asked.Type);
  // Only data could give such a test either outcome.
  if (Gap.has(Computed) && !Gap.has(Loaded))
    Gap.Taints |= Opaque;
  Scalar Result;
  Result.inherit(Gap);
  int64_t Value = Gap.Known;
  if (!Gap.isKnown()) {
    const int64_t Sign = Gap.Unknown < 0 - Gap.Unknown ? 1 : -1;
    // A known part that is a hash in all but name would overflow.
    const int64_t Offset = std::clamp(Gap.Known, -Large / 2, Large / 2);
    const auto [Entry, IsNew] =
        Chosen.try_emplace(std::min(Gap.Unknown, 0 - Gap.Unknown));
    if (IsNew)
      Entry->second =
          Sign * ((IsSplit && Asked.MayCut
                       ? 0
                       : choose(Asked, Gap, A.isKnown(), B.isKnown())) -
                  Offset);
    Value = Offset + Sign * Entry->second;
    Result.Taints |= Assumed;
    // In `t - start >= gap`, the outcome that we choose may need a negative
    // start.
    const bool IsMixed = A.isKnown() != B.isKnown() &&
                         (A.isKnown() ? B : A).has(OnThread) &&
                         Gap.has(Loaded) && !Asked.Type.IsReal;
    const Scalar &Index = A.has(OnThread) ? A : B;
    if (Index.has(OnThread) && !Index.has(OnBlock) &&
        (std::abs(Offset) > 1 || IsMixed) &&
        !BinaryOperator::isEqualityOp(Asked.Operator))
      Result.Taints |= Stretched;
  }
  Result.Known = holds(Asked.Operator, Value);
  return Result;
}

} // namespace clang::cutidy::threads
