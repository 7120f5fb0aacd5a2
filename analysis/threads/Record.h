// What one run of a scenario shows.
#ifndef CUTIDY_ANALYSIS_THREADS_RECORD_H
#define CUTIDY_ANALYSIS_THREADS_RECORD_H

#include "analysis/threads/Scenarios.h"

namespace clang::cutidy::threads {

/// An expression, and the calls that lead to it.
struct Spot {
  const Expr *Where = nullptr;
  const Spot *Caller = nullptr;
};

/// One thread touches memory that others can reach.
struct Touch {
  enum class Kind : uint8_t { Read, Write, Atomic };

  Kind Is = Kind::Read;
  /// A volatile one; for an atomic, a compare-and-swap.
  bool IsSpecial = false;
  /// It stands for a read of one place by all threads.
  bool IsByAll = false;
  /// Those of the address, of the value, and of the tests that lead here.
  uint16_t AddressTaints = 0, ValueTaints = 0, PathTaints = 0;
  uint16_t Thread = 0, Block = 0;
  /// How many barriers of the block, of the warp and of the grid have passed.
  uint32_t Interval = 0, WarpInterval = 0, GridInterval = 0;
  uint32_t Time = 0;
  uint64_t Cell = 0, Shape = 0, Value = 0;
  /// Null in global memory.
  const VarDecl *Shared = nullptr;
  /// In bytes. If it is not known, this is where an index of 0 would lead.
  int64_t Offset = 0;
  bool IsOffsetKnown = false;
  const Spot *At = nullptr;
};

struct Fault {
  enum class Kind : uint8_t {
    DivergentBarrier,
    PartialCollective,
    MissingBarrier,
    ReusedStorage,
    /// Both threads read the place, and then write it.
    LostUpdate,
    /// The same, if they load equal indices.
    UpdateAtLoadedIndex,
    /// The same, if their data falls into one bin.
    UpdateOfBin,
    RacingStore,
    ReadBesideAtomic,
    Overrun,
    AbsentLanes,
    LaneOutsideMask,
    Lockstep,
    Uninitialised
  };

  Kind Is;
  /// The witness. Where there are two, the second is the one that is reported.
  Touch First = {}, Second = {};
  /// The test that sets the threads apart.
  const Expr *Test = nullptr;

  bool isOftenRight() const {
    return Is == Kind::UpdateAtLoadedIndex || Is == Kind::ReadBesideAtomic ||
           Is == Kind::Lockstep;
  }
};

/// How the threads came to one statement.
struct Arrivals {
  SmallVector<uint32_t, 1> Times;
  /// Always all those of the block that had not ended, or all of their warps.
  bool ByWholeBlock = true, ByWholeWarps = true;
};

struct Record {
  explicit Record(Scenario Ran) : Ran(std::move(Ran)) {}

  Scenario Ran;
  SmallVector<Extent> Blocks;
  std::vector<Touch> Touches;
  std::vector<Fault> Faults;
  std::deque<Spot> Spots;
  llvm::DenseMap<const Stmt *, Arrivals> Arrived;
  /// The branches under tests of loaded data, and whether any thread took
  /// them.
  llvm::DenseMap<const Stmt *, bool> Branches;
  /// Those that this run is to take, where it has the choice.
  llvm::DenseSet<const Stmt *> Sought;
  /// A test whose outcome is kept for later fails, where the run has the
  /// choice.
  bool IsContrary = false;
  /// For each block, its barriers of the grid; empty if some are in doubt.
  SmallVector<SmallVector<Touch, 0>> GridWaits;
  /// The places that were a thread's own in some call.
  llvm::DenseSet<const Expr *> Private;
  /// For each update, the plain accesses of other threads that may meet it.
  llvm::DenseMap<const Expr *, llvm::SmallPtrSet<const Expr *, 2>> Beside;
  /// The first variable of the kernel that is the index on the rounded axis.
  const VarDecl *Index = nullptr;
  /// The index on that axis at which an overrun was seen.
  int64_t IndexPastCount = 0;

  /// The threads work together, so none may leave early.
  bool Cooperates = false;
  /// Some statement is run by spare threads alone, or fills a buffer's padding.
  bool SparesHaveWork = false;
  /// The first spare thread stores within its buffer.
  bool SparesHaveRoom = false;
  /// Threads might have disagreed on a test.
  bool MaySplit = false;
  /// A test that was decided ahead of its branch kept all threads from some
  /// code.
  bool WasTurnedAway = false;
  /// The code cannot be meant for a block of this size.
  bool Misfits = false;
  bool IsPastBudget = false;
  /// A loop was left for its share of the budget, and the run went on.
  bool HasCostlyLoop = false;
};

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_RECORD_H
