// cutidy-lost-update: many threads change one place with plain loads and
// stores.
#include "checks/Checks.h"
#include "checks/ThreadCheck.h"
#include "fixits/AtomicFix.h"

namespace clang::cutidy {
namespace {

class LostUpdateCheck : public ThreadCheck {
public:
  using ThreadCheck::ThreadCheck;

private:
  void judge(const threads::Finding &Each) override {
    const auto Repair = [&](const References &Code, Fix &Result) {
      makeAtomic(Each, findings(), Code, Result);
    };
    const auto Witness = [&] {
      return Each.both() + " both read " + Each.place(Each.Found.Second) +
             " before either writes it";
    };
    const StringRef Lost =
        "many threads update this place, so updates are lost; use an atomic";
    if (Each.Found.Is == Kind::LostUpdate)
      reportFault(Each, Lost, Witness(), Repair);
    else if (Each.Found.Is == Kind::UpdateOfBin)
      reportFault(Each, Lost, Witness() + ", where their data gives one index",
                  Repair);
    else if (Each.Found.Is == Kind::RacingStore)
      reportFault(Each,
                  "one thread stores where another reads, in no order; write "
                  "to another buffer, or wait between them",
                  conflictOf(Each));
    else if (Each.Found.Is == Kind::UpdateAtLoadedIndex && isStrict())
      reportFault(Each,
                  "this loses updates if two threads load the same index; use "
                  "an atomic",
                  Witness() + ", where they load one index", Repair);
    else if (Each.Found.Is == Kind::ReadBesideAtomic && isStrict())
      reportFault(Each,
                  "a plain read races with the atomics of other threads; read "
                  "with an atomic, or leave the test out",
                  conflictOf(Each));
  }
};

} // namespace

void addLostUpdateCheck(tidy::ClangTidyCheckFactories &Factories) {
  Factories.registerCheck<LostUpdateCheck>("cutidy-lost-update");
}

} // namespace clang::cutidy
