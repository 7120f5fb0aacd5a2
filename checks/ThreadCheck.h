// The base of the checks that judge how threads meet.
#ifndef CUTIDY_CHECKS_THREADCHECK_H
#define CUTIDY_CHECKS_THREADCHECK_H

#include "analysis/threads/Faults.h"
#include "checks/ModelCheck.h"

namespace clang::cutidy {

class ThreadCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

protected:
  using Kind = threads::Fault::Kind;

  /// It is given the faults of every kind.
  virtual void judge(const threads::Finding &Each) = 0;

  const threads::Findings &findings() const {
    return threads::Findings::of(model());
  }

  /// The first note is the \p Witness, at the other access or the test.
  void reportFault(const threads::Finding &Each, const Twine &Message,
                   const Twine &Witness, Rewrite Repair = nullptr);

  /// As "thread 0 writes 'tile[0]', and thread 1 reads it".
  static std::string conflictOf(const threads::Finding &Race);

private:
  void inspect(const DeviceModel &Model) final;
};

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_THREADCHECK_H
