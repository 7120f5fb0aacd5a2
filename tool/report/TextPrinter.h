// Prints findings as Clang prints its diagnostics.
#ifndef CUTIDY_TOOL_REPORT_TEXTPRINTER_H
#define CUTIDY_TOOL_REPORT_TEXTPRINTER_H

#include "tool/engine/Analysis.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"

namespace clang::cutidy {

struct TextStyle {
  bool Colour = false;
  /// Paths below this folder are shown relative to it. Empty for none.
  std::string RelativeTo;

  std::string displayPath(StringRef Path) const;
};

/// One line that offers the finding's fix, with any choice that it involves.
std::string describeFix(const Finding &Found);

class TextPrinter {
public:
  TextPrinter(raw_ostream &Out, TextStyle Style);

  void print(const Finding &Found);
  void useTexts(const Overlay &New) {
    Texts = New;
    Opened.clear();
  }

private:
  void print(const Message &Line, DiagnosticsEngine::Level Level,
             StringRef Suffix);
  FileID open(StringRef Path);

  raw_ostream &Out;
  TextStyle Style;
  DiagnosticOptions Options;
  LangOptions Language;
  IgnoringDiagConsumer Silence;
  DiagnosticsEngine Diagnostics;
  FileManager Files;
  SourceManager Sources;
  Overlay Texts;
  llvm::StringMap<FileID> Opened;
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_REPORT_TEXTPRINTER_H
