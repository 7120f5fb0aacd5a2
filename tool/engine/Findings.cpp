#include "tool/engine/Findings.h"
#include "checks/Facts.h"
#include "clang-tidy/ClangTidy.h"
#include "tool/Support.h"
#include "clang/Basic/FileManager.h"

namespace clang::cutidy {

static Message placeOf(SourceLocation Location, const SourceManager &Sources) {
  const auto [Id, Offset] =
      Sources.getDecomposedLoc(Sources.getFileLoc(Location));
  const OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id);
  return {"",
          File ? Sources.getFileManager().getCanonicalName(*File).str() : "",
          Offset};
}

void FactsByPlace::collect(const ASTContext &Context) {
  for (const ReportedFacts &Each : reportedFacts(Context)) {
    if (Each.IsRemark) {
      (Each.IsDetail ? Details : Remarks).push_back(Each.Trail.front().Text);
      continue;
    }
    const Message Main = placeOf(Each.Location, Context.getSourceManager());
    Finding &Facts = Known[{Each.Check, Main.File, Main.Offset}];
    Facts.Assumption = Each.Assumption;
    Facts.IsPastLimit = Each.IsPastLimit;
    Facts.HoldsOnHostSide = Each.HoldsOnHostSide;
    Facts.ExplainsErrors = Each.ExplainsErrors;

    Facts.Subject = Each.Subject;
    for (const SourceLocation Other : Each.OtherPlaces)
      if (Other.isValid())
        Facts.OtherPlaces.push_back(placeOf(Other, Context.getSourceManager()));
    for (const Note &Step : Each.Trail)
      Facts.Notes.push_back({Step.Text, "", 0, {}, Step.Kind});
  }
}

static Message convert(const tooling::DiagnosticMessage &From,
                       StringRef Directory) {
  Message To{From.Message,
             From.FilePath.empty()
                 ? ""
                 : realPath(absolutePath(From.FilePath, Directory)),
             From.FileOffset};
  for (const tooling::FileByteRange &Range : From.Ranges)
    if (Range.FilePath == From.FilePath)
      To.Highlights.push_back(
          {Range.FileOffset, Range.FileOffset + Range.Length});
  return To;
}

static void takeFix(const tidy::ClangTidyError &From, StringRef Directory,
                    Finding &To) {
  const auto *Fix = tidy::getFixIt(From, /*GetFixFromNotes=*/true);
  if (!Fix)
    return;
  for (const auto &[File, Replacements] : *Fix)
    for (const tooling::Replacement &Each : Replacements)
      To.Edits.push_back({realPath(absolutePath(File, Directory)),
                          Each.getOffset(), Each.getLength(),
                          Each.getReplacementText().str()});
  llvm::sort(To.Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.File, A.Offset, A.Length) <
           std::tie(B.File, B.Offset, B.Length);
  });
  To.FixIsChoice = llvm::any_of(From.Notes,
                                [](const tooling::DiagnosticMessage &Note) {
                                  return !Note.Fix.empty();
                                }) &&
                   (!To.Assumption.empty() || To.SharedDeclarations.empty());
}

Finding FactsByPlace::findingOf(const tidy::ClangTidyError &From,
                                StringRef Directory,
                                const SourceFacts &Sources) const {
  const Message Main = convert(From.Message, Directory);
  const auto Facts = Known.find({From.DiagnosticName, Main.File, Main.Offset});
  Finding To = Facts == Known.end() ? Finding() : Facts->second;
  To.Check = From.DiagnosticName;
  To.Main = Main;
  To.IsPromoted = From.IsWarningAsError;
  const std::vector<Message> Given = std::exchange(To.Notes, {});
  // Clang adds a note for each macro, be it the user's or a library's.
  for (const tooling::DiagnosticMessage &Written : From.Notes) {
    Message Note = convert(Written, Directory);
    for (const Message &Each : Given)
      if (Each.Text == Note.Text)
        Note.Kind = Each.Kind;
    if (Note.Kind == NoteKind::SharedDeclaration &&
        tidy::getFixIt(From, /*AnyFix=*/true))
      To.SharedDeclarations.push_back(Note);
    if (Sources.UserFiles.contains(Note.File) &&
        !llvm::is_contained(To.Notes, Note))
      To.Notes.push_back(std::move(Note));
  }
  takeFix(From, Directory, To);
  return To;
}

} // namespace clang::cutidy
