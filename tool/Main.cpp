// The cutidy command.

#include "checks/Checks.h"
#include "tool/CommandLine.h"
#include "tool/FixCommand.h"
#include "tool/Installation.h"
#include "tool/engine/Engine.h"
#include "tool/report/Report.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;
using namespace clang::cutidy;

static llvm::Error explain(StringRef Check) {
  Check.consume_front("cutidy-");
  if (!llvm::is_contained(checkNames(), ("cutidy-" + Check).str()))
    return failure("there is no check 'cutidy-" + Check + "'; the checks are " +
                   llvm::join(checkNames(), ", "));
  Expected<std::string> Path = installedFile("checks/" + Check + ".md");
  if (!Path)
    return Path.takeError();
  const auto Page = llvm::MemoryBuffer::getFile(*Path);
  if (!Page)
    return llvm::createFileError(*Path, Page.getError());
  llvm::outs() << (*Page)->getBuffer();
  return llvm::Error::success();
}

static llvm::Error listChecks(const CommandLine &Options) {
  const StringRef Named =
      Options.Given.Paths.empty() ? "." : Options.Given.Paths.front().c_str();
  const std::string Path = absolutePath(Named, currentDirectory());
  auto Configuration = configurationFor(
      llvm::sys::fs::is_directory(Path) ? joinPath(Path, "any.cu") : Path,
      Options.Analysing.Overrides);
  if (!Configuration)
    return Configuration.takeError();
  llvm::outs() << "Enabled checks:\n";
  for (const std::string &Name : enabledChecks(*Configuration))
    llvm::outs() << "    " << Name << "\n";
  llvm::outs() << "\n";
  return llvm::Error::success();
}

static llvm::Error lint(const CommandLine &Options, Report &Results) {
  if (Options.Given.Paths.empty() && Options.Given.BuildPath.empty())
    return failure(
        "nothing to check; name a file or a folder, or a build folder with -p "
        "(see --help)");
  Plan Work = makePlan(Options.Given);
  for (const std::string &Problem : Work.Problems)
    Results.addProblem(Problem);

  const bool WantsFixes =
      Options.Fix || Options.Diff || !Options.ExportPath.empty();
  std::vector<Analysis> Found;
  llvm::StringSet<> Included;
  const auto Run = [&](ArrayRef<Job> Jobs) {
    runInWorkers(
        Jobs.size(), Options.Limits,
        [&](size_t I) { return analyse(Jobs[I], Options.Analysing); },
        [&](size_t I, const Analysis &Result) {
          for (const UserFile &File : Result.UserFiles)
            Included.insert(File.Path);
          if (WantsFixes)
            Found.push_back(Result);
          else
            Results.add(Jobs[I], Result);
        },
        [&](size_t Finished) {
          Results.showProgress(Finished, Jobs.size(), "analysing");
        });
  };
  Run(Work.Jobs);
  // A header says more through the files that use it than alone.
  std::erase_if(Work.Headers, [&](const Job &Header) {
    return Included.contains(Header.File);
  });
  Run(Work.Headers);
  llvm::append_range(Work.Jobs, Work.Headers);
  return WantsFixes
             ? fixAndReport(Options, Work.Jobs, std::move(Found), Results)
             : llvm::Error::success();
}

static llvm::Error printIncludeDir() {
  Expected<std::string> Path = runtimeIncludeDir();
  if (Path)
    llvm::outs() << *Path << "\n";
  return Path.takeError();
}

/// Whoever gives absolute paths, as editors do, gets them back.
static TextStyle textStyle(const CommandLine &Options) {
  const bool Absolute = llvm::any_of(Options.Given.Paths, [](StringRef Path) {
    return llvm::sys::path::is_absolute(Path);
  });
  return {Options.Colour, Absolute ? "" : realPath(currentDirectory())};
}

int main(int Count, const char **Arguments) {
  const std::optional<CommandLine> Options =
      parseCommandLine({Arguments, static_cast<size_t>(Count)});
  if (!Options)
    return NotAnalysed;
  // A patch has the standard output to itself.
  Report Results(Options->Diff ? llvm::errs() : llvm::outs(),
                 textStyle(*Options), Options->Verbose);
  if (llvm::Error Failed = Options->Explain ? explain(*Options->Explain)
                           : Options->PrintIncludeDir ? printIncludeDir()
                           : Options->ListChecks      ? listChecks(*Options)
                                                      : lint(*Options, Results))
    Results.addProblem(toString(std::move(Failed)));
  return Results.finish();
}
