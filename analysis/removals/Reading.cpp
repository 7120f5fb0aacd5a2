#include "analysis/removals/Reading.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {
namespace {

class Recorder : public PPCallbacks {
public:
  Recorder(const SourceManager &Sources, Reading &Result)
      : Sources(Sources), Result(Result) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind) &&
        Sources.getFileEntryRefForID(File))
      Result.UserFiles.push_back(File);
  }

  /// Our own headers come by -include, and only then say that they are no
  /// user's.
  void FileChanged(SourceLocation Location, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID) override {
    if (const FileID File = Sources.getFileID(Location);
        Reason == SystemHeaderPragma &&
        !Sources.getFileEntryRefForID(
            Sources.getFileID(Sources.getIncludeLoc(File))))
      llvm::erase(Result.UserFiles, File);
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange Range,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && SrcMgr::isSystem(Kind) && !Sources.isInSystemHeader(Hash) &&
        Sources.getFileEntryRefForID(Sources.getFileID(Hash)))
      Result.Includes.push_back({Name.str(), Range, Hash, *File});
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (!Sources.isInSystemHeader(Range.getBegin()))
      Result.Skipped.push_back(Range);
  }

  void MacroExpands(const Token &, const MacroDefinition &Macro, SourceRange,
                    const MacroArgs *) override {
    if (const SourceLocation Defined = Macro.getMacroInfo()->getDefinitionLoc();
        Defined.isValid())
      Result.Expanded.insert(Defined);
  }

private:
  const SourceManager &Sources;
  Reading &Result;
};

} // namespace

void Reading::record(Preprocessor &From) {
  Reader = &From;
  From.addPPCallbacks(
      std::make_unique<Recorder>(From.getSourceManager(), *this));
}

const MacroInfo *Reading::macro(StringRef Name) const {
  return Reader->getMacroInfo(Reader->getIdentifierInfo(Name));
}

SmallVector<int64_t> Reading::numbersOf(StringRef Macro) const {
  SmallVector<int64_t> Numbers;
  if (const MacroInfo *Defined = macro(Macro))
    for (const Token &Each : Defined->tokens())
      if (int64_t Value = 0; Each.is(tok::numeric_constant) &&
                             llvm::to_integer(Reader->getSpelling(Each), Value))
        Numbers.push_back(Value);
  return Numbers;
}

bool isStandIn(SourceLocation Declared, const SourceManager &Sources) {
  const SourceLocation Spelled = Sources.getSpellingLoc(Declared);
  const StringRef File = Sources.getFilename(Spelled);
  return Sources.isInSystemHeader(Spelled) &&
         (llvm::sys::path::filename(File).starts_with("removed_") ||
          File.contains("/removed/thrust/"));
}

} // namespace clang::cutidy
