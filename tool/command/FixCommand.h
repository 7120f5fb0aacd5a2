// --fix, --diff and --export-fixes.
#ifndef CUTIDY_TOOL_COMMAND_FIXCOMMAND_H
#define CUTIDY_TOOL_COMMAND_FIXCOMMAND_H

#include "tool/command/CommandLine.h"
#include "tool/report/Report.h"

namespace clang::cutidy {

/// Makes, prints or exports the fixes, and reports what is left.
llvm::Error fixAndReport(const CommandLine &Options, ArrayRef<Job> Jobs,
                         std::vector<Analysis> Found, Report &Results);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_COMMAND_FIXCOMMAND_H
