// Puts what the flow analysis knows of a launch into the terms of threads.
#ifndef CUTIDY_ANALYSIS_THREADS_HOSTVALUES_H
#define CUTIDY_ANALYSIS_THREADS_HOSTVALUES_H

#include "analysis/threads/Scenarios.h"

namespace clang::cutidy::threads {

class HostValues {
public:
  HostValues(const flow::Event &Launch, const DeviceModel &Model);

  /// Where a size is one of several, all values are those of its first case,
  /// unless a test that rules that out may have been lost.
  const flow::Value *narrowed(const flow::Value *Number) const;
  Scalar of(const flow::Value *Number);

  /// From now on it has this value, as far as what it is made of allows.
  void assume(const flow::Value *Number, int64_t Value);
  /// Assumes \p Wanted, or else 1, if the tests that lead to the launch allow
  /// it; 0 if they allow neither.
  int64_t guess(const flow::Value *Number, int64_t Wanted);
  /// Gives each unknown in \p Number an odd value of its own.
  void assumeExample(const flow::Value *Number);

  /// Nothing if the launch has other arguments than the kernel's parameters.
  std::vector<Given> argumentsOf(const FunctionDecl &Kernel);

private:
  Scalar evaluate(const flow::Value &Number);
  void addParts(Given Whole, std::vector<Given> &Found);

  const flow::Event &Launch;
  const DeviceModel &Model;
  flow::Domain &Terms;
  flow::Condition Case;
  llvm::DenseMap<const flow::Value *, int64_t> Assumed;
  unsigned Unknowns = 0;
};

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_HOSTVALUES_H
