// One run of Clang and the checks over one file.
#ifndef CUTIDY_TOOL_ENGINE_PARSE_H
#define CUTIDY_TOOL_ENGINE_PARSE_H

#include "clang-tidy/ClangTidyOptions.h"
#include "tool/cache/IncludeRecorder.h"
#include "tool/cache/Precompiled.h"
#include "tool/engine/CompilerErrors.h"
#include "tool/engine/Engine.h"
#include "tool/engine/SourceWatcher.h"

namespace clang::cutidy {

struct ParseResult {
  std::vector<Finding> Findings;
  /// The errors that nothing excuses.
  std::vector<CompilerError> Errors;
  /// See Analysis::Errors.
  std::vector<ParseError> AllErrors;
  /// For the summary, and for --verbose.
  std::vector<std::string> Remarks, Details;
  Repairs Wanted;
  SourceFacts Facts;
  IncludeRecord Includes;
  /// See includesThatMayComeFirst.
  unsigned SafeIncludes = 0;
};

/// Starts from \p Header, unless that is null.
ParseResult parseAndCheck(const ClangSetup &Setup, const Precompiled *Header,
                          const Job &Task, const Request &How,
                          const Configuration &Options, const Repairs &Applied);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_PARSE_H
