// The libraries' functions of numbers that indices are made with.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"

namespace clang::cutidy::threads {

static std::optional<int64_t> ofInteger(const Entry &Function, int64_t Number,
                                        unsigned Width) {
  const llvm::APInt Bits = llvm::APInt(64, Number).trunc(Width);
  if (Function.has(Trait::CountsOnes))
    return Bits.popcount();
  if (Function.has(Trait::FirstOne))
    return Bits.isZero() ? 0 : Bits.countr_zero() + 1;
  if (Function.has(Trait::LeadingZeros))
    return Bits.countl_zero();
  if (Function.has(Trait::Absolute))
    return Bits.abs().getSExtValue();
  return std::nullopt;
}

std::optional<Lanes> Machine::calculate(const CallExpr &Call,
                                        ArrayRef<const Expr *> Written,
                                        MutableArrayRef<Lanes> Arguments) {
  const Entry &Known = entryOf(Call.getDirectCallee());
  const Numeric Type(Call.getType(), Context);
  if (Known.has(Trait::Product) && Written.size() == 2)
    return arithmetic(BO_Mul, Arguments[0], Call.getType(), Arguments[1],
                      Call.getType());
  if (Written.size() == 1 && Written[0]->isPRValue() &&
      Written[0]->getType()->isIntegerType() &&
      Call.getType()->isIntegerType()) {
    const unsigned Width = Numeric(Written[0]->getType(), Context).Bits;
    if (ofInteger(Known, 0, Width) &&
        llvm::all_of(Active.set_bits(), [&](unsigned Thread) {
          return laneOf(Arguments[0], Thread).isKnown();
        }))
      return map(Arguments[0], {Scalar()}, [&](Scalar Each, const Scalar &) {
        Each.Known = ofInteger(Known, Each.Known, Width).value_or(0);
        return Each;
      });
  }
  if (!(Known.has(Trait::Maximum) || Known.has(Trait::Minimum)) ||
      Written.size() != 2 || !Call.getType()->isScalarType())
    return std::nullopt;
  for (auto [Each, Value] : llvm::zip(Written, Arguments))
    if (Each->isGLValue())
      Value = load(Value, Each->getType(), *Each);
  Lanes Value =
      map(Arguments[0], Arguments[1], [&](const Scalar &A, const Scalar &B) {
        return extreme(Known.has(Trait::Maximum), A, B, Type);
      });
  if (Call.isPRValue())
    return Value;
  Lanes Address = newObject(&Call);
  Objects[Address.front().Object].Cells[0] = {std::move(Value),
                                              tagOf(Call.getType())};
  return Address;
}

} // namespace clang::cutidy::threads
