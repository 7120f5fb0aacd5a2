// What a finding is, apart from its words. clang-tidy carries only those, so
// the rest waits beside the AST for the program that runs the checks.
#ifndef CUTIDY_CHECKS_FACTS_H
#define CUTIDY_CHECKS_FACTS_H

#include "analysis/device/Notes.h"
#include "clang/AST/ASTContext.h"

namespace clang::cutidy {

struct Facts {
  /// It is no finding, but a check's refusal to go on.
  bool IsPastLimit = false;
  /// It also holds if only the host's side of the file shows it.
  bool HoldsOnHostSide = false;
  /// It keeps the file from compiling, so any error may follow from it.
  bool ExplainsErrors = false;
  /// It is no finding, but a line of the summary.
  bool IsRemark = false;
  /// Such a remark is only for --verbose.
  bool IsDetail = false;
  /// If this is set, a run shows only the first finding that has it.
  std::string Subject = {};
  /// Where the same fault may be in a baseline, from a run that saw more or
  /// fewer of the calls that lead to it.
  SmallVector<SourceLocation, 0> OtherPlaces = {};
};

struct ReportedFacts : Facts {
  std::string Check;
  SourceLocation Location;
  Notes Trail;
  /// What the fix assumes, if anything.
  std::string Assumption;
};

/// Of all the findings in this AST so far.
std::vector<ReportedFacts> &reportedFacts(const ASTContext &Context);

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_FACTS_H
