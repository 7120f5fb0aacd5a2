// Findings for other programs to read.
#ifndef CUTIDY_TOOL_REPORT_FORMATS_H
#define CUTIDY_TOOL_REPORT_FORMATS_H

#include "tool/report/TextPrinter.h"

namespace clang::cutidy {

enum class Format { Text, Json, Sarif, GitHub };

/// \p Problems are the reasons why something was not analysed.
void printJson(raw_ostream &Out, ArrayRef<Finding> Findings,
               ArrayRef<std::string> Problems, const TextStyle &Style);
void printSarif(raw_ostream &Out, ArrayRef<Finding> Findings,
                ArrayRef<std::string> Problems, const TextStyle &Style);
void printForGitHub(raw_ostream &Out, ArrayRef<Finding> Findings,
                    ArrayRef<std::string> Problems, const TextStyle &Style);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_REPORT_FORMATS_H
