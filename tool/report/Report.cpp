#include "tool/report/Report.h"

namespace clang::cutidy {

Report::Report(raw_ostream &Out, Format Form, const TextStyle &Style,
               bool IsVerbose)
    : Out(Out), Form(Form), Style(Style), IsVerbose(IsVerbose),
      Printer(Out, Style) {}

llvm::Error Report::readBaseline(StringRef Path) {
  return OldBaseline.emplace(Path).read();
}

bool Report::isAccepted(const Finding &Found) {
  if (Found.Check == CompilerErrorCheck)
    return false;
  if (NewBaseline)
    NewBaseline->add(Found);
  return NewBaseline || (OldBaseline && OldBaseline->take(Found));
}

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
  for (const std::string &Each : Result.Remarks)
    addRemark(Each);
  const Message &Missing = Result.MissingHeader;
  for (const Finding &Found : Result.Findings) {
    if (Found.Check == CompilerErrorCheck && Stopped.contains(Missing.Text) &&
        Found.Main.File == Missing.File && Found.Main.Offset == Missing.Offset)
      continue;
    // By place alone: a template's message varies with its instantiation.
    const Message &Main = Found.Main;
    const bool IsByPlace = Found.Subject.empty();
    if (!Printed
             .emplace(Found.Check,
                      !IsByPlace          ? Found.Subject
                      : Main.File.empty() ? Main.Text
                                          : Main.File,
                      IsByPlace ? Main.Offset : 0)
             .second)
      continue;
    const bool IsAccepted = isAccepted(Found);
    const std::string Gap = "'" + Style.displayPath(Task.File) +
                            "' was not fully analysed: it compiles only once "
                            "what the toolkit removed is replaced";
    if (Found.ExplainsErrors)
      (IsAccepted ? addProblem(Gap) : addRemark(Gap));
    if (IsAccepted)
      continue;
    if (Form == Format::Text)
      Printer.print(Found);
    else
      Kept.push_back(Found);
    const bool IsOurs = StringRef(Found.Check).starts_with("cutidy-");
    FindingCount += IsOurs;
    StockCount += !IsOurs && Found.Check != CompilerErrorCheck;
    FixableCount += IsOurs && !Found.Edits.empty() && !Found.FixIsChoice;
  }
  if (Result.Failure.empty())
    return;
  FailedFiles.insert(Task.File);
  if (!Missing.Text.empty()) {
    Stoppage &Known = Stopped[Missing.Text];
    Known.Failure = Result.Failure;
    Known.Files.insert("'" + Style.displayPath(Task.File) + "'");
    return;
  }
  addProblem("'" + Style.displayPath(Task.File) + "' was not " +
             (Result.Commands.empty() ? "" : "fully ") +
             "analysed: " + Result.Failure);
}

void Report::addFixed(Finding Fixed) {
  clearProgress();
  Fixed.Notes = {{"fixed", Fixed.Main.File, Fixed.Main.Offset}};
  if (Form == Format::Text)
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

void Report::addRemark(const std::string &Text) {
  clearProgress();
  if (Remarks.insert(Text).second)
    llvm::errs() << "cutidy: note: " << Text << "\n";
}

void Report::addStoppages() {
  for (const auto &[Header, Each] : Stopped) {
    const size_t Others = Each.Files.size() - 1;
    addProblem(
        Others == 0
            ? *Each.Files.begin() + " was not fully analysed: " + Each.Failure
            : count(Others + 1, "file") + ", such as " + *Each.Files.begin() +
                  ", were not fully analysed: " + Each.Failure);
  }
}

void Report::printSummary() const {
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
  if (StockCount > 0)
    llvm::errs() << "; clang-tidy's own checks gave " << StockCount
                 << " more, which --checks='-*,cutidy-*' leaves out";
  llvm::errs() << "\n";
}

ExitCode Report::finish() {
  clearProgress();
  addStoppages();
  // A baseline from a run with gaps would drop what is accepted in them.
  if (NewBaseline && !Problems.empty())
    addProblem(
        "the baseline was not written, since not everything was analysed");
  else if (llvm::Error Failed =
               NewBaseline ? NewBaseline->write() : llvm::Error::success())
    addProblem("cannot write the baseline: " + toString(std::move(Failed)));
  if (Form != Format::Text)
    (Form == Format::Json    ? printJson
     : Form == Format::Sarif ? printSarif
                             : printForGitHub)(
        Out, Kept, std::vector(Problems.begin(), Problems.end()), Style);
  if (Files.size() > 1 || FixedCount > 0 || StockCount > 0 ||
      (Files.size() == 1 && llvm::errs().is_displayed()))
    printSummary();
  return !Problems.empty()               ? NotAnalysed
         : FindingCount + StockCount > 0 ? Findings
                                         : Clean;
}

} // namespace clang::cutidy
