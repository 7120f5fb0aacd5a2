#include "checks/ModelCheck.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace clang::cutidy {

void ModelCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void ModelCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Context = Result.Context;
  inspect(DeviceModel::of(*Context));
}

void ModelCheck::report(SourceLocation Location, SourceRange Range,
                        const Twine &Message, const Notes &Trail) {
  const SourceManager &Sources = Context->getSourceManager();
  const auto IsUsers = [&](SourceLocation Where) {
    return Where.isValid() && !Sources.isInSystemHeader(Where);
  };
  if (!IsUsers(Location) || !Reported.insert(Location).second)
    return;
  // The text holds the user's names, so it must not be the format string.
  diag(Location, "%0") << Message.str() << Range;
  for (const Note &Step : Trail)
    if (IsUsers(Step.Location))
      diag(Step.Location, "%0", DiagnosticIDs::Note) << Step.Text;
}

} // namespace clang::cutidy
