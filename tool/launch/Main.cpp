// cutidy-launch: runs a compiler, and lints its CUDA sources meanwhile.
#include "tool/engine/Engine.h"
#include "tool/engine/Workers.h"
#include "tool/fix/Candidates.h"
#include "tool/report/TextPrinter.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

using namespace clang;
using namespace clang::cutidy;

static constexpr StringRef Usage =
    R"(usage: cutidy-launch [--werror] COMPILER ARG...

Runs the compiler, and prints cutidy's findings in its CUDA sources.
With --werror, or WarningsAsErrors in .clang-tidy, a finding fails the build.
)";

static volatile std::sig_atomic_t Compiler = 0;

[[noreturn]] static void execute(char **Command) {
  execvp(Command[0], Command);
  llvm::errs() << "cutidy-launch: cannot run '" << Command[0]
               << "': " << llvm::sys::StrError() << "\n";
  _exit(errno == ENOENT ? 127 : 126);
}

/// Ends as the compiler did. The workers die with us.
[[noreturn]] static void endLike(int Status) {
  if (WIFSIGNALED(Status)) {
    std::signal(WTERMSIG(Status), SIG_DFL);
    std::raise(WTERMSIG(Status));
  }
  _exit(WIFEXITED(Status) ? WEXITSTATUS(Status) : 1);
}

static int waitForCompiler() {
  int Status = 0;
  while (waitpid(Compiler, &Status, 0) < 0 && errno == EINTR) {
  }
  return Status;
}

static void startCompiler(char **Command) {
  const pid_t Child = fork();
  if (Child <= 0)
    execute(Command);
  Compiler = Child;
  static const pid_t Launcher = getpid();
  for (const int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    if (std::signal(Signal, [](int Received) {
          // A worker inherits this handler.
          if (getpid() != Launcher)
            _exit(1);
          kill(Compiler, Received);
          endLike(waitForCompiler());
        }) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

/// The files with which build systems try a compiler out.
static bool isProbe(StringRef File) {
  return File.contains("/CMakeFiles/CMakeTmp/") ||
         File.contains("/CMakeFiles/CMakeScratch/") ||
         File.contains("/meson-private/") ||
         llvm::any_of(ArrayRef<StringRef>{"CMakeCUDACompiler", "conftest."},
                      [&](StringRef Start) {
                        return llvm::sys::path::filename(File).starts_with(
                            Start);
                      });
}

static std::vector<Job> jobsOf(ArrayRef<std::string> Command,
                               CommandParts &Parts) {
  const std::string Directory = currentDirectory();
  Expected<CompileFlags> Flags = parseCommand(Command, Directory, &Parts);
  std::vector<Job> Jobs;
  // The compiler will say what is wrong with its command.
  if (!Flags)
    llvm::consumeError(Flags.takeError());
  else if (Parts.Compiles)
    for (const std::string &File : Parts.Inputs)
      if (Flags->compilesAsCuda(File) && !isProbe(File) &&
          llvm::sys::fs::is_regular_file(File) &&
          !llvm::is_contained({".o", ".a", ".so"},
                              llvm::sys::path::extension(File)))
        Jobs.push_back({realPath(File), Directory, *Flags});
  return Jobs;
}

/// Or the next build would take the file for up to date.
static void removeOutputs(const CommandParts &Parts) {
  std::vector<std::string> Outputs = {Parts.Output};
  if (Parts.Output.empty() && Parts.Suffix.empty())
    Outputs = {"a.out"};
  else if (Parts.Output.empty())
    for (const std::string &File : Parts.Inputs)
      Outputs.push_back((llvm::sys::path::stem(File) + Parts.Suffix).str());
  for (const std::string &File : Outputs)
    if (llvm::sys::fs::is_regular_file(File))
      std::ignore = llvm::sys::fs::remove(File);
}

int main(int Count, char **Arguments) {
  const bool AllAreErrors = Count > 1 && StringRef(Arguments[1]) == "--werror";
  char **const Command = Arguments + 1 + AllAreErrors;
  const StringRef First = *Command ? *Command : "";
  if (First.empty() || First.starts_with("-")) {
    const bool IsAsked = First == "--help" || First == "--version";
    (IsAsked ? llvm::outs() : llvm::errs())
        << (First == "--version" ? "cutidy-launch " CUTIDY_VERSION "\n"
                                 : Usage);
    return IsAsked ? 0 : 2;
  }
  CommandParts Parts;
  const std::vector<Job> Jobs =
      jobsOf(std::vector<std::string>(Command, Arguments + Count), Parts);
  if (Jobs.empty())
    execute(Command);

  startCompiler(Command);
  Request How;
  How.Overrides.OnlyOurChecks = true;
  std::vector<Analysis> Results;
  runInWorkers(
      Jobs.size(), {}, [&](size_t I) { return analyse(Jobs[I], How); },
      [&](size_t, Analysis Result) { Results.push_back(std::move(Result)); },
      [](size_t) {});
  const int Status = waitForCompiler();

  // One write, so that parallel compiles do not mix their lines.
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  TextPrinter Printer(Out, {llvm::sys::Process::StandardErrHasColors() &&
                                !llvm::sys::Process::GetEnv("NO_COLOR"),
                            ""});
  std::set<FindingKey> Printed;
  bool Fails = false;
  for (auto [Task, Result] : llvm::zip(Jobs, Results)) {
    for (Finding &Found : Result.Findings)
      if (Found.Check != CompilerErrorCheck &&
          Printed.insert(FindingKey::of(Found)).second) {
        Found.IsPromoted |= AllAreErrors;
        Fails |= Found.IsPromoted;
        Printer.print(Found);
      }
    if (!Result.Failure.empty() && Status == 0)
      Out << "cutidy-launch: warning: '" << Task.File
          << "' was not analysed in full: " << Result.Failure << "\n";
  }
  llvm::errs() << Text;
  if (Status != 0 || !Fails)
    endLike(Status);
  removeOutputs(Parts);
  return 1;
}
