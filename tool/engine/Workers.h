// Runs analyses in child processes, so that a crash costs one file and memory
// stays flat.
#ifndef CUTIDY_TOOL_ENGINE_WORKERS_H
#define CUTIDY_TOOL_ENGINE_WORKERS_H

#include "tool/engine/Analysis.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <chrono>
#include <sys/types.h>

namespace clang::cutidy {

struct WorkerLimits {
  unsigned Parallel = 1;
  std::chrono::seconds TimePerFile{600};
};

/// One child process. It is killed if it is dropped before it ends.
class Worker {
public:
  Worker(const WorkerLimits &Limits, llvm::function_ref<Analysis()> Work);
  Worker(Worker &&Other) noexcept { swap(Other); }
  Worker &operator=(Worker &&Other) noexcept {
    swap(Other);
    return *this;
  }
  ~Worker();

  /// It becomes readable when there is news.
  int descriptor() const { return Pipe; }
  /// It never blocks.
  bool hasEnded();
  /// Once it has ended.
  Analysis finish();

private:
  void swap(Worker &Other) noexcept;

  std::chrono::seconds TimeLimit{};
  pid_t Process = -1;
  int Pipe = -1;
  std::string Received;
};

/// Calls \p Work with each index below \p Count in a process of its own, and
/// \p Done in this one, in the order of the indices. \p Progress is told how
/// many have finished.
void runInWorkers(size_t Count, const WorkerLimits &Limits,
                  llvm::function_ref<Analysis(size_t)> Work,
                  llvm::function_ref<void(size_t, Analysis)> Done,
                  llvm::function_ref<void(size_t)> Progress);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_WORKERS_H
