// cutidy-uninitialized-shared: shared memory is read before any thread wrote
// it.
#include "checks/Checks.h"
#include "checks/ThreadCheck.h"
#include "fixits/BarrierFix.h"

namespace clang::cutidy {
namespace {

class UninitializedSharedCheck : public ThreadCheck {
public:
  using ThreadCheck::ThreadCheck;

private:
  void judge(const threads::Finding &Each) override {
    if (Each.Found.Is == Kind::Uninitialised)
      reportFault(Each,
                  "this reads shared memory that nothing has written; set it "
                  "first, and then wait at a barrier",
                  Each.who(Each.Found.Second) + " reads " +
                      Each.place(Each.Found.Second) +
                      ", which holds what an earlier block left",
                  [&](const References &Code, Fix &Result) {
                    clearShared(Each, Code, Result);
                  });
  }
};

} // namespace

void addUninitializedSharedCheck(tidy::ClangTidyCheckFactories &Factories) {
  Factories.registerCheck<UninitializedSharedCheck>(
      "cutidy-uninitialized-shared");
}

} // namespace clang::cutidy
