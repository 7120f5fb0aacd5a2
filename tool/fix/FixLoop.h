// Makes fixes in memory, and checks each by a full parse, until none is left.
#ifndef CUTIDY_TOOL_FIX_FIXLOOP_H
#define CUTIDY_TOOL_FIX_FIXLOOP_H

#include "tool/fix/Candidates.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang::cutidy {

struct FixOptions {
  bool TakesNotes = false;
  /// The files are to be written, so a read-only one gets no fix.
  bool Writes = true;
  /// Exported edits must all be for the texts as they are.
  unsigned MaxRounds = 16;
};

struct FixOutcome {
  struct Round {
    /// The texts that the findings and their edits refer to.
    Overlay Before;
    std::vector<Finding> Fixed;
  };

  std::vector<Round> Rounds;
  /// Of each file that a fix edits.
  Overlay Originals, Texts;
  /// For each job, of the fixed texts, with a note where a fix was withheld.
  std::vector<Analysis> Results;
};

/// Parses these jobs in full, with these texts in the place of the files.
using FullParser = llvm::function_ref<std::vector<Analysis>(ArrayRef<size_t>,
                                                            const Overlay &)>;

/// \p Results are those of the jobs with \p Unsaved.
FixOutcome fixInMemory(std::vector<Analysis> Results, const Overlay &Unsaved,
                       const FixOptions &Options, FullParser Parse);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_FIX_FIXLOOP_H
