// Cooperative groups: their sizes, ranks, barriers and reductions.
#include "analysis/ast/Names.h"
#include "analysis/threads/Machine.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy::threads {

int64_t Machine::sizeOfGroup(QualType Group) const {
  const Entry &Known = entryOf(Group);
  if (Known.Threads == Teamwork::Block || !Known.BlockSizes.empty())
    return Count;
  if (Known.Threads == Teamwork::Grid)
    return Count * Ran.Grid[0] * Ran.Grid[1] * Ran.Grid[2];
  const auto *Tile =
      Known.Threads == Teamwork::Tile
          ? dyn_cast<ClassTemplateSpecializationDecl>(classOf(Group))
          : nullptr;
  return Tile && Tile->getTemplateArgs()[0].getKind() ==
                     TemplateArgument::Integral
             ? Tile->getTemplateArgs()[0].getAsIntegral().getExtValue()
             : 0;
}

Lanes Machine::reduceGroup(const CallExpr &Call, ArrayRef<const Expr *> Written,
                           ArrayRef<Lanes> Arguments) {
  const bool TakesAll =
      Written.size() > 1 && Written[1]->getType()->isScalarType() &&
      Call.getType()->isScalarType() &&
      (Written.size() == 2 || !Written[2]->getType()->isIntegerType());
  const Scalar &Mask = first(Arguments.front());
  const int64_t Size =
      !TakesAll ? 0
      : Mask.identity() == UINT32_MAX
          ? WarpLanes
          : sizeOfGroup(Written.front()->IgnoreParenImpCasts()->getType());
  const Lanes Parts =
      Size <= 0 ? Lanes()
      : Written[1]->isGLValue()
          ? load(Arguments[1], Written[1]->getType(), *Written[1])
          : Arguments[1];
  std::optional<Lanes> Value = cooperate(Call, Written, Arguments);
  if (!Value)
    Value = callUnknown(Call, Call.getDirectCallee(), Written, Arguments);
  if (Parts.empty())
    return std::move(*Value);
  SmallVector<Scalar> Spoilt(llvm::divideCeil(Count, Size));
  for (const unsigned Thread : Active.set_bits())
    if (laneOf(Parts, Thread).has(Garbage))
      Spoilt[Thread / Size].inherit(laneOf(Parts, Thread));
  return forEachThread([&](unsigned Thread) {
    Scalar Own = laneOf(*Value, Thread);
    Own.inherit(Spoilt[Thread / Size]);
    return Own;
  });
}

std::optional<Lanes> Machine::callGroup(const CallExpr &Call, QualType Group) {
  const Entry &Called = entryOf(Call.getDirectCallee());
  const Teamwork Is = entryOf(Group).Threads;
  const int64_t Size = sizeOfGroup(Group);
  if (Size <= 0)
    return std::nullopt;
  const Extent &At = Result.Blocks[Block];
  const int64_t Before =
      Is == Teamwork::Grid
          ? Count * (At[0] + Ran.Grid[0] * (At[1] + Ran.Grid[1] * At[2]))
          : 0;
  if (Called.Threads == Teamwork::GroupSize || Called.Does == Effect::GivesSize)
    return {{Scalar::of(Size)}};
  if (Called.Threads == Teamwork::GroupRank ||
      (Called.Threads == Teamwork::GroupPosition && Is == Teamwork::Tile))
    return forEachThread([&](unsigned Thread) {
      return Scalar::of(Called.Threads == Teamwork::GroupRank
                            ? Before + Thread % Size
                            : Thread / Size,
                        OnThread | (Is == Teamwork::Grid ? OnBlock : 0));
    });
  if (Called.Threads != Teamwork::GroupSync) {
    passWarpBarrier();
    return std::nullopt;
  }
  if (Is != Teamwork::Tile) {
    barrier(Call);
    if (Is == Teamwork::Grid) {
      const Touch Now = witness(Active.find_first(), spotOf(Call));
      if (Now.PathTaints)
        Result.GridWaits.clear();
      if (!Result.GridWaits.empty())
        Result.GridWaits[Block].push_back(Now);
      ++GridInterval;
    }
    return {{Scalar()}};
  }
  Threads Missing(Count);
  for (unsigned Base = 0; Base < Count; Base += Size)
    if (const auto End =
            static_cast<unsigned>(std::min<int64_t>(Base + Size, Count));
        Active.find_first_in(Base, End) >= 0)
      Missing.set(Base, End);
  waitFor(Fault::Kind::DivergentBarrier, Call,
          std::move(Missing.reset(Active).reset(Ended)), Teamwork::GroupSync);
  passWarpBarrier();
  Interval += Size > WarpLanes ? 1 : 0;
  return {{Scalar()}};
}

} // namespace clang::cutidy::threads
