#include "checks/ThreadCheck.h"
#include "analysis/threads/Machine.h"

namespace clang::cutidy {

using threads::Touch;

void ThreadCheck::inspect(const DeviceModel &) {
  for (const threads::Finding &Each : findings().all())
    judge(Each);
  for (const threads::Record &Run : findings().runs())
    if (Run.IsPastBudget || Run.HasCostlyLoop)
      report(Run.Ran.Entry->getLocation(), {},
             "the threads of " + describeFunction(*Run.Ran.Entry) +
                 " are past the budget of " +
                 Twine(Run.IsPastBudget ? threads::StepBudget
                                        : threads::LoopBudget) +
                 (Run.IsPastBudget ? " steps" : " steps for a loop") +
                 "; whether the rest of it has races is unknown",
             {}, nullptr, {.IsRemark = true, .IsDetail = true});
}

void ThreadCheck::reportFault(const threads::Finding &Each,
                              const Twine &Message, const Twine &Witness,
                              Rewrite Repair) {
  const threads::Fault &Found = Each.Found;
  const Expr &Where = Found.Test       ? *Found.Test
                      : Found.First.At ? *Found.First.At->Where
                                       : Each.site();
  // To the user, `__syncthreads` is no macro.
  const SourceManager &Sources =
      model().references().context().getSourceManager();
  SourceRange Site = Each.site().getSourceRange();
  if (Sources.isInSystemMacro(Site.getBegin()))
    Site.setBegin(Sources.getImmediateMacroCallerLoc(Site.getBegin()));
  report(Site.getBegin(), Site, Message, Each.notes(Where, Witness), Repair);
}

std::string ThreadCheck::conflictOf(const threads::Finding &Race) {
  const Touch &First = Race.Found.First, &Second = Race.Found.Second;
  const auto Verb = [](const Touch &Of) {
    return Of.Is == Touch::Kind::Read    ? " reads "
           : Of.Is == Touch::Kind::Write ? " writes "
                                         : " updates ";
  };
  if (First.Is == Second.Is)
    return Race.both() + " both write " + Race.place(Second);
  return Race.who(First) + Verb(First) + Race.place(First) + ", and " +
         Race.who(Second) + Verb(Second) + "it";
}

} // namespace clang::cutidy
