// Finds the counts that the grid of a launch was rounded up from.
#ifndef CUTIDY_ANALYSIS_THREADS_ROUNDING_H
#define CUTIDY_ANALYSIS_THREADS_ROUNDING_H

#include "analysis/threads/Scenarios.h"

namespace clang::cutidy::threads {

/// For each axis whose last block has threads past such a count, \p Launched
/// with values that show it.
std::vector<Scenario> withSpareThreads(const Scenario &Launched,
                                       const Moment &At,
                                       const DeviceModel &Model);

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_ROUNDING_H
