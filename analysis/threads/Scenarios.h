// The ways in which the file starts device code: each kernel with the shapes
// and arguments of its launches, and each functor of a parallel call.
#ifndef CUTIDY_ANALYSIS_THREADS_SCENARIOS_H
#define CUTIDY_ANALYSIS_THREADS_SCENARIOS_H

#include "analysis/launch/Traces.h"
#include "analysis/threads/Scalars.h"

namespace clang::cutidy::threads {

using Extent = std::array<int64_t, 3>;

/// A number or a pointer in a kernel's arguments.
struct Given {
  const ParmVarDecl *Parameter;
  int64_t Offset;
  QualType Type;
  /// How the kernel names it.
  std::string Name;
  Scalar Value;
  const flow::Value *OnHost;
};

/// A count that the grid was rounded up from, on one axis.
struct RoundedCount {
  unsigned Axis = 0;
  int64_t Count = 0;
  /// How many elements each block takes.
  int64_t PerBlock = 0;
  const Expr *Division = nullptr;
  /// The count is not constant, so this is one value that it may have.
  bool IsExample = false;
  /// The grid is also that of one more element, as in `n / b + 1`.
  bool MayBeLastIndex = false;
  /// The one argument that has it, if there is just one.
  std::string Name = {};
  bool IsGiven = false;
  struct Buffer {
    uint64_t Address;
    int64_t Bytes;
    /// Its size is worked out from the rounded count.
    bool IsPadded;
  };
  SmallVector<Buffer> Buffers = {};
};

struct Scenario {
  const FunctionDecl *Entry = nullptr;
  /// The launch, or the call of the algorithm; null if none is in sight.
  const Expr *Start = nullptr;
  Extent Grid = {1, 1, 1}, Block = {1, 1, 1};
  bool IsBlockGuessed = false, IsGridGuessed = false;
  /// The threads are the elements of a parallel call.
  bool IsFunctor = false;
  /// Its integer parameters are indices, and not elements.
  bool Counts = false;
  std::vector<Given> Arguments = {};
  /// If this is set, only the last block runs, and only overruns are sought.
  std::optional<RoundedCount> Rounded = {};

  /// Each thread has several elements of the rounded count.
  bool takesSeveral() const {
    return Rounded->PerBlock != Block[Rounded->Axis];
  }
  unsigned threads() const {
    return static_cast<unsigned>(Block[0] * Block[1] * Block[2]);
  }
  Extent position(unsigned Thread) const {
    return {Thread % Block[0], Thread / Block[0] % Block[1],
            Thread / Block[0] / Block[1]};
  }
};

std::vector<Scenario> findScenarios(const DeviceModel &Model);

/// The blocks to try for a guessed one, in order.
SmallVector<Extent> smallerBlocks(const Extent &Guessed);

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_SCENARIOS_H
