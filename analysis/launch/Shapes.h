// Launches whose grid or block does not suit the device, the kernel or the
// data.
#ifndef CUTIDY_ANALYSIS_LAUNCH_SHAPES_H
#define CUTIDY_ANALYSIS_LAUNCH_SHAPES_H

#include "analysis/launch/Traces.h"

namespace clang::cutidy {

struct ShapeFault {
  enum class Kind {
    /// Size is over Limit, or is zero, along Axis.
    GridTooLarge,
    BlockTooLarge,
    Empty,
    /// Size is the count of the block's threads.
    TooManyThreads,
    OverBounds,
    /// Cause is a division.
    Swapped,
    RoundedDown,
    /// Cause makes the collective, whose sizes are Expected.
    OtherCollective
  };

  Kind Is;
  unsigned Axis = 0;
  int64_t Size = 0, Limit = 0;
  const Expr *Cause = nullptr;
  std::array<int64_t, 3> Expected = {};
  /// Of a grid that is rounded down: more threads would touch nothing more than
  /// the count's elements.
  bool IsGuarded = false;
};

std::optional<ShapeFault> findShapeFault(const Moment &Launch,
                                         const DeviceModel &Model);

/// Whether nothing shows \p Count to be a multiple of \p Divisor.
bool mayLeaveRemainder(const flow::Value &Count, const flow::Value &Divisor);

/// Without the conversions to floating point and back, and the rounding
/// between, which change no whole number.
const flow::Value *withoutRounding(const flow::Value *Number);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_LAUNCH_SHAPES_H
