#include "checks/ModelCheck.h"
#include "checks/FixNotes.h"
#include "clang-tidy/utils/OptionsUtils.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace clang::cutidy {

ModelCheck::ModelCheck(StringRef Name, tidy::ClangTidyContext *Tidy)
    : ClangTidyCheck(Name, Tidy) {
  // It is one option for all checks, since they share the model.
  const tidy::ClangTidyOptions::OptionMap &All =
      Tidy->getOptions().CheckOptions;
  if (const auto Given = All.find("cutidy.LaunchWrappers"); Given != All.end())
    Wrappers = tidy::utils::options::parseStringList(Given->second.Value);
}

void ModelCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void ModelCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Context = Result.Context;
  inspect(DeviceModel::of(*Context, Wrappers));
}

/// Stock clang-tidy applies all fixes at once, and would repeat an #include
/// that each of them brought. It also takes two insertions at one place as one.
std::vector<FixItHint> ModelCheck::hintsOf(const Fix &Repair) const {
  std::vector<FixItHint> Hints;
  // It would also drop both of two findings that have the same fix.
  if (!areDiagsSelfContained() &&
      !DeviceModel::of(*Context).isFirstRequest(Repair.edits().front()))
    return Hints;
  for (const FixItHint &Include : Repair.includes())
    if (areDiagsSelfContained() ||
        DeviceModel::of(*Context).isFirstRequest(Include))
      Hints.push_back(Include);
  llvm::append_range(Hints, Repair.edits());
  for (size_t I = 0; I < Hints.size(); ++I)
    for (size_t J = Hints.size() - 1; J > I; --J)
      if (Hints[J].RemoveRange.getAsRange() ==
          Hints[I].RemoveRange.getAsRange()) {
        Hints[I].CodeToInsert += Hints[J].CodeToInsert;
        Hints.erase(Hints.begin() + static_cast<ptrdiff_t>(J));
      }
  return Hints;
}

void ModelCheck::report(SourceLocation Location, SourceRange Range,
                        const Twine &Message, const Notes &Trail,
                        Rewrite Repair) {
  const SourceManager &Sources = Context->getSourceManager();
  const auto IsUsers = [&](SourceLocation Where) {
    return Where.isValid() && !Sources.isInSystemHeader(Where);
  };
  if (!IsUsers(Location) || !Reported.insert(Location).second)
    return;
  const References &Code = DeviceModel::of(*Context).references();
  Fix Made(Code);
  if (Repair)
    Repair(Code, Made);
  const bool HasFix = !Made.isRefused() && !Made.isEmpty();
  Notes Conditions;
  if (HasFix && !Made.choice().empty())
    Conditions.push_back({Location, (ChoiceNoteStart + Made.choice()).str()});
  for (const SourceLocation Shared :
       HasFix ? Made.sharedDeclarations() : ArrayRef<SourceLocation>())
    Conditions.push_back({Shared, SharedHeaderNote.str()});
  const std::vector<FixItHint> Hints =
      HasFix ? hintsOf(Made) : std::vector<FixItHint>();

  // The text holds the user's names, so it must not be the format string.
  diag(Location, "%0") << Message.str() << Range
                       << (Conditions.empty() ? ArrayRef(Hints)
                                              : ArrayRef<FixItHint>());
  for (const Note &Step : Trail)
    if (IsUsers(Step.Location))
      diag(Step.Location, "%0", DiagnosticIDs::Note) << Step.Text;
  for (const Note &Step : Conditions)
    diag(Step.Location, "%0", DiagnosticIDs::Note)
        << Step.Text
        << (&Step == &Conditions.front() ? ArrayRef(Hints)
                                         : ArrayRef<FixItHint>());
  if (Made.isRefused())
    diag(Location, "%0", DiagnosticIDs::Note)
        << (NoFixNoteStart + Made.refusal()).str();
}

} // namespace clang::cutidy
