// cutidy-divergent-barrier: a barrier or a collective that only some threads
// reach.
#include "checks/Checks.h"
#include "checks/ThreadCheck.h"
#include "fixits/BarrierFix.h"

namespace clang::cutidy {
namespace {

class DivergentBarrierCheck : public ThreadCheck {
public:
  using ThreadCheck::ThreadCheck;

private:
  void judge(const threads::Finding &Each) override {
    const std::string Witness = Each.who(Each.Found.Second) +
                                " gets there, and " +
                                Each.who(Each.Found.First) + " does not";
    if (Each.Found.Is == Kind::DivergentBarrier)
      reportFault(Each,
                  "only some threads reach this barrier, while the others go "
                  "on; move it out of the branch",
                  Witness, [&](const References &Code, Fix &Result) {
                    liftBarrier(Each, findings(), Code, Result);
                  });
    else if (Each.Found.Is == Kind::PartialCollective)
      reportFault(Each,
                  "only some threads of the block make this collective call; "
                  "make it from all, with a neutral value in the spare ones",
                  Witness);
  }
};

} // namespace

void addDivergentBarrierCheck(tidy::ClangTidyCheckFactories &Factories) {
  Factories.registerCheck<DivergentBarrierCheck>("cutidy-divergent-barrier");
}

} // namespace clang::cutidy
