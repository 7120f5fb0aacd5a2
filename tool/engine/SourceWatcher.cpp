#include "tool/engine/SourceWatcher.h"
#include "tool/nvcc/SourceRepair.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Token.h"

namespace clang::cutidy {

SourceWatcher::SourceWatcher(SourceManager &Sources, Repairs Applied,
                             SourceFacts &Facts)
    : Sources(Sources), Applied(std::move(Applied)), Facts(Facts) {
  const OptionalFileEntryRef Main =
      Sources.getFileEntryRefForID(Sources.getMainFileID());
  if (!Main)
    return;
  enterUserFile(*Main);
  // Its range of locations was made for the text before any insertion.
  if (!this->Applied.Edits.empty())
    Sources.setMainFileID(Sources.createFileID(*Main, {}, SrcMgr::C_User));
}

void SourceWatcher::InclusionDirective(SourceLocation, const Token &, StringRef,
                                       bool, CharSourceRange,
                                       OptionalFileEntryRef File, StringRef,
                                       StringRef, const Module *, bool,
                                       SrcMgr::CharacteristicKind Kind) {
  if (File && !SrcMgr::isSystem(Kind))
    enterUserFile(*File);
}

void SourceWatcher::enterUserFile(FileEntryRef File) {
  const StringRef Path = Sources.getFileManager().getCanonicalName(File);
  const auto [Entry, IsNew] = Facts.UserFiles.emplace(Path, 0);
  const auto Original =
      IsNew ? Sources.getMemoryBufferForFileOrNone(File) : std::nullopt;
  if (!Original)
    return;
  Entry->second = hashOf(Original->getBuffer());
  std::string Text = repairSource(Original->getBuffer());
  Applied.applyTo(Text, Path);
  if (Text != Original->getBuffer())
    Sources.overrideFileContents(
        File, llvm::MemoryBuffer::getMemBufferCopy(Text, File.getName()));
}

void SourceWatcher::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  if (Sources.isInSystemHeader(Range.getBegin()))
    return;
  const auto [Id, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  if (const OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id))
    Facts.Skipped[Sources.getFileManager().getCanonicalName(*File).str()]
        .push_back({Begin, Sources.getFileOffset(Range.getEnd())});
}

void SourceWatcher::noteMacro(const Token &Name) {
  const StringRef Macro = Name.getIdentifierInfo()->getName();
  bool *Fact = Macro == "__CUDA_ARCH__" ? &Facts.TestsCudaArch
               : Macro.starts_with("__nv_is_extended_")
                   ? &Facts.UsesLambdaTraits
                   : nullptr;
  if (Fact &&
      !Sources.isInSystemHeader(Sources.getSpellingLoc(Name.getLocation())))
    *Fact = true;
}

} // namespace clang::cutidy
