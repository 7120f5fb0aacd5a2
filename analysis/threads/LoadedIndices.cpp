// Races in shared memory at an index that each thread loads.
#include "analysis/threads/Machine.h"
#include "analysis/threads/Races.h"

namespace clang::cutidy::threads {

std::vector<Fault> racesOfLoadedIndices(const Record &Run) {
  const auto IsLoaded = [](const Touch &Each) {
    return Each.Shared && !Each.IsOffsetKnown &&
           (Each.AddressTaints & (Loaded | FromHost | Computed)) == Loaded;
  };
  if (llvm::none_of(Run.Touches, IsLoaded))
    return {};
  const auto KeyOf = [](const Touch &Each, int64_t Further) {
    return std::tuple(Each.Shared, uint64_t{Each.Interval} << 16 | Each.Block,
                      Each.Offset + Further);
  };
  llvm::DenseMap<decltype(KeyOf(Touch(), 0)), SmallVector<const Touch *, 2>>
      Known;
  for (const Touch &Each : Run.Touches)
    if (Each.Shared && Each.IsOffsetKnown && Each.Is != Touch::Kind::Atomic &&
        !Each.IsSpecial && !(Each.PathTaints & Steered) &&
        !(Each.AddressTaints & Steered))
      if (auto &Alike = Known[KeyOf(Each, 0)];
          Alike.empty() || Alike.back()->At != Each.At)
        Alike.push_back(&Each);
  const auto BeginsRow = [&](const Touch &First) {
    return llvm::any_of(std::array{1, 2, 4, 8, 16}, [&](int Size) {
      return llvm::any_of(
          Known.lookup(KeyOf(First, Size)),
          [&](const Touch *Next) { return Next->At == First.At; });
    });
  };
  std::vector<Fault> Found;
  llvm::DenseSet<const Spot *> Done;
  const Touch *Previous = nullptr;
  for (const Touch &Each : llvm::make_filter_range(Run.Touches, IsLoaded)) {
    const Touch *Before = std::exchange(Previous, &Each);
    if (!Before || Before->At != Each.At || Before->Thread == Each.Thread ||
        Before->Cell - Before->Offset == Each.Cell - Each.Offset ||
        Done.contains(Each.At))
      continue;
    for (const Touch *Other : Known.lookup(KeyOf(Each, 0)))
      if (Other->Thread / WarpLanes != Each.Thread / WarpLanes &&
          (Other->Is != Touch::Kind::Read || Each.Is != Touch::Kind::Read) &&
          BeginsRow(*Other) && Done.insert(Each.At).second) {
        Touch AtZero = Each;
        AtZero.IsOffsetKnown = true;
        Found.push_back(
            Other < &Each ? Fault{Fault::Kind::MissingBarrier, *Other, AtZero}
                          : Fault{Fault::Kind::MissingBarrier, AtZero, *Other});
      }
  }
  return Found;
}

} // namespace clang::cutidy::threads
