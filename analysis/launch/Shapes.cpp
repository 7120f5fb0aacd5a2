#include "analysis/launch/Shapes.h"
#include "analysis/ast/Derivation.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Spaces.h"
#include "analysis/ast/Syntax.h"
#include "analysis/launch/KernelView.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy {

using flow::Event;
using flow::Value;
using Kind = ShapeFault::Kind;

/// These are the same for every architecture that nvcc still compiles for.
static constexpr int64_t MostThreads = 1024;
static constexpr std::array<int64_t, 3> LargestBlock = {1024, 1024, 64};
static constexpr std::array<int64_t, 3> LargestGrid = {INT32_MAX, 65535, 65535};

static std::optional<int64_t> threadsOf(const Event &Launch) {
  int64_t Count = 1;
  for (const Value *Each : Launch.Block) {
    if (!constantIn(Each))
      return std::nullopt;
    Count *= std::min<int64_t>(Each->Number, 1 << 20);
  }
  return Count;
}

static std::optional<ShapeFault> overLimits(const Event &Launch) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const int64_t Grid = constantIn(Launch.Grid[Axis]).value_or(1);
    const int64_t Block = constantIn(Launch.Block[Axis]).value_or(1);
    if (Block > LargestBlock[Axis])
      return {{Kind::BlockTooLarge, Axis, Block, LargestBlock[Axis]}};
    if (Grid > LargestGrid[Axis])
      return {{Kind::GridTooLarge, Axis, Grid, LargestGrid[Axis]}};
    if (Grid == 0 || Block == 0)
      return {{Kind::Empty, Axis, Block}};
  }
  const int64_t Threads = threadsOf(Launch).value_or(0);
  if (Threads > MostThreads)
    return {{Kind::TooManyThreads, 0, Threads, MostThreads}};
  const FunctionDecl *Kernel = kernelOf(Launch);
  const int64_t Bound = Kernel ? launchBoundOf(*Kernel).value_or(0) : 0;
  if (Bound > 0 && Threads > Bound)
    return {{Kind::OverBounds, 0, Threads, Bound}};
  return std::nullopt;
}

const Value *withoutRounding(const Value *Number) {
  while (Number->Is == Value::Kind::RealOperation &&
         Number->Number == BO_Comma &&
         (Number->Terms[0].Symbol->isConstant() ||
          entryOf(Number->Terms[0].Symbol->Declaration).has(Trait::Rounds)))
    Number = Number->Terms[1].Symbol;
  return Number;
}

/// The latest first.
static std::vector<Event> divisionsGiving(const Moment &Launch,
                                          const Value *Quotient,
                                          const Value *Divisor,
                                          flow::Domain &Terms) {
  std::vector<Event> Found;
  for (const Event &Each : llvm::reverse(Launch.earlier()))
    if (Each.Is == Event::Kind::Division &&
        Terms.narrow(Each.Detail, Launch.Case) == Divisor &&
        Terms.narrow(Each.Handle, Launch.Case) == withoutRounding(Quotient) &&
        !(Quotient->Depends & flow::Indefinite))
      Found.push_back({.Site = Each.Site,
                       .Amount = Terms.narrow(Each.Amount, Launch.Case),
                       .Detail = Divisor,
                       .Handle = withoutRounding(Quotient)});
  return Found;
}

/// The block is a count of blocks, rounded up, and the grid the size of each.
static std::optional<ShapeFault> swapped(const Moment &Launch,
                                         flow::Domain &Terms) {
  const int64_t Grid = constantIn(Launch->Grid[0]).value_or(0);
  if (!llvm::is_contained({128, 256, 512, 1024}, Grid))
    return std::nullopt;
  for (const Event &Each :
       divisionsGiving(Launch, Launch->Block[0], Launch->Grid[0], Terms))
    if (Each.Amount->isConstant() ? Each.Handle->Number > MostThreads
                                  : Each.Amount->Is == Value::Kind::Integer &&
                                        Each.Amount->Number == Grid - 1)
      return {{Kind::Swapped, 0, Grid, MostThreads, Each.Site}};
  return std::nullopt;
}

/// A loop, or a function out of sight, may give only multiples. A member that
/// such a function may have changed is as open as it was before.
static bool mayBeOnlyMultiples(const Value &Number) {
  if (Number.Is == Value::Kind::Integer || Number.Is == Value::Kind::Operation)
    return llvm::any_of(Number.Terms, [](const Value::Term &Each) {
      return mayBeOnlyMultiples(*Each.Symbol);
    });
  const bool IsMember =
      Number.Is == Value::Kind::Initial && Number.Where->Last.Member;
  return Number.Depends &
         (IsMember ? flow::OnIteration : flow::OnIteration | flow::OnOpaque);
}

bool mayLeaveRemainder(const Value &Count, const Value &Divisor) {
  if (&Count == &Divisor || mayBeOnlyMultiples(Count) ||
      (Divisor.Depends & (flow::OnIteration | flow::OnOpaque)))
    return false;
  if (Count.Is == Value::Kind::Initial)
    return true;
  if (Count.Is == Value::Kind::Operation)
    return Count.Number == BO_Mul &&
           llvm::all_of(Count.Terms, [&](const Value::Term &Each) {
             return mayLeaveRemainder(*Each.Symbol, Divisor);
           });
  if (Count.Is != Value::Kind::Integer ||
      (Divisor.isConstant() && Divisor.Number <= 0))
    return false;
  // Against an unknown block, a round number is taken to be meant to divide.
  const int64_t Unit = Divisor.isConstant() ? Divisor.Number : 32;
  return Count.Number % Unit != 0 ||
         llvm::any_of(Count.Terms, [&](const Value::Term &Each) {
           return Each.Factor % std::min<int64_t>(Unit, 32) != 0 &&
                  mayLeaveRemainder(*Each.Symbol, Divisor);
         });
}

/// Whether its threads may each take more than their one element.
static bool mayStride(KernelView &View, flow::Domain &Terms) {
  const flow::Summary &Kernel = View.summary();
  return Kernel.LacksReaches ||
         llvm::any_of(Kernel.Accesses,
                      [](const flow::Access &Each) { return Each.Stride; }) ||
         llvm::any_of(Kernel.Reaches, [&](const flow::Reach &Each) {
           return (Each.Index->Depends & flow::OnGridSize) ||
                  Terms.anyTest(Each.Guard, [&](unsigned Number) {
                    return (Terms.test(Number).Operand->Depends &
                            flow::OnGridSize) != 0;
                  });
         });
}

/// Whether the kernel is given \p Count, or an array of that many elements.
static bool isCountOfData(const Event &Launch, const Value *Count,
                          const DeviceModel &Model) {
  return llvm::any_of(Launch.Buffers, [&](const flow::Buffer &Each) {
    const int64_t Size = Each.Written ? sizeOf(writtenElementOf(*Each.Written),
                                               Model.references().context())
                                      : 0;
    return Each.Address == Count ||
           (Size && constantIn(bytesOf(Each, Model)) == Size * Count->Number);
  });
}

static std::optional<ShapeFault>
roundedDown(const Moment &Launch, unsigned Axis, const DeviceModel &Model) {
  flow::Domain &Terms = Model.flow().terms();
  for (const Event &Division : divisionsGiving(Launch, Launch->Grid[Axis],
                                               Launch->Block[Axis], Terms)) {
    const Value *Count = Division.Amount;
    // Code that works out the remainder sees to it.
    if (!mayLeaveRemainder(*Count, *Division.Detail) ||
        llvm::any_of(Launch.Owner->Events, [&](const Event &Each) {
          return Each.Is == Event::Kind::Remainder &&
                 Terms.narrow(Each.Amount, Launch.Case) == Count;
        }))
      continue;
    std::optional<KernelView> View = KernelView::of(*Launch, Model);
    const Value *Index = View ? View->globalIndex(Axis) : nullptr;
    if (!Index || mayStride(*View, Terms))
      return std::nullopt;
    const ArrayRef<flow::Reach> All = View->summary().Reaches;
    const auto IsGuarded = [&](const flow::Reach &Each) {
      return llvm::is_contained(View->limitsOf(Index, Each.Guard), Count);
    };
    const auto IsPlain = [&](const flow::Reach &Each) {
      return Each.Guard == flow::Always && View->value(Each.Index) == Index;
    };
    if (llvm::any_of(All, IsGuarded) ||
        (Count->isConstant() && Division.Detail->isConstant() &&
         Count->Number % Division.Detail->Number !=
             Division.Detail->Number - 1 &&
         llvm::any_of(All, IsPlain) && isCountOfData(*Launch, Count, Model)))
      return {{.Is = Kind::RoundedDown,
               .Axis = Axis,
               .Size = constantIn(Count).value_or(0),
               .Cause = Division.Site,
               .IsGuarded = llvm::all_of(All, IsGuarded)}};
  }
  return std::nullopt;
}

static std::optional<std::array<int64_t, 3>>
blockSizesOf(const CXXRecordDecl *Class) {
  const auto *Made = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  const std::vector<unsigned> &Positions = entryOf(Class).BlockSizes;
  if (!Made || Positions.size() != 3)
    return std::nullopt;
  const ArrayRef<TemplateArgument> Given = Made->getTemplateArgs().asArray();
  std::array<int64_t, 3> Sizes = {};
  for (auto [Size, Position] : llvm::zip(Sizes, Positions)) {
    if (Position >= Given.size() ||
        Given[Position].getKind() != TemplateArgument::Integral)
      return std::nullopt;
    Size = Given[Position].getAsIntegral().getExtValue();
  }
  return Sizes;
}

static bool takesCount(const FunctionDecl *Method) {
  const auto *Class =
      Method ? dyn_cast<CXXRecordDecl>(Method->getDeclContext()) : nullptr;
  return !entryOf(Class).BlockSizes.empty() &&
         llvm::any_of(Method->parameters(), [&](const ParmVarDecl *Each) {
           return llvm::is_contained(entryOf(Class).Library->CountParameters,
                                     nameOf(*Each));
         });
}

static std::optional<ShapeFault> otherCollective(const Event &Launch,
                                                 const DeviceModel &Model) {
  const std::optional<int64_t> Threads = threadsOf(Launch);
  std::optional<KernelView> View =
      Threads ? KernelView::of(Launch, Model) : std::nullopt;
  if (!View)
    return std::nullopt;
  std::optional<ShapeFault> Found;
  bool IsToldCount = false;
  llvm::SmallSetVector<const flow::Summary *, 4> Functions;
  Functions.insert(&View->summary());
  for (size_t I = 0; I < Functions.size(); ++I)
    forEachEvaluated(*Functions[I]->Definition, [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      IsToldCount |= takesCount(Callee);
      // A branch may choose the collective that suits the block.
      const flow::Condition Guard = Functions[I]->Reached.lookup(&Node);
      if (Guard != flow::Always && !(I == 0 && Guard && View->isReached(Guard)))
        return;
      if (Callee)
        if (const flow::Summary &Inner = Model.flow().summaryOf(*Callee);
            Inner.IsComplete)
          Functions.insert(&Inner);
      const auto *Made = dyn_cast<CXXConstructExpr>(&Node);
      const auto Sizes =
          Made ? blockSizesOf(classOf(Made->getType())) : std::nullopt;
      if (!Sizes || Found)
        return;
      // A flat block gives each thread the rank that any shape would.
      const bool IsFlat = *Threads == Launch.Block[0]->Number;
      if (*Threads != (*Sizes)[0] * (*Sizes)[1] * (*Sizes)[2] ||
          (!IsFlat &&
           !llvm::equal(*Sizes, llvm::map_range(Launch.Block, constantIn))))
        Found = {
            .Is = Kind::OtherCollective, .Cause = Made, .Expected = *Sizes};
    });
  const bool IsPartial = Found && IsToldCount &&
                         *Threads == Launch.Block[0]->Number &&
                         *Threads < Found->Expected[0];
  return IsPartial ? std::nullopt : Found;
}

std::optional<ShapeFault> findShapeFault(const Moment &Launch,
                                         const DeviceModel &Model) {
  if (auto Found = swapped(Launch, Model.flow().terms()))
    return Found;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (auto Found = roundedDown(Launch, Axis, Model))
      return Found;
  // A size of zero is often only a start that some branch replaces.
  if (auto Found = overLimits(*Launch);
      Found && !(Launch.Narrowed && Found->Is == Kind::Empty) &&
      !mayTestSize(*Launch, Model.flow().terms()))
    return Found;
  return otherCollective(*Launch, Model);
}

} // namespace clang::cutidy
