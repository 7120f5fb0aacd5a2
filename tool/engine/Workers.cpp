#include "tool/engine/Workers.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <map>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace clang::cutidy {

namespace {
struct Worker {
  size_t Index;
  pid_t Process;
  int Pipe;
  std::string Received = {};
};
} // namespace

static Analysis failed(const Twine &Why) {
  Analysis Result;
  Result.Failure = Why.str();
  return Result;
}

[[noreturn]] static void runChild(int Pipe, pid_t Parent,
                                  const WorkerLimits &Limits,
                                  llvm::function_ref<Analysis()> Work) {
  // However the parent ends, no worker outlives it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  alarm(Limits.TimePerFile.count());

  // Clang's parser and our walks recurse as deep as the code nests.
  constexpr unsigned StackBytes = 256U << 20;
  llvm::thread(std::optional(StackBytes), [&] {
    llvm::raw_fd_ostream(Pipe, /*shouldClose=*/true) << serialise(Work());
  }).join();
  _exit(0);
}

static Expected<Worker> start(size_t Index, const WorkerLimits &Limits,
                              llvm::function_ref<Analysis(size_t)> Work) {
  int Ends[2];
  if (pipe(Ends) != 0)
    return failure(llvm::sys::StrError());
  llvm::outs().flush();
  const pid_t Parent = getpid();
  const pid_t Child = fork();
  if (Child == 0) {
    close(Ends[0]);
    runChild(Ends[1], Parent, Limits, [&] { return Work(Index); });
  }
  const std::string Reason = llvm::sys::StrError();
  close(Ends[1]);
  if (Child > 0)
    return Worker{Index, Child, Ends[0]};
  close(Ends[0]);
  return failure(Reason);
}

static Analysis finish(const Worker &Ended, const WorkerLimits &Limits) {
  close(Ended.Pipe);
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, Ended.Process, &Status, 0);
  if (std::optional<Analysis> Result = deserialise(Ended.Received))
    return std::move(*Result);
  const int Signal = WIFSIGNALED(Status) ? WTERMSIG(Status) : 0;
  if (Signal == SIGALRM)
    return failed("it took more than " + Twine(Limits.TimePerFile.count()) +
                  " s; raise --timeout");
  if (Signal == SIGKILL)
    return failed(
        "the analysis was killed, perhaps for want of memory; lower -j");
  return failed("the analysis crashed (" +
                Twine(Signal ? strsignal(Signal) : "no result") +
                "); please report this, with the file");
}

/// Returns whether there may be more to come.
static bool receive(Worker &From) {
  char Buffer[1 << 16];
  const ssize_t Size = llvm::sys::RetryAfterSignal(-1, read, From.Pipe,
                                                   &Buffer[0], sizeof Buffer);
  if (Size > 0)
    From.Received.append(Buffer, Size);
  return Size > 0;
}

void runInWorkers(size_t Count, const WorkerLimits &Limits,
                  llvm::function_ref<Analysis(size_t)> Work,
                  llvm::function_ref<void(size_t, Analysis)> Done,
                  llvm::function_ref<void(size_t)> Progress) {
  std::vector<Worker> Running;
  std::map<size_t, Analysis> Finished;
  for (size_t Started = 0, Delivered = 0; Delivered < Count;) {
    Progress(Delivered + Finished.size());
    for (; Started < Count && Running.size() < Limits.Parallel; ++Started) {
      if (Expected<Worker> Next = start(Started, Limits, Work))
        Running.push_back(std::move(*Next));
      else
        Finished[Started] =
            failed("cannot start a process: " + toString(Next.takeError()) +
                   "; lower -j");
    }

    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &Each : Running)
      Pipes.push_back({Each.Pipe, POLLIN, 0});
    if (!Pipes.empty())
      poll(Pipes.data(), Pipes.size(), -1);
    for (size_t I = Pipes.size(); I-- > 0;)
      if (Pipes[I].revents && !receive(Running[I])) {
        Finished[Running[I].Index] = finish(Running[I], Limits);
        Running.erase(Running.begin() + static_cast<ptrdiff_t>(I));
      }

    for (; Finished.contains(Delivered); ++Delivered)
      Done(Delivered, std::move(Finished.extract(Delivered).mapped()));
  }
}

} // namespace clang::cutidy
