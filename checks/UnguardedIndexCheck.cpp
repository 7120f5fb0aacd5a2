// cutidy-unguarded-index: the spare threads of the last block index past the
// count.
#include "checks/Checks.h"
#include "checks/ThreadCheck.h"
#include "fixits/GuardFix.h"

namespace clang::cutidy {
namespace {

class UnguardedIndexCheck : public ThreadCheck {
public:
  using ThreadCheck::ThreadCheck;

private:
  void judge(const threads::Finding &Each) override {
    if (Each.Found.Is != Kind::Overrun)
      return;
    const threads::RoundedCount &Rounded = *Each.Run->Ran.Rounded;
    Notes Trail = Each.notes(
        Each.site(),
        (Rounded.IsExample ? "with a count such as " : "with the count of ") +
            Twine(Rounded.Count) + ", " + Each.who(Each.Found.Second) +
            " has the index " + Twine(Each.Run->IndexPastCount) + " in " +
            Twine("xyz"[Rounded.Axis]));
    Trail.push_back(
        {Rounded.Division->getBeginLoc(), "the grid is rounded up here"});
    report(Each.site().getBeginLoc(), Each.site().getSourceRange(),
           "the spare threads of the last block index past the count; test the "
           "index first",
           Trail, [&](const References &, Fix &Result) {
             addGuard(Each, model(), Result);
           });
  }
};

} // namespace

void addUnguardedIndexCheck(tidy::ClangTidyCheckFactories &Factories) {
  Factories.registerCheck<UnguardedIndexCheck>("cutidy-unguarded-index");
}

} // namespace clang::cutidy
