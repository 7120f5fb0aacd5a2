#include "tool/engine/Workers.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <map>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace clang::cutidy {

static Analysis failed(const Twine &Why) {
  Analysis Result;
  Result.Failure = Why.str();
  return Result;
}

/// The most that glibc gives a thread's heap at once.
static constexpr int HeapStep = 64 << 20;

/// Asks for huge pages under the memory that malloc will hand out next.
static void preferHugePages() {
  constexpr size_t HugePage = 2 << 20, Bytes = HeapStep - 2 * HugePage;
  void *Next = std::aligned_alloc(HugePage, Bytes);
  madvise(Next, Bytes, MADV_HUGEPAGE);
  std::free(Next);
}

[[noreturn]] static void runChild(int Pipe, pid_t Parent,
                                  const WorkerLimits &Limits,
                                  llvm::function_ref<Analysis()> Work) {
  // However the parent ends, no worker outlives it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  std::signal(SIGALRM, SIG_DFL);
  alarm(Limits.TimePerFile.count());

  // A heap that grows a page at a time takes a fifth of a re-lint's time.
  mallopt(M_TOP_PAD, HeapStep);
  // Clang's parser and our walks recurse as deep as the code nests.
  constexpr unsigned StackBytes = 256U << 20;
  llvm::thread(std::optional(StackBytes), [&] {
    preferHugePages();
    llvm::raw_fd_ostream(Pipe, /*shouldClose=*/true) << serialise(Work());
  }).join();
  _exit(0);
}

Worker::Worker(const WorkerLimits &Limits, llvm::function_ref<Analysis()> Work)
    : TimeLimit(Limits.TimePerFile) {
  // While it is ignored, nobody learns how a child ended.
  std::signal(SIGCHLD, SIG_DFL);
  int Ends[2];
  if (pipe(Ends) == 0) {
    llvm::outs().flush();
    const pid_t Parent = getpid();
    Process = fork();
    if (Process == 0) {
      close(Ends[0]);
      runChild(Ends[1], Parent, Limits, Work);
    }
    Pipe = Ends[0];
    close(Ends[1]);
  }
  if (Process < 0)
    Received = serialise(failed("cannot start a process; lower -j"));
}

Worker::~Worker() {
  if (Process > 0) {
    kill(Process, SIGKILL);
    llvm::sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
  }
  if (Pipe >= 0)
    close(Pipe);
}

void Worker::swap(Worker &Other) noexcept {
  std::swap(TimeLimit, Other.TimeLimit);
  std::swap(Process, Other.Process);
  std::swap(Pipe, Other.Pipe);
  std::swap(Received, Other.Received);
}

bool Worker::hasEnded() {
  for (pollfd One{Pipe, POLLIN, 0}; Process > 0 && poll(&One, 1, 0) > 0;) {
    char Buffer[1 << 16];
    const ssize_t Size =
        llvm::sys::RetryAfterSignal(-1, read, Pipe, &Buffer[0], sizeof Buffer);
    if (Size <= 0)
      return true;
    Received.append(Buffer, Size);
  }
  return Process < 0;
}

Analysis Worker::finish() {
  int Status = 0;
  if (Process > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(Process, -1),
                                &Status, 0);
  if (std::optional<Analysis> Result = deserialise<Analysis>(Received))
    return std::move(*Result);
  const int Signal = WIFSIGNALED(Status) ? WTERMSIG(Status) : 0;
  if (Signal == SIGALRM)
    return failed("it took more than " + Twine(TimeLimit.count()) +
                  " s; raise --timeout");
  if (Signal == SIGKILL)
    return failed(
        "the analysis was killed, perhaps for want of memory; lower -j");
  return failed("the analysis crashed (" +
                Twine(Signal ? strsignal(Signal) : "no result") +
                "); please report this, with the file");
}

void runInWorkers(size_t Count, const WorkerLimits &Limits,
                  llvm::function_ref<Analysis(size_t)> Work,
                  llvm::function_ref<void(size_t, Analysis)> Done,
                  llvm::function_ref<void(size_t)> Progress) {
  std::map<size_t, Worker> Running;
  std::map<size_t, Analysis> Finished;
  for (size_t Started = 0, Delivered = 0; Delivered < Count;) {
    Progress(Delivered + Finished.size());
    for (; Started < Count && Running.size() < Limits.Parallel; ++Started)
      Running.try_emplace(Started, Limits, [&] { return Work(Started); });

    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const auto &[Index, Each] : Running)
      Pipes.push_back({Each.descriptor(), POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), 1000);
    for (auto Each = Running.begin(); Each != Running.end();) {
      const bool HasEnded = Each->second.hasEnded();
      if (HasEnded)
        Finished[Each->first] = Each->second.finish();
      Each = HasEnded ? Running.erase(Each) : std::next(Each);
    }
    for (; Finished.contains(Delivered); ++Delivered)
      Done(Delivered, std::move(Finished.extract(Delivered).mapped()));
  }
}

} // namespace clang::cutidy
