#include "tool/engine/SourceWatcher.h"
#include "tool/nvcc/SourceRepair.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Token.h"

namespace clang::cutidy {

SourceWatcher::SourceWatcher(SourceManager &Sources, ArrayRef<Blank> Blanks,
                             SourceFacts &Facts)
    : Sources(Sources), Blanks(Blanks), Facts(Facts) {
  if (const OptionalFileEntryRef Main =
          Sources.getFileEntryRefForID(Sources.getMainFileID()))
    enterUserFile(*Main);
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
  for (const Blank &Part : Blanks)
    if (Part.File == Path)
      blankOut(Text, Part.Text.Begin, Part.Text.End);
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
