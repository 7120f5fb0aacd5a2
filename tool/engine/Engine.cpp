#include "tool/engine/Engine.h"
#include "checks/model/DeviceModel.h"
#include "tool/Installation.h"
#include "tool/engine/Parse.h"
#include "tool/nvcc/ClangCommand.h"
#include "tool/nvcc/Words.h"

namespace clang::cutidy {

static constexpr size_t MaxErrorsShown = 10;

/// The stretch of code around \p Where that the parse left out, if any.
static const Span *skippedAround(const Message &Where,
                                 const SourceFacts &Facts) {
  const auto InFile = Facts.Skipped.find(Where.File);
  if (InFile != Facts.Skipped.end())
    for (const Span &Part : InFile->second)
      if (Part.contains(Where.Offset))
        return &Part;
  return nullptr;
}

/// The host side sees host-only bodies, which say nothing of the device. It
/// adds only the faults of code that both sides see, reached from a device call
/// that the device side did not see.
static bool isNewOnHostSide(const Finding &Found,
                            const SourceFacts &DeviceSide) {
  const auto Call = llvm::find_if(Found.Notes, [](const Message &Note) {
    return StringRef(Note.Text).ends_with(DeviceCallNoteEnding);
  });
  const auto Hidden =
      std::find_if(Call, Found.Notes.end(), [&](const Message &Note) {
        return skippedAround(Note, DeviceSide) != nullptr;
      });
  if (Hidden == Found.Notes.end())
    return false;
  const auto IsEvidence = [&](const Message &Where) {
    const Span *Skipped = skippedAround(Where, DeviceSide);
    return !Skipped || Skipped == skippedAround(*Hidden, DeviceSide);
  };
  return IsEvidence(Found.Main) &&
         std::all_of(Found.Notes.begin(), Call, IsEvidence);
}

namespace {

class FileAnalysis {
public:
  FileAnalysis(Job Task, const Request &How, Configuration Options,
               Toolkit Cuda, std::string DialectDir)
      : Task(std::move(Task)), How(How), Options(std::move(Options)),
        Cuda(std::move(Cuda)), DialectDir(std::move(DialectDir)) {}

  std::vector<std::string> command(const ParseMode &Side) const {
    return Task.IsHostCode
               ? hostCommand(Task.File, Task.Flags, Cuda)
               : clangCommand(Task.File, Task.Flags, Cuda, DialectDir, Side);
  }

  Analysis run() && {
    ParseResult Parsed = parseDeviceSide();
    if (Parsed.Errors.empty() && Parsed.Facts.TestsCudaArch &&
        !Parsed.Facts.Skipped.empty())
      addHostSide(Parsed);

    Result.Findings = std::move(Parsed.Findings);
    for (const auto &[Path, Hash] : Parsed.Facts.UserFiles)
      Result.UserFiles.push_back({Path, Hash});
    Result.Errors = std::move(Parsed.AllErrors);
    if (!Parsed.Errors.empty())
      Result.Failure = explainFailure(Parsed.Errors, Task);
    for (const CompilerError &Error :
         ArrayRef(Parsed.Errors).take_front(MaxErrorsShown))
      Result.Findings.push_back(Error.Report);
    return std::move(Result);
  }

private:
  ParseResult parse(const ParseMode &Side) {
    const auto Command = command(Side);
    Result.Commands.push_back(quoteForShell(Command));
    ParseResult Parsed = parseAndCheck(Command, Task, How, Options, Applied);
    if (Parsed.Wanted.Blanks.empty() &&
        !Parsed.Wanted.ImplicitDefaultConstructors)
      return Parsed;
    llvm::append_range(Applied.Blanks, Parsed.Wanted.Blanks);
    Applied.ImplicitDefaultConstructors |=
        Parsed.Wanted.ImplicitDefaultConstructors;
    return parseAndCheck(Command, Task, How, Options, Applied);
  }

  /// Where a choice of ours may be the cause of errors, tries the other one.
  ParseResult parseDeviceSide() {
    ParseResult Best = parse(Mode);
    const auto Retry = [&](auto ParseMode::*Choice, auto Value) {
      if (Best.Errors.empty() || Best.Errors.back().IsFatal)
        return;
      ParseMode Other = Mode;
      Other.*Choice = Value;
      if (ParseResult Next = parse(Other); Next.Errors.empty()) {
        Best = std::move(Next);
        Mode = Other;
      }
    };
    if (llvm::any_of(Best.Errors, isNameClash))
      Retry(&ParseMode::StandIns, false);
    if (Task.Flags.IsClang)
      Retry(&ParseMode::ClangDialect, true);
    if (Task.FlagsAreGuessed && Task.Flags.Standard.empty())
      Retry(&ParseMode::DefaultStandard, "20");
    return Best;
  }

  void addHostSide(ParseResult &Parsed) {
    ParseMode HostSide = Mode;
    HostSide.DeviceSide = false;
    ParseResult Host = parse(HostSide);
    for (Finding &Found : Host.Findings)
      // A destructor frees its memory on the host's side.
      if (Found.Check == "cutidy-owning-functor" ||
          isNewOnHostSide(Found, Parsed.Facts))
        Parsed.Findings.push_back(std::move(Found));
    // nvcc does not check the bodies of device functions on this side, so only
    // errors in what the device side left out are real.
    for (CompilerError &Error : Host.Errors)
      if (skippedAround(Error.Report.Main, Parsed.Facts) || Error.IsFatal)
        Parsed.Errors.push_back(std::move(Error));
    Parsed.Facts.UserFiles.merge(Host.Facts.UserFiles);
    llvm::append_range(Parsed.AllErrors, Host.AllErrors);
  }

  Job Task;
  const Request &How;
  Configuration Options;
  Toolkit Cuda;
  std::string DialectDir;
  ParseMode Mode;
  Repairs Applied;
  Analysis Result;
};

} // namespace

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

  auto Cuda = findToolkit(Task.Flags);
  if (!Cuda)
    return Cuda.takeError();
  auto DialectDir = installedFile("dialect");
  if (!DialectDir)
    return DialectDir.takeError();
  return FileAnalysis(std::move(Task), How, std::move(*Options),
                      std::move(*Cuda), std::move(*DialectDir));
}

Analysis analyse(const Job &Task, const Request &How) {
  Expected<FileAnalysis> Result = prepare(Task, How);
  if (Result)
    return std::move(*Result).run();
  Analysis Failed;
  Failed.Failure = toString(Result.takeError());
  return Failed;
}

Expected<std::vector<std::string>> clangCommandFor(const Job &Task,
                                                   const Request &How) {
  Expected<FileAnalysis> Prepared = prepare(Task, How);
  if (!Prepared)
    return Prepared.takeError();
  return Prepared->command({});
}

} // namespace clang::cutidy
