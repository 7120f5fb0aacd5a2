// Gives an outcome to each test of unknown values, so that all outcomes
// together are those of one input.
#ifndef CUTIDY_ANALYSIS_THREADS_DECISIONS_H
#define CUTIDY_ANALYSIS_THREADS_DECISIONS_H

#include "analysis/threads/Scalars.h"

namespace clang::cutidy::threads {

/// The outcome that leads on to more of the code.
enum class Wish { Any, True, False };

inline Wish opposite(Wish Of) {
  return Of == Wish::Any ? Of : Of == Wish::True ? Wish::False : Wish::True;
}

class Decisions {
public:
  /// In a \p Split input, threads disagree wherever they may. In any other
  /// they agree, and counts are large. A test that has no wish holds, unless
  /// the input is \p Contrary.
  Decisions(bool Split, bool Contrary) : IsSplit(Split), IsContrary(Contrary) {}

  struct Question {
    const Expr *Site;
    BinaryOperatorKind Operator;
    Numeric Type;
    Wish Wanted;
    /// The unknown part is not the same for all threads.
    bool Varies;
    /// A bound may fall at this thread's value.
    bool MayCut;
  };

  bool isSplit() const { return IsSplit; }

  /// 0 or 1.
  Scalar compare(const Question &Asked, const Scalar &A, const Scalar &B);

  bool exceedsOne(const Scalar &Count) {
    return compare({nullptr, BO_GT, {}, Wish::True, false, false}, Count,
                   Scalar::of(1))
        .Known;
  }

private:
  /// The value of \p Gap, if its unknown part has none yet.
  int64_t choose(const Question &Asked, const Scalar &Gap, bool IsFirstKnown,
                 bool IsSecondKnown);

  bool IsSplit, IsContrary;
  /// The values of the unknown parts so far. Each also serves its negation.
  llvm::DenseMap<uint64_t, int64_t> Chosen;
  /// The equalities that one value has passed.
  llvm::DenseSet<const Expr *> Elected;
};

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_DECISIONS_H
