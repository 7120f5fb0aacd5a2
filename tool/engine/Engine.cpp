#include "tool/engine/Engine.h"
#include "tool/Installation.h"
#include "tool/cache/HeaderCache.h"
#include "tool/cache/Results.h"
#include "tool/engine/Guessing.h"
#include "tool/engine/HostSide.h"
#include "tool/engine/Parse.h"
#include "tool/nvcc/ClangCommand.h"
#include "tool/nvcc/Words.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/JSON.h"

namespace clang::cutidy {

static constexpr size_t MaxErrorsShown = 10;
static constexpr unsigned MaxRepairRounds = 16;

/// YAML, JSON and editors cannot carry a byte that is no UTF-8. So an edit is
/// split around each such byte that it would only write again.
static void addAroundRawBytes(Edit Whole, const Overlay &Texts,
                              std::vector<Edit> &Out) {
  for (size_t Raw = 0; !llvm::json::isUTF8(Whole.Text, &Raw);) {
    const size_t Kept = StringRef(textOf(Whole.File, Texts).value_or(""))
                            .substr(Whole.Offset, Whole.Length)
                            .find(Whole.Text[Raw]);
    if (Kept == StringRef::npos)
      break;
    Out.push_back({Whole.File, Whole.Offset, static_cast<unsigned>(Kept),
                   Whole.Text.substr(0, Raw)});
    Whole.Offset += Kept + 1;
    Whole.Length -= Kept + 1;
    Whole.Text.erase(0, Raw + 1);
  }
  Out.push_back(std::move(Whole));
}

namespace {

class FileAnalysis {
public:
  FileAnalysis(Job Task, const Request &How, Configuration Options,
               Toolkit Cuda, std::string DialectDir, std::optional<Store> Cache)
      : Task(std::move(Task)), How(How), Options(std::move(Options)),
        Cuda(std::move(Cuda)), DialectDir(std::move(DialectDir)),
        Cache(std::move(Cache)),
        Files(llvm::makeIntrusiveRefCnt<RecordingFiles>(this->Task.Directory)) {
  }

  std::vector<std::string> command(const ParseMode &Side) const {
    return Task.IsHostCode
               ? hostCommand(Task.File, Task.Flags, Cuda, DialectDir,
                             Options.Libraries.All)
               : clangCommand(Task.File, Task.Flags, Cuda, DialectDir, Side,
                              Options.Libraries.All);
  }

  Analysis run() && {
    if (!Cache || !How.Unsaved.empty()) {
      analyse();
      return std::move(Result);
    }
    const std::string Key = resultKey();
    if (std::optional<Analysis> Known = recallResult(*Cache, Key)) {
      std::erase_if(Known->Commands,
                    [](StringRef Line) { return Line.starts_with("#"); });
      Known->Commands.emplace_back("# reused the result");
      return std::move(*Known);
    }
    analyse();
    rememberResult(*Cache, Key, Result, *Files);
    return std::move(Result);
  }

private:
  /// All that decides the result, but for the files that are read.
  std::string resultKey() const {
    ParseMode Clang;
    Clang.ClangDialect = Task.Flags.IsClang;
    return cacheKey("result",
                    {serialise(command({})), serialise(command(Clang)),
                     clangEnvironment(), Task.Directory,
                     Task.FlagsAreGuessed ? "guessed" : "given",
                     Task.Flags.Standard, tidy::configurationAsText(Options),
                     Options.Libraries.Texts, Options.StockHeaderFilter,
                     How.Overrides.LineFilter, serialise(Options.Remarks)});
  }

  void analyse() {
    ParseResult Parsed = parseDeviceSide();
    if (needsHostSide(Parsed)) {
      ParseMode HostSide = Mode;
      HostSide.DeviceSide = false;
      addHostSide(parse(HostSide), Parsed);
    }

    for (Finding &Found : Parsed.Findings)
      for (Edit &Each : std::exchange(Found.Edits, {}))
        addAroundRawBytes(std::move(Each), How.Unsaved, Found.Edits);
    for (Finding &Found : Parsed.Findings)
      if (Found.IsPastLimit)
        Result.Failure = Found.Main.Text;
      else
        Result.Findings.push_back(std::move(Found));
    for (const auto &[Path, Hash] : Parsed.Facts.UserFiles)
      if (!isBelow(Path, DialectDir))
        Result.UserFiles.push_back({Path, Hash});
    Result.Errors = std::move(Parsed.AllErrors);
    // The host compiler may need a keyword that a fix has left out.
    for (const Edit &Repair : Applied.Edits)
      if (How.IsThorough && !Repair.Text.empty())
        Result.Errors.push_back(
            {Repair.File + ":" + Repair.Text, "missing " + Repair.Text});
    for (const CompilerError &Error : Parsed.Errors)
      if (!Error.MissingHeader.empty())
        Result.MissingHeader = {Error.MissingHeader, Error.Report.Main.File,
                                Error.Report.Main.Offset};
    Result.Remarks = Options.Remarks;
    llvm::append_range(Result.Remarks, Parsed.Remarks);
    for (const std::string &Each : Parsed.Details)
      if (const std::string Line = "cutidy: note: " + Each;
          !llvm::is_contained(Result.Commands, Line))
        Result.Commands.push_back(Line);
    if (!Parsed.Errors.empty())
      Result.Failure = explainFailure(Parsed.Errors, Task);
    for (const CompilerError &Error :
         ArrayRef(Parsed.Errors).take_front(MaxErrorsShown))
      Result.Findings.push_back(Error.Report);
  }

  ParseResult parse(const ParseMode &Side) {
    const ClangSetup Setup{command(Side), Files, How.Unsaved, DialectDir};
    Result.Commands.push_back(quoteForShell(Setup.Command));
    // Stock checks follow the preprocessor and look into libraries, Clang's own
    // dialect defers errors, and -imacros comes ahead of our headers.
    if (!Cache || Options.hasStockChecks() || Task.IsHostCode ||
        Side.ClangDialect || llvm::is_contained(Setup.Command, "-imacros"))
      return parseWithRepairs(Setup, nullptr);

    const HeaderCache Headers(*Cache, Setup, How.Cache == CacheUse::Thrifty);
    Result.Commands.push_back(Headers.summary());
    const Precompiled *Header = Headers.header();
    const Repairs Before = Applied;
    ParseResult Parsed = parseWithRepairs(Setup, Header);
    if (Header) {
      for (const Dependency &Each : Header->About.Dependencies)
        Files->add(Each);
      const size_t Count = Header->Includes.size();
      const bool IsSafe = Parsed.SafeIncludes == Count;
      const bool Fits = IsSafe && Headers.fits(Parsed.Includes);
      // An error may come from code that now follows the libraries.
      const size_t FirstCode = Parsed.Includes.FirstCode.value_or(Count);
      if (!Fits || (!Parsed.Errors.empty() && FirstCode < Count)) {
        Result.Commands.emplace_back("# parsed again without it");
        const size_t Safe = Parsed.SafeIncludes;
        Applied = Before;
        Parsed = parseWithRepairs(Setup, nullptr);
        if (!Fits || Parsed.Errors.empty())
          Headers.learn(Parsed.Includes.Includes, !IsSafe ? Safe
                                                  : Fits  ? FirstCode
                                                          : SIZE_MAX);
        return Parsed;
      }
    }
    Headers.noteCost(Parsed.Includes);
    return Parsed;
  }

  ParseResult parseWithRepairs(const ClangSetup &Setup,
                               const Precompiled *Header) {
    // A repair can bring code into reach that needs another.
    for (unsigned Round = 1;; ++Round) {
      ParseResult Parsed =
          parseAndCheck(Setup, Header, Task, How, Options, Applied);
      if (Round == MaxRepairRounds || !Applied.add(Parsed.Wanted))
        return Parsed;
    }
  }

  /// Where a choice of ours may be the cause of errors, tries the other one.
  ParseResult parseDeviceSide() {
    ParseResult Best = parse(Mode);
    const auto Retry = [&](auto ParseMode::*Choice, auto Value) {
      if (Best.Errors.empty() || !Best.Errors.back().MissingHeader.empty())
        return;
      ParseMode Other = Mode;
      Other.*Choice = Value;
      if (ParseResult Next = parse(Other); Next.Errors.empty()) {
        Best = std::move(Next);
        Mode = Other;
      }
    };
    if (llvm::any_of(Best.Errors,
                     std::mem_fn(&CompilerError::MayPassIfLenient))) {
      const Repairs Before = Applied;
      Applied.IsLenient = true;
      if (ParseResult Next = parse(Mode);
          Next.Errors.size() < Best.Errors.size())
        Best = std::move(Next);
      else
        Applied = Before;
    }
    if (llvm::any_of(Best.Errors, isNameClash))
      Retry(&ParseMode::StandIns, false);
    if (Task.Flags.IsClang)
      Retry(&ParseMode::ClangDialect, true);
    if (Task.Flags.Architectures.empty() &&
        Task.Flags.ArchitectureSet.empty() && !Task.IsHostCode &&
        llvm::any_of(Best.Errors, mayNeedNewerArchitecture))
      Retry(&ParseMode::NewerArchitecture, true);
    if (Task.FlagsAreGuessed && Task.Flags.Standard.empty())
      Retry(&ParseMode::DefaultStandard, "20");
    return Best;
  }

  Job Task;
  const Request &How;
  Configuration Options;
  Toolkit Cuda;
  std::string DialectDir;
  std::optional<Store> Cache;
  IntrusiveRefCntPtr<RecordingFiles> Files;
  ParseMode Mode;
  Repairs Applied;
  Analysis Result;
};

} // namespace

/// A flag that we do not know has had no effect, and needs no removing.
static void removeFlag(const std::string &Flag, StringRef Directory,
                       CompileFlags &From) {
  CompileFlags Effect;
  llvm::consumeError(parseFlags(Flag, Directory, Effect));
  const auto Subtract = [&](auto CompileFlags::*List) {
    for (const auto &Each : Effect.*List)
      std::erase(From.*List, Each);
  };
  Subtract(&CompileFlags::IncludeDirs);
  Subtract(&CompileFlags::SystemIncludeDirs);
  Subtract(&CompileFlags::Architectures);
  if (Effect.ClangArguments.size() == 1)
    Subtract(&CompileFlags::ClangArguments);
  if (Effect.Standard == From.Standard)
    From.Standard.clear();
}

static Expected<FileAnalysis> prepare(Job Task, const Request &How) {
  auto Options = configurationFor(Task.File, How.Overrides);
  if (!Options)
    return Options.takeError();
  if (Options->Enabled.empty() && !How.Overrides.AllowsNoChecks)
    return failure("no checks are enabled; see --checks and .clang-tidy");
  for (const auto &Extra : {Options->ExtraArgsBefore, Options->ExtraArgs})
    if (Extra)
      if (llvm::Error Failed = parseFlags(*Extra, Task.Directory, Task.Flags))
        return Failed;

  for (const std::string &Flag :
       Options->RemovedArgs.value_or(std::vector<std::string>()))
    removeFlag(Flag, Task.Directory, Task.Flags);
  // Clang crashes on these under C++20.
  if (const char *Encoding = SrcMgr::ContentCache::getInvalidBOM(
          textOf(Task.File, How.Unsaved).value_or("")))
    return failure("it is in " + Twine(Encoding) + "; save the file as UTF-8");
  auto Cuda = findToolkit(Task.Flags);
  if (!Cuda)
    return Cuda.takeError();
  auto DialectDir = installedFile("dialect");
  if (!DialectDir)
    return DialectDir.takeError();
  std::optional<Store> Cache;
  if (How.Cache != CacheUse::None && !How.IsThorough)
    if (llvm::Error Failed = Store::open().moveInto(Cache))
      return Failed;
  return FileAnalysis(std::move(Task), How, std::move(*Options),
                      std::move(*Cuda), realPath(*DialectDir),
                      std::move(Cache));
}

static Analysis analyseAsGiven(const Job &Task, const Request &How) {
  Expected<FileAnalysis> Result = prepare(Task, How);
  if (Result)
    return std::move(*Result).run();
  Analysis Failed;
  Failed.Failure = toString(Result.takeError());
  return Failed;
}

Analysis analyse(const Job &Task, const Request &How) {
  return analyseWithGuesses(
      Task, [&](const Job &Each) { return analyseAsGiven(Each, How); });
}

Expected<std::vector<std::string>> clangCommandFor(const Job &Task,
                                                   const Request &How) {
  Expected<FileAnalysis> Prepared = prepare(Task, How);
  if (!Prepared)
    return Prepared.takeError();
  return Prepared->command({});
}

} // namespace clang::cutidy
