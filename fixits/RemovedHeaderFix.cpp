#include "fixits/RemovedHeaderFix.h"
#include "fixits/edit/Includes.h"

namespace clang::cutidy {

/// `using namespace thrust;` needs some header of the library. The stand-ins
/// would hide from the check of the fix that the last one has gone.
static void keepNamespace(const RemovedUse &Use, const UseFinder &Users,
                          Fix &Result) {
  const StringRef Library = StringRef(Use.Name).split('/').first;
  const auto Opener = Users.Table.Openers.find(Library.str());
  if (Opener == Users.Table.Openers.end() ||
      llvm::any_of(Users.Read.Includes, [&](const SystemInclude &Each) {
        return StringRef(Each.Name).split('/').first == Library &&
               !Users.Table.ByWord.contains(Each.Name);
      }))
    return;
  for (const FileID File : Users.Files)
    for (const Word &Each : Users.Code.wordsOf(File))
      if (Each.is(Library) && Each.next().is(";"))
        Result.include(Opener->second, Use.Written.begin());
}

void replaceRemovedHeader(const RemovedUse &Use, StringRef Header,
                          ArrayRef<RemovedUse> All, const UseFinder &Users,
                          Fix &Result) {
  const Word &Hash = *directiveOf(Use.word());
  const SourceManager &Sources = Users.Code.context().getSourceManager();
  const bool IsBrought = llvm::any_of(All, [&](const RemovedUse &Each) {
    return !Each.Row->Fixes.empty() &&
           Each.Row->Fixes.front().Header == Header &&
           Sources.isWrittenInSameFile(Each.Written.begin(), Hash.Location);
  });
  if (!Header.empty() && !IsBrought &&
      includeFor(Header, Hash.Location, Users.Code)) {
    Result.replace(Use.Written.begin(), Use.Written.End,
                   ("<" + Header + ">").str());
  } else {
    const StringRef Text =
        Sources.getBufferData(Sources.getFileID(Hash.Location));
    const StringRef Ending = lineEndingAt(Hash.Location, Sources);
    const bool EndsLine =
        Text.substr(Use.word().Text.end() - Text.begin()).starts_with(Ending);
    Result.replace(Hash.Location,
                   Use.Written.End.getLocWithOffset(
                       EndsLine ? static_cast<int>(Ending.size()) : 0),
                   "");
  }
  keepNamespace(Use, Users, Result);
}

} // namespace clang::cutidy
