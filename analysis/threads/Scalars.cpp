#include "analysis/threads/Scalars.h"

namespace clang::cutidy::threads {

uint64_t mix(uint64_t A, uint64_t B) {
  uint64_t Bits =
      (A ^ std::rotl(B, 29) ^ 0x2545F4914F6CDD1D) * 0x9E3779B97F4A7C15 + B;
  Bits = (Bits ^ (Bits >> 31)) * 0xBF58476D1CE4E5B9;
  return Bits ^ (Bits >> 29);
}

Scalar combine(uint64_t Function, const Scalar &A, const Scalar &B) {
  Scalar Result{.Unknown = mix(mix(Function, A.identity()), B.identity()),
                .Shape = mix(mix(Function, A.shape()), B.shape())};
  Result.inherit(A);
  Result.inherit(B);
  return Result;
}

Numeric::Numeric(QualType Type, const ASTContext &Context)
    : IsReal(Type->isFloatingType()) {
  if (Type->isIntegralOrEnumerationType() && !Type->isIncompleteType()) {
    Bits = std::min(Context.getIntWidth(Type), 64U);
    IsSigned = Type->isSignedIntegerOrEnumerationType();
  }
}

static int64_t wrap(uint64_t Number, Numeric Type) {
  return Type.IsSigned
             ? llvm::SignExtend64(Number, Type.Bits)
             : static_cast<int64_t>(
                   Number & llvm::maskTrailingOnes<uint64_t>(Type.Bits));
}

static double realOf(const Scalar &Number) {
  return std::bit_cast<double>(Number.Known);
}

static std::optional<uint64_t> applyToIntegers(BinaryOperatorKind Operator,
                                               int64_t A, int64_t B,
                                               Numeric Type) {
  const auto Left = static_cast<uint64_t>(A), Right = static_cast<uint64_t>(B);
  switch (Operator) {
  case BO_Div:
  case BO_Rem:
    if (B == 0 || (B == -1 && A == INT64_MIN))
      return std::nullopt;
    if (Type.IsSigned)
      return Operator == BO_Div ? A / B : A % B;
    return Operator == BO_Div ? Left / Right : Left % Right;
  case BO_Shl:
    return Right < 64 ? Left << Right : 0;
  case BO_Shr:
    return Type.IsSigned ? A >> std::min<uint64_t>(Right, 63)
           : Right < 64  ? Left >> Right
                         : 0;
  case BO_And:
    return Left & Right;
  case BO_Or:
    return Left | Right;
  case BO_Xor:
    return Left ^ Right;
  default:
    return std::nullopt;
  }
}

/// Sums and products, of which only the known part can wrap.
static Scalar applyLinearly(BinaryOperatorKind Operator, const Scalar &A,
                            const Scalar &B, Numeric Type) {
  const auto Left = static_cast<uint64_t>(A.Known),
             Right = static_cast<uint64_t>(B.Known);
  const auto Of = [&](uint64_t X, uint64_t Y) {
    return Operator == BO_Add ? X + Y : Operator == BO_Sub ? X - Y : X * Y;
  };
  const uint64_t Known = Of(Left, Right);
  Scalar Result{static_cast<int64_t>(Known),
                Of(Left + A.Unknown, Right + B.Unknown) - Known,
                Of(Left + A.Shape, Right + B.Shape) - Known,
                A.Object == B.Object ? 0 : std::max(A.Object, B.Object)};
  if (Result.isKnown())
    Result.Known = wrap(Known, Type);
  return Result;
}

/// A known floating-point number, as an unknown of its own.
static Scalar asUnknown(const Scalar &Real) {
  return !Real.isKnown() || realOf(Real) == 0
             ? Real
             : Scalar::unknown(mix(1, Real.identity()));
}

static bool mayRound(BinaryOperatorKind Operator, const Scalar &A,
                     const Scalar &B) {
  const auto IsUnit = [](const Scalar &Factor) {
    return Factor.isKnown() ? Factor.Known % 8 == 0 : Factor.has(Quotient);
  };
  return Operator == BO_Mul ? IsUnit(A) || IsUnit(B)
                            : Operator == BO_Shl || Operator == BO_Rem ||
                                  BinaryOperator::isBitwiseOp(Operator);
}

Scalar apply(BinaryOperatorKind Operator, const Scalar &A, const Scalar &B,
             Numeric Type) {
  const bool AreKnown = A.isKnown() && B.isKnown();
  const bool IsLinear =
      Operator == BO_Add || Operator == BO_Sub || Operator == BO_Mul;
  Scalar Result;
  if (Type.IsReal && AreKnown) {
    const double X = realOf(A), Y = realOf(B);
    Result = Scalar::ofReal(Operator == BO_Add   ? X + Y
                            : Operator == BO_Sub ? X - Y
                            : Operator == BO_Mul ? X * Y
                                                 : X / Y);
  } else if (IsLinear) {
    Result = Type.IsReal
                 ? applyLinearly(Operator, asUnknown(A), asUnknown(B), {})
                 : applyLinearly(Operator, A, B, Type);
  } else if (const auto Number =
                 AreKnown && !A.Object
                     ? applyToIntegers(Operator, A.Known, B.Known, Type)
                     : std::nullopt) {
    Result.Known = wrap(*Number, Type);
  } else if (Operator == BO_Shl && B.isKnown() &&
             static_cast<uint64_t>(B.Known) < 63) {
    Result = applyLinearly(BO_Mul, A, Scalar::of(int64_t{1} << B.Known), Type);
  } else if (A.identity() != 0 || Operator == BO_Or || Operator == BO_Xor) {
    const bool Commutes =
        BinaryOperator::isBitwiseOp(Operator) && B.identity() < A.identity();
    Result = combine(Operator, Commutes ? B : A, Commutes ? A : B);
    // A wide mask only takes flags off an index.
    const bool Masks = Operator == BO_And && B.isKnown() &&
                       static_cast<uint64_t>(B.Known) <= 0xFFFF;
    if (A.has(Loaded))
      Result.Taints |= Operator == BO_Rem || Masks                ? Remainder
                       : Operator == BO_Div || Operator == BO_Shr ? Quotient
                                                                  : 0;
    if (A.Object || B.Object || AreKnown)
      Result.Taints |= Opaque;
  }
  if (!Result.isKnown() && !Type.IsReal && mayRound(Operator, A, B))
    Result.Taints |= MayBeRound;
  Result.inherit(A);
  Result.inherit(B);
  return Result;
}

Scalar convert(Scalar Value, Numeric From, Numeric To) {
  if (!Value.isKnown()) {
    if (From.IsReal == To.IsReal)
      return Value;
    Scalar Result = combine(To.IsReal ? 2 : 3, Value, {});
    Result.Taints |= From.IsReal && Value.has(Loaded) ? Quotient : 0;
    return Result;
  }
  if (To.IsReal && !From.IsReal)
    Value.Known = Scalar::ofReal(static_cast<double>(Value.Known)).Known;
  else if (!To.IsReal && From.IsReal)
    Value.Known = std::abs(realOf(Value)) < 1e18
                      ? wrap(static_cast<int64_t>(realOf(Value)), To)
                      : 0;
  else if (!To.IsReal)
    Value.Known = wrap(Value.Known, To);
  return Value;
}

Scalar difference(const Scalar &A, const Scalar &B, Numeric Type) {
  if (!A.isKnown() || !B.isKnown())
    return apply(BO_Sub, A, B, Type.IsReal ? Type : Numeric());
  const auto Order = [](auto X, auto Y) { return X < Y ? -1 : X == Y ? 0 : 1; };
  Scalar Result =
      Scalar::of(A.Object != B.Object ? Order(A.Object, B.Object)
                 : Type.IsReal        ? Order(realOf(A), realOf(B))
                 : Type.IsSigned      ? Order(A.Known, B.Known)
                                      : Order(A.identity(), B.identity()));
  Result.inherit(A);
  Result.inherit(B);
  return Result;
}

Scalar extreme(bool IsLarger, const Scalar &A, const Scalar &B, Numeric Type) {
  const Scalar Gap = difference(A, B, Type);
  const bool Swaps = B.identity() < A.identity();
  Scalar Result = !Gap.isKnown()
                      ? combine(IsLarger ? 4 : 5, Swaps ? B : A, Swaps ? A : B)
                  : (Gap.Known > 0) == IsLarger ? A
                                                : B;
  Result.inherit(Gap);
  Result.Taints |= A.has(Loaded) && B.has(Loaded) ? Steered : 0;
  return Result;
}

} // namespace clang::cutidy::threads
