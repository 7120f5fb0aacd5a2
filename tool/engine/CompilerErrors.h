// Collects Clang's errors, and tells those that mean lost code from those that
// only mark a difference between Clang and nvcc.
#ifndef CUTIDY_TOOL_ENGINE_COMPILERERRORS_H
#define CUTIDY_TOOL_ENGINE_COMPILERERRORS_H

#include "tool/engine/Analysis.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::cutidy {

/// A part of a file to blank out before it is parsed.
struct Blank {
  std::string File;
  Span Text;
};

struct CompilerError {
  unsigned Id;
  Finding Report;
  bool IsInLibrary;
  bool IsFatal;
};

class CompilerErrors : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

  /// What else the parse showed.
  struct Circumstances {
    /// The AST of the user's code has holes.
    bool LostUserCode = false;
    bool UsesLambdaTraits = false;
  };

  /// The errors that are neither dialect nor explained by a finding.
  std::vector<CompilerError> unexplained(ArrayRef<Finding> Findings,
                                         const Circumstances &Parse) const;

  /// Text that nvcc accepts and without which Clang would too.
  ArrayRef<Blank> blanks() const { return Blanks; }

private:
  void blankInitialiser(const Diagnostic &Info);

  std::vector<CompilerError> Errors;
  std::vector<Blank> Blanks;
  bool TakesNotes = false;
};

/// Whether a name clashed, as a stand-in's may with one of the user's.
bool isNameClash(const CompilerError &Error);

/// The cause and the remedy, for a file with these errors.
std::string explainFailure(ArrayRef<CompilerError> Errors, const Job &Task);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_COMPILERERRORS_H
