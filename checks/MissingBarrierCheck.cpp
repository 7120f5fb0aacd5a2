// cutidy-missing-barrier: threads meet in shared memory, with no barrier
// between.
#include "checks/Checks.h"
#include "checks/ThreadCheck.h"
#include "fixits/BarrierFix.h"

namespace clang::cutidy {
namespace {

class MissingBarrierCheck : public ThreadCheck {
public:
  using ThreadCheck::ThreadCheck;

private:
  void judge(const threads::Finding &Each) override {
    const auto Repair = [&](const References &Code, Fix &Result) {
      addBarrier(Each, findings(), Code, Result);
    };
    if (Each.Found.Is == Kind::MissingBarrier)
      reportFault(Each,
                  "this races with another thread in shared memory; put a "
                  "barrier between them",
                  conflictOf(Each) + ", with no barrier between", Repair);
    else if (Each.Found.Is == Kind::ReusedStorage)
      reportFault(Each,
                  "this collective uses its storage again too soon; put a "
                  "barrier between the two calls",
                  "a warp may still be using " + Each.place(Each.Found.First) +
                      " for this call, when another begins the next",
                  Repair);
  }
};

} // namespace

void addMissingBarrierCheck(tidy::ClangTidyCheckFactories &Factories) {
  Factories.registerCheck<MissingBarrierCheck>("cutidy-missing-barrier");
}

} // namespace clang::cutidy
