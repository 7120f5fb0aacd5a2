#include "tool/report/Report.h"

namespace clang::cutidy {

Report::Report(raw_ostream &Out, const TextStyle &Style, bool IsVerbose)
    : Style(Style), IsVerbose(IsVerbose), Printer(Out, Style) {}

void Report::showProgress(size_t Finished, size_t Total, StringRef Activity) {
  if (Total < 2 || !llvm::errs().is_displayed())
    return;
  llvm::errs() << "\r\033[K[" << Finished << "/" << Total << "] " << Activity;
  ShowsProgress = true;
}

void Report::clearProgress() {
  if (std::exchange(ShowsProgress, false))
    llvm::errs() << "\r\033[K";
}

void Report::add(const Job &Task, const Analysis &Result) {
  clearProgress();
  Files.insert(Task.File);
  if (IsVerbose)
    for (const std::string &Command : Result.Commands)
      llvm::errs() << Command << "\n";
  for (const Finding &Found : Result.Findings) {
    // By place alone: a template's message varies with its instantiation.
    const Message &Main = Found.Main;
    if (!Printed
             .emplace(Found.Check, Main.File.empty() ? Main.Text : Main.File,
                      Main.Offset)
             .second)
      continue;
    Printer.print(Found);
    FindingCount += Found.Check != CompilerErrorCheck;
    FixableCount += !Found.Edits.empty() && !Found.FixIsChoice;
  }
  if (Result.Failure.empty())
    return;
  FailedFiles.insert(Task.File);
  addProblem("'" + Style.displayPath(Task.File) + "' was not " +
             (Result.Commands.empty() ? "" : "fully ") +
             "analysed: " + Result.Failure);
}

void Report::addFixed(Finding Fixed) {
  clearProgress();
  Fixed.Notes = {{"fixed", Fixed.Main.File, Fixed.Main.Offset}};
  Printer.print(Fixed);
  ++FixedCount;
}

void Report::addProblem(const Twine &Text) {
  clearProgress();
  if (Problems.insert(Text.str()).second)
    llvm::errs() << "cutidy: error: " << Text << "\n";
}

static std::string count(size_t Number, StringRef Noun) {
  return (Twine(Number) + " " + Noun + (Number == 1 ? "" : "s")).str();
}

ExitCode Report::finish() {
  clearProgress();
  if (Files.size() > 1 || FixedCount > 0 ||
      (Files.size() == 1 && llvm::errs().is_displayed())) {
    llvm::errs() << "cutidy: ";
    if (FixedCount > 0)
      llvm::errs() << "fixed " << FixedCount << ", and left ";
    llvm::errs() << count(FindingCount, "finding") << " in "
                 << count(Files.size(), "file");
    if (!FailedFiles.empty())
      llvm::errs() << ", of which " << FailedFiles.size()
                   << " could not be analysed in full";
    if (FixableCount > 0)
      llvm::errs() << "; --fix can repair " << FixableCount;
    llvm::errs() << "\n";
  }
  return !Problems.empty() ? NotAnalysed : FindingCount > 0 ? Findings : Clean;
}

} // namespace clang::cutidy
