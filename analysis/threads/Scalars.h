// What one thread holds: a number or an address, which may have unknown parts.
#ifndef CUTIDY_ANALYSIS_THREADS_SCALARS_H
#define CUTIDY_ANALYSIS_THREADS_SCALARS_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/OperationKinds.h"

namespace clang::cutidy::threads {

/// What a value has come from, as a set of bits.
enum Taint : uint16_t {
  OnThread = 1 << 0,
  OnBlock = 1 << 1,
  /// Data that the kernel is given in memory.
  Loaded = 1 << 2,
  /// Memory that other threads can reach, even if its value is known.
  Fetched = 1 << 3,
  /// Code that we cannot see into. It is no part of any witness.
  Opaque = 1 << 4,
  /// An atomic, or a volatile load, by which threads may take turns.
  Ordered = 1 << 5,
  /// A test of loaded data chose it.
  Steered = 1 << 6,
  /// Loaded data was divided. Either half alone gives many values one result.
  Quotient = 1 << 7,
  Remainder = 1 << 8,
  /// A test that holds only if an unknown bound is more than a few threads.
  Stretched = 1 << 9,
  /// A test whose outcome we chose.
  Assumed = 1 << 10,
  /// It was never written. Origin says where it was read.
  Garbage = 1 << 11,
  /// A library's function of numbers that we may not choose.
  Computed = 1 << 12,
  /// An argument whose value is not known.
  FromHost = 1 << 13,
  /// Data of which each thread, warp or block loads its own, as a row's length.
  OfOwnPart = 1 << 14,
  /// An unknown that was scaled or masked, so it may be a number of whole
  /// warps.
  MayBeRound = 1 << 15,
};

/// Each unknown stands for a random number, so that sums and products of them
/// are equal just when their linear forms are.
struct Scalar {
  /// Of a floating-point number with no unknown part, its bits.
  int64_t Known = 0;
  uint64_t Unknown = 0;
  /// The same, if each load in the code gave all threads one value.
  uint64_t Shape = 0;
  /// What an address is in; 0 for global memory.
  uint32_t Object = 0;
  uint16_t Origin = 0;
  uint16_t Taints = 0;

  static Scalar of(int64_t Number, uint16_t Taints = 0) {
    return {.Known = Number, .Taints = Taints};
  }
  static Scalar ofReal(double Number) {
    return of(std::bit_cast<int64_t>(Number));
  }
  static Scalar unknown(uint64_t Name, uint16_t Taints = 0) {
    return {.Unknown = Name, .Shape = Name, .Taints = Taints};
  }

  bool isKnown() const { return Unknown == 0; }
  bool has(uint16_t Any) const { return (Taints & Any) != 0; }
  uint64_t identity() const {
    return Unknown + static_cast<uint64_t>(Known) + (uint64_t{Object} << 48);
  }
  uint64_t shape() const { return identity() - Unknown + Shape; }
  void inherit(const Scalar &From) {
    Taints |= From.Taints;
    Origin = std::max(Origin, From.Origin);
  }
};

/// One for each thread of the block, or one for all.
using Lanes = SmallVector<Scalar, 1>;
inline const Scalar &laneOf(const Lanes &All, unsigned Thread) {
  return All[All.size() == 1 ? 0 : Thread];
}

/// Unlike LLVM's hashes, it is the same in every run.
uint64_t mix(uint64_t A, uint64_t B);

inline uint64_t nameAt(SourceLocation Location) {
  return mix(9, Location.getRawEncoding());
}

/// An unknown that is the same wherever \p Function has the same operands.
Scalar combine(uint64_t Function, const Scalar &A, const Scalar &B);

/// What arithmetic needs of a type.
struct Numeric {
  unsigned Bits = 64;
  bool IsSigned = true, IsReal = false;

  Numeric() = default;
  Numeric(QualType Type, const ASTContext &Context);
};

Scalar apply(BinaryOperatorKind Operator, const Scalar &A, const Scalar &B,
             Numeric Type);
Scalar convert(Scalar Value, Numeric From, Numeric To);
Scalar extreme(bool IsLarger, const Scalar &A, const Scalar &B, Numeric Type);

/// \p A less \p B. Where both are known, it is -1, 0 or 1.
Scalar difference(const Scalar &A, const Scalar &B, Numeric Type);

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_SCALARS_H
