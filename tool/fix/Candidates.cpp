#include "tool/fix/Candidates.h"
#include "tool/Support.h"
#include "tool/fix/Edits.h"
#include "tool/project/Includers.h"
#include "clang/Basic/CharInfo.h"

namespace clang::cutidy {

namespace {

struct Merged {
  Finding Found;
  SmallVector<const Analysis *> Reporters;
};

class Judge {
public:
  Judge(ArrayRef<Analysis> Results, const Overlay &Texts)
      : Results(Results), Texts(Texts) {
    for (const Analysis &Result : Results)
      for (const UserFile &File : Result.UserFiles)
        (Result.Failure.empty() ? Analysed : Broken).insert(File.Path);
  }

  /// Why the fix cannot be made at all; else empty.
  std::string obstacleTo(const Finding &Found) const {
    for (const Edit &Each : Found.Edits)
      if (Broken.contains(Each.File))
        return "a file that it bears on has errors of its own";
    return "";
  }

  /// Why the other users of a header might break; else empty.
  std::string riskToOthers(const Merged &Candidate) const {
    for (const Message &Declared : Candidate.Found.SharedDeclarations) {
      if (const std::string User = unanalysedUserOf(Declared.File);
          !User.empty())
        return "'" + User +
               "' includes the header too, and was not analysed; name it as "
               "well, or use --fix-notes";
      const std::string Name =
          StringRef(textOf(Declared.File, Texts).value_or(""))
              .substr(Declared.Offset)
              .take_while([](char C) { return isAsciiIdentifierContinue(C); })
              .str();
      for (const Analysis &Other : Results)
        if (Other.read(Declared.File) &&
            !llvm::is_contained(Candidate.Reporters, &Other))
          for (const UserFile &File : Other.UserFiles)
            if (llvm::none_of(Candidate.Reporters,
                              [&](const Analysis *Each) {
                                return Each->read(File.Path);
                              }) &&
                StringRef(textOf(File.Path, Texts).value_or("")).contains(Name))
              return "'" + File.Path + "' names '" + Name +
                     "' too, and the fix does not adapt it; see to that, and "
                     "use --fix-notes";
    }
    return "";
  }

private:
  std::string unanalysedUserOf(StringRef Header) const {
    std::string Root = projectRoot(Header);
    for (const Analysis &Result : Results)
      for (const UserFile &File :
           Result.read(Header) && !llvm::sys::fs::exists(joinPath(Root, ".git"))
               ? ArrayRef(Result.UserFiles)
               : ArrayRef<UserFile>())
        while (!isBelow(File.Path, Root) &&
               llvm::sys::path::parent_path(Root).size() > 1)
          Root = llvm::sys::path::parent_path(Root).str();
    for (const std::string &User :
         Scanned.try_emplace(Root, Root).first->second.of(Header))
      if (!Analysed.contains(User))
        return User;
    return "";
  }

  mutable std::map<std::string, Includers> Scanned;
  ArrayRef<Analysis> Results;
  const Overlay &Texts;
  std::set<std::string> Analysed, Broken;
};

} // namespace

std::vector<Finding> gatherCandidates(ArrayRef<Analysis> Results,
                                      bool TakesNotes, const Overlay &Texts,
                                      Withheld &Reasons) {
  std::map<FindingKey, Merged> All;
  std::set<FindingKey> Disputed;
  for (const Analysis &Result : Results)
    for (const Finding &Found : Result.Findings) {
      const auto [Entry, IsNew] =
          All.try_emplace(FindingKey::of(Found), Merged{Found, {}});
      Finding &Known = Entry->second.Found;
      Entry->second.Reporters.push_back(&Result);
      Known.FixIsChoice |= Found.FixIsChoice;
      if (IsNew)
        Known.Edits.clear();
      if ((!IsNew && Known.Edits.empty() != Found.Edits.empty()) ||
          !mergeEdits(Known.Edits, Found.Edits))
        Disputed.insert(Entry->first);
    }

  const Judge Run(Results, Texts);
  std::vector<Finding> Candidates;
  for (auto &[Key, Candidate] : All) {
    if (Reasons.contains(Key) || Candidate.Found.Edits.empty() ||
        (Candidate.Found.FixIsChoice && !TakesNotes))
      continue;
    std::string Reason =
        Disputed.contains(Key)
            ? "the files that include this one need different fixes"
            : Run.obstacleTo(Candidate.Found);
    if (Reason.empty() && !TakesNotes)
      Reason = Run.riskToOthers(Candidate);
    if (Reason.empty())
      Candidates.push_back(std::move(Candidate.Found));
    else
      Reasons.emplace(Key, std::move(Reason));
  }
  llvm::sort(Candidates, [](const Finding &A, const Finding &B) {
    return std::tie(A.Main.File, A.Main.Offset, A.Check) <
           std::tie(B.Main.File, B.Main.Offset, B.Check);
  });
  return Candidates;
}

} // namespace clang::cutidy
