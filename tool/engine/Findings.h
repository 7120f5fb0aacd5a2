// Makes our findings of clang-tidy's, with the facts that the checks gave.
#ifndef CUTIDY_TOOL_ENGINE_FINDINGS_H
#define CUTIDY_TOOL_ENGINE_FINDINGS_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "tool/engine/SourceWatcher.h"

namespace clang::cutidy {

class FactsByPlace {
public:
  /// Call it once the checks have run, while the AST lives.
  void collect(const ASTContext &Context);

  Finding findingOf(const tidy::ClangTidyError &From, StringRef Directory,
                    const SourceFacts &Sources) const;

  std::vector<std::string> Remarks, Details;

private:
  /// By check, file and offset. Each has only its facts, and its notes' kinds.
  std::map<std::tuple<std::string, std::string, unsigned>, Finding> Known;
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_FINDINGS_H
