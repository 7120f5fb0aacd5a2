// Follows the preprocessor through the user's files.
#ifndef CUTIDY_TOOL_ENGINE_SOURCEWATCHER_H
#define CUTIDY_TOOL_ENGINE_SOURCEWATCHER_H

#include "tool/engine/Repairs.h"
#include "clang/Lex/PPCallbacks.h"
#include <map>
#include <set>

namespace clang::cutidy {

/// By real path.
using Spans = std::map<std::string, std::vector<Span>>;

struct SourceFacts {
  /// With the hash of each one's text.
  std::map<std::string, uint64_t> UserFiles;
  /// What #if left out.
  Spans Skipped;
  /// The function templates that nothing instantiates, if there were errors.
  Spans UnusedTemplates;
  bool TestsCudaArch = false;
  bool UsesLambdaTraits = false;
};

/// Repairs each of the user's files before it is read, and notes SourceFacts.
class SourceWatcher : public PPCallbacks {
public:
  SourceWatcher(SourceManager &Sources, Repairs Applied, SourceFacts &Facts);

  void InclusionDirective(SourceLocation Hash, const Token &Directive,
                          StringRef Name, bool IsAngled,
                          CharSourceRange NameRange, OptionalFileEntryRef File,
                          StringRef SearchPath, StringRef RelativePath,
                          const Module *Suggested, bool IsImported,
                          SrcMgr::CharacteristicKind Kind) override;
  void SourceRangeSkipped(SourceRange Range, SourceLocation EndIf) override;

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    noteMacro(Name);
  }
  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    noteMacro(Name);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    noteMacro(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    noteMacro(Name);
  }

private:
  void enterUserFile(FileEntryRef File);
  void noteMacro(const Token &Name);

  SourceManager &Sources;
  Repairs Applied;
  SourceFacts &Facts;
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_SOURCEWATCHER_H
