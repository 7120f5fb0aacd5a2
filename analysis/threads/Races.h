// Finds the pairs of touches that no barrier orders.
#ifndef CUTIDY_ANALYSIS_THREADS_RACES_H
#define CUTIDY_ANALYSIS_THREADS_RACES_H

#include "analysis/threads/Record.h"

namespace clang::cutidy::threads {

/// Adds a fault for each pair of expressions that race, in the order of time.
void findRaces(Record &Run);

/// An index that each thread loads may be 0. In shared memory it then meets the
/// thread that has the first element of a row that is gone through in order.
std::vector<Fault> racesOfLoadedIndices(const Record &Run);

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_RACES_H
