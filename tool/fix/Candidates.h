// The fixes that a run may try, each merged from all the files that report it.
#ifndef CUTIDY_TOOL_FIX_CANDIDATES_H
#define CUTIDY_TOOL_FIX_CANDIDATES_H

#include "tool/engine/Analysis.h"
#include <set>

namespace clang::cutidy {

struct FindingKey {
  std::string Check;
  std::string File;
  unsigned Offset;

  static FindingKey of(const Finding &Found) {
    return {Found.Check, Found.Main.File, Found.Main.Offset};
  }
  auto operator<=>(const FindingKey &) const = default;
};

/// Why each fix is not made.
using Withheld = std::map<FindingKey, std::string>;

/// Leaves out what is in \p Reasons, and adds to that what it withholds itself.
/// The order is that of the findings' places.
std::vector<Finding> gatherCandidates(ArrayRef<Analysis> Results,
                                      bool TakesNotes, const Overlay &Texts,
                                      Withheld &Reasons);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_FIX_CANDIDATES_H
