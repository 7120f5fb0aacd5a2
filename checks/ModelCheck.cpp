#include "checks/ModelCheck.h"
#include "analysis/ast/Attached.h"
#include "analysis/memory/Precedence.h"
#include "checks/ProjectLibraries.h"
#include "checks/Strictness.h"
#include "fixits/edit/Formatting.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace clang::cutidy {

namespace {

/// What the checks of one AST have in common.
struct Shared {
  std::vector<ReportedFacts> Reported;
  /// The edits that some fix has asked for.
  std::set<std::pair<SourceLocation, std::string>> Requested;
  bool HasLibraries = false;
};

} // namespace

std::vector<ReportedFacts> &reportedFacts(const ASTContext &Context) {
  return attached<Shared>(Context).Reported;
}

static bool isFirstRequest(const FixItHint &Edit, const ASTContext &Context) {
  return attached<Shared>(Context)
      .Requested.emplace(Edit.RemoveRange.getBegin(), Edit.CodeToInsert)
      .second;
}

ModelCheck::ModelCheck(StringRef Name, tidy::ClangTidyContext *Tidy)
    : ClangTidyCheck(Name, Tidy), CheckName(Name), Tidy(*Tidy) {}

void ModelCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void ModelCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Context = Result.Context;
  // Our own programs have read these already. Stock clang-tidy has not.
  if (!std::exchange(attached<Shared>(*Context).HasLibraries, true)) {
    EarlierChecks::of(*Context) = {
        Tidy.isCheckEnabled("cutidy-host-container"),
        Tidy.isCheckEnabled("cutidy-runtime-dispatch"),
        Tidy.isCheckEnabled("cutidy-host-capture"),
        Tidy.isCheckEnabled("cutidy-owning-functor")};
    if (auto Project =
            ProjectLibraries::read(Tidy.getOptions(), Tidy.getCurrentFile()))
      addDescriptions(*Context, Project->All);
    else
      Tidy.configurationDiag("%0", DiagnosticIDs::Error)
          << toString(Project.takeError());
  }
  if (!isIdle(Tidy.getOptions(), CheckName))
    inspect(model());
}

bool ModelCheck::isStrict() const {
  return cutidy::isStrict(Tidy.getOptions()).value_or(false);
}

/// Stock clang-tidy applies all fixes at once, and would repeat an #include
/// that each of them brought. It also takes two insertions at one place as one.
std::vector<FixItHint> ModelCheck::hintsOf(const Fix &Repair) const {
  std::vector<FixItHint> Hints;
  // It would also drop both of two findings that have the same fix.
  if (!areDiagsSelfContained() &&
      !isFirstRequest(Repair.edits().front(), *Context))
    return Hints;
  for (const FixItHint &Include : Repair.includes())
    if (areDiagsSelfContained() || isFirstRequest(Include, *Context))
      Hints.push_back(Include);
  llvm::append_range(Hints,
                     formatted(Repair.edits(), Context->getSourceManager()));
  for (size_t I = 0; I < Hints.size(); ++I)
    for (size_t J = Hints.size() - 1; J > I; --J)
      if (Hints[J].RemoveRange.getAsRange() ==
          Hints[I].RemoveRange.getAsRange()) {
        Hints[I].CodeToInsert += Hints[J].CodeToInsert;
        Hints.erase(Hints.begin() + static_cast<ptrdiff_t>(J));
      }
  return Hints;
}

void ModelCheck::reportExcess(const flow::Excess &Past) {
  report(Past.Function->getLocation(), {},
         "'" + Past.Function->getQualifiedNameAsString() +
             "' is past the limit of " + Twine(Past.Passed.Most) + " " +
             Past.Passed.Unit + "; simplify it, or mark it NOLINT(" +
             CheckName + ")",
         {}, nullptr, {.IsPastLimit = true});
}

void ModelCheck::report(SourceLocation Location, SourceRange Range,
                        const Twine &Message, const Notes &Trail,
                        Rewrite Repair, const Facts &About) {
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
  const std::string Assumption = HasFix ? Made.choice() : "";
  Notes All;
  llvm::copy_if(Trail, std::back_inserter(All),
                [&](const Note &Step) { return IsUsers(Step.Location); });
  const size_t FirstOfFix = All.size();
  if (!Assumption.empty())
    All.push_back({Location, "--fix-notes has a fix, in which " + Assumption,
                   NoteKind::Assumption});
  for (const SourceLocation Declaration :
       HasFix ? Made.sharedDeclarations() : ArrayRef<SourceLocation>())
    All.push_back({Declaration,
                   "the fix changes this, which the header's other users may "
                   "depend on; --fix makes it when they are all analysed",
                   NoteKind::SharedDeclaration});
  if (Made.isRefused())
    All.push_back({Location, "there is no automatic fix: " + Made.refusal(),
                   NoteKind::NoFix});

  // A fix that is not for everyone goes on its first note.
  const std::vector<FixItHint> Hints =
      HasFix ? hintsOf(Made) : std::vector<FixItHint>();
  const auto HintsIf = [&](bool Wanted) {
    return Wanted ? ArrayRef(Hints) : ArrayRef<FixItHint>();
  };
  if (About.IsRemark) {
    reportedFacts(*Context).push_back(
        {About, CheckName, Location, {{Location, Message.str()}}, ""});
    return;
  }
  // The text holds the user's names, so it must not be the format string.
  diag(Location, "%0") << Message.str() << Range
                       << HintsIf(FirstOfFix == All.size());
  for (const auto [Position, Step] : llvm::enumerate(All))
    diag(Step.Location, "%0", DiagnosticIDs::Note)
        << Step.Text << HintsIf(Position == FirstOfFix);
  reportedFacts(*Context).push_back(
      {About, CheckName, Location, std::move(All), Assumption});
}

} // namespace clang::cutidy
