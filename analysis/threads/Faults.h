// The faults of threads in one translation unit, one for each cause.
#ifndef CUTIDY_ANALYSIS_THREADS_FAULTS_H
#define CUTIDY_ANALYSIS_THREADS_FAULTS_H

#include "analysis/threads/Record.h"

namespace clang::cutidy::threads {

struct Finding {
  const Record *Run;
  Fault Found;

  const Expr &site() const { return *Found.Second.At->Where; }
  /// As "thread 3 of block 1", or "element 3".
  std::string who(const Touch &Of) const;
  /// As "threads 0 and 1".
  std::string both() const;
  /// As "tile[0][1]", or else the expression as it is written.
  std::string place(const Touch &Of) const;
  /// The \p Witness at \p Where, the calls that lead to the site, and the
  /// start.
  Notes notes(const Expr &Where, const Twine &Witness) const;
};

class Findings {
public:
  static const Findings &of(const DeviceModel &Model);
  explicit Findings(const DeviceModel &Model);

  ArrayRef<Finding> all() const { return All; }
  /// Every run of any code.
  const std::deque<Record> &runs() const { return Runs; }

private:
  const Record *runFitting(Scenario Next);
  void runOtherBranches(const Record &First);
  /// Keeps the faults of \p Agreed, and of the same path where threads
  /// disagree. True if they make further paths needless.
  bool keepWithSplit(const Record &Agreed);
  /// \p Diverges if this run or its twin has a barrier that some threads miss.
  void keepCauses(const Record &Run, bool Diverges);

  std::deque<Record> Runs;
  std::vector<Finding> All;
};

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_FAULTS_H
