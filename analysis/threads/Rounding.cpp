#include "analysis/threads/Rounding.h"
#include "analysis/ast/Names.h"
#include "analysis/launch/Shapes.h"
#include "analysis/threads/HostValues.h"
#include <cmath>

namespace clang::cutidy::threads {

using flow::Event;
using flow::Value;

static bool mentions(const Value *Whole, const Value *Part) {
  return Whole == Part ||
         llvm::any_of(Whole->Terms,
                      [&](const Value::Term &Each) {
                        return mentions(Each.Symbol, Part);
                      }) ||
         llvm::any_of(Whole->Alternatives, [&](const flow::Alternative &Each) {
           return mentions(Each.Is, Part);
         });
}

/// Whether it is more than sums and products.
static bool mayRound(const Value *Size) {
  return Size->Is == Value::Kind::Choice ||
         Size->Is == Value::Kind::RealOperation ||
         (Size->Is == Value::Kind::Operation && Size->Number != BO_Mul) ||
         llvm::any_of(Size->Terms, [](const Value::Term &Each) {
           return mayRound(Each.Symbol);
         });
}

static std::optional<int64_t> wholeNumber(const Value *Number) {
  Number = withoutRounding(Number);
  if (Number->Is != Value::Kind::Real)
    return constantIn(Number);
  const auto Real = std::bit_cast<double>(Number->Number);
  return std::abs(Real) < INT32_MAX && Real == std::trunc(Real)
             ? std::optional(static_cast<int64_t>(Real))
             : std::nullopt;
}

namespace {
struct Rounding {
  const Value *Count;
  int64_t PerBlock;
  const Expr *Division;
  bool MayBeLastIndex = false;
};
} // namespace

/// What `(n + b - 1) / b`, `n / b + 1`, `(n - 1) / b + 1` or `ceil` may round.
static SmallVector<Rounding> roundingsOf(const Moment &At, unsigned Axis,
                                         flow::Domain &Terms) {
  const Value *Grid = At->Grid[Axis];
  if (Grid->Depends & flow::Indefinite)
    return {};
  const Value *Quotient = withoutRounding(Grid);
  if (Quotient->Is == Value::Kind::RealOperation && Quotient->Number == BO_Div)
    for (const Value *Each = Grid; Each != Quotient;
         Each = Each->Terms[1].Symbol)
      if (entryOf(Each->Terms[0].Symbol->Declaration).has(Trait::RoundsUp)) {
        const Value *Count = withoutRounding(Quotient->Terms[0].Symbol);
        const std::optional<int64_t> Whole = wholeNumber(Count);
        return {{Whole ? Terms.constant(*Whole) : Count,
                 wholeNumber(Quotient->Terms[1].Symbol).value_or(0), At->Site}};
      }
  const auto Plus = [&](const Value *Number, int64_t More) {
    return Terms.apply(BO_Add, Number, Terms.constant(More));
  };
  SmallVector<Rounding> Found;
  for (const Event &Each : llvm::reverse(At.earlier())) {
    const int64_t PerBlock = Each.Is == Event::Kind::Division
                                 ? wholeNumber(Each.Detail).value_or(0)
                                 : 0;
    if (PerBlock < 1 || (Grid != Each.Handle && Grid != Plus(Each.Handle, 1)))
      continue;
    for (const int64_t More : Grid == Each.Handle
                                  ? std::array{1 - PerBlock, -PerBlock}
                                  : std::array<int64_t, 2>{0, 1})
      Found.push_back({Plus(Each.Amount, More), PerBlock, Each.Site,
                       More == (Grid == Each.Handle ? -PerBlock : 0)});
  }
  return Found;
}

static std::optional<Scenario> withCount(Scenario Made, unsigned Axis,
                                         const Rounding &Up, const Moment &At,
                                         const DeviceModel &Model) {
  const auto [Count, Block, Division, MayBeLastIndex] = Up;
  flow::Domain &Terms = Model.flow().terms();
  // Code that works out the remainder sees to it.
  if (!Count->isConstant() &&
      (!mayLeaveRemainder(*Count, *Terms.constant(Block)) ||
       llvm::any_of(At.Owner->Events, [&](const Event &Each) {
         return Each.Is == Event::Kind::Remainder &&
                mentions(Count, Each.Amount);
       })))
    return std::nullopt;
  HostValues Values(*At, Model);
  Values.assumeExample(Count);
  const Scalar Number = Values.of(Count);
  if (!Number.isKnown() || Number.Known <= 0 || Number.Known > INT32_MAX ||
      Number.Known % Block == 0)
    return std::nullopt;
  const int64_t Blocks = Number.Known / Block + 1;
  if (const Scalar Grid = Values.of(At->Grid[Axis]);
      Grid.isKnown() && Grid.Known != Blocks)
    return std::nullopt;
  Values.assume(At->Grid[Axis], Blocks);
  Made.Grid[Axis] = Blocks;
  Made.Arguments = Values.argumentsOf(*Made.Entry);

  RoundedCount Rounded{Axis,     Number.Known,         Block,
                       Division, !Count->isConstant(), MayBeLastIndex};
  for (const Given &Each : Made.Arguments)
    if (Each.Type->isIntegerType() && Each.Value.isKnown() &&
        Each.Value.Known == Number.Known)
      Rounded.Name = std::exchange(Rounded.IsGiven, true) ? "" : Each.Name;
  for (const flow::Buffer &Each : At->Buffers) {
    const Value *Size = Each.Size ? bytesOf(Each, Model) : nullptr;
    if (!Size)
      continue;
    const Scalar Bytes = Values.of(Size);
    const flow::Place *Where = placeAt(Each.Address, Terms);
    const bool IsWhole =
        Bytes.isKnown() && constantIn(indexOf(*Where, Terms)) == 0;
    Rounded.Buffers.push_back(
        {Values.of(Each.Address).identity(), IsWhole ? Bytes.Known : 0,
         Bytes.isKnown() ? Bytes.Known % (Blocks * Block) == 0 ||
                               (Bytes.Known % Number.Known != 0 &&
                                Bytes.Known % (4 * Block) == 0)
                         : mayRound(Size)});
  }
  if (!Rounded.IsGiven && llvm::none_of(Rounded.Buffers, [&](const auto &Each) {
        return Each.Bytes && Each.Bytes % Number.Known == 0;
      }))
    return std::nullopt;
  Made.Rounded = std::move(Rounded);
  return Made;
}

std::vector<Scenario> withSpareThreads(const Scenario &Launched,
                                       const Moment &At,
                                       const DeviceModel &Model) {
  std::vector<Scenario> Found;
  for (unsigned Axis = 0;
       Axis < 3 && !Launched.IsBlockGuessed && !At->LacksTests; ++Axis)
    for (const Rounding &Each : roundingsOf(At, Axis, Model.flow().terms()))
      if (auto Made = Launched.Block[Axis] > 1 && Each.PerBlock > 0 &&
                              Each.PerBlock % Launched.Block[Axis] == 0
                          ? withCount(Launched, Axis, Each, At, Model)
                          : std::nullopt) {
        Found.push_back(std::move(*Made));
        break;
      }
  return Found;
}

} // namespace clang::cutidy::threads
