// cutidy-warp-sync: a mask that does not match the lanes which call, or
// reliance on lockstep.
#include "checks/Checks.h"
#include "checks/ThreadCheck.h"
#include "fixits/WarpFix.h"

namespace clang::cutidy {
namespace {

class WarpSyncCheck : public ThreadCheck {
public:
  using ThreadCheck::ThreadCheck;

private:
  void judge(const threads::Finding &Each) override {
    if (Each.Found.Is == Kind::AbsentLanes)
      reportFault(Each,
                  "the mask names lanes that do not make this call; make it "
                  "from all of them, or take the mask from a ballot",
                  Each.who(Each.Found.Second) + " names " +
                      Each.who(Each.Found.First) + ", which does not get there",
                  [&](const References &Code, Fix &Result) {
                    narrowMask(Each, Code, Result);
                  });
    else if (Each.Found.Is == Kind::LaneOutsideMask)
      reportFault(Each,
                  "a lane makes this call that its mask does not name; take "
                  "the mask from the same test",
                  Each.who(Each.Found.Second) +
                      " gets there, and is not in the mask");
    else if (Each.Found.Is == Kind::Lockstep && isStrict())
      reportFault(Each,
                  "this relies on a warp running in lockstep; wait for the "
                  "warp between the reads and the writes",
                  conflictOf(Each) + ", with no wait between",
                  [&](const References &Code, Fix &Result) {
                    separateLockstep(Each, Code, Result);
                  });
  }
};

} // namespace

void addWarpSyncCheck(tidy::ClangTidyCheckFactories &Factories) {
  Factories.registerCheck<WarpSyncCheck>("cutidy-warp-sync");
}

} // namespace clang::cutidy
