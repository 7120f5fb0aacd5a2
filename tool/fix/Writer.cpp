#include "tool/fix/Writer.h"
#include "tool/Support.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <unistd.h>

namespace clang::cutidy {

namespace fs = llvm::sys::fs;

bool canRewrite(StringRef File) {
  const auto IsWritable = [](StringRef Path) {
    const auto Permissions = fs::getPermissions(Path);
    return Permissions && (*Permissions & fs::all_write) && fs::can_write(Path);
  };
  return IsWritable(File) && IsWritable(llvm::sys::path::parent_path(File));
}

/// A file beside \p File, like it in all but its text.
static Expected<std::string> stage(StringRef File, StringRef Text) {
  fs::file_status Status;
  int Descriptor = -1;
  SmallString<256> Path;
  std::error_code Failed = fs::status(File, Status);
  if (!Failed)
    Failed = fs::createUniqueFile(
        joinPath(llvm::sys::path::parent_path(File), ".cutidy-%%%%%%%%"),
        Descriptor, Path, fs::OF_None, fs::owner_all);
  if (Failed)
    return llvm::createFileError(File, Failed);
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Out << Text;
  Out.flush();
  // Only root may give a file away, and others' edits make it theirs anyway.
  std::ignore =
      fs::changeFileOwnership(Descriptor, Status.getUser(), Status.getGroup());
  Failed = fs::setPermissions(Descriptor, Status.permissions());
  if (!Failed && fsync(Descriptor) != 0)
    Failed = llvm::errnoAsErrorCode();
  Out.close();
  Failed = Out.has_error() ? Out.error() : Failed;
  Out.clear_error();
  if (!Failed)
    return std::string(Path);
  std::ignore = fs::remove(Path);
  return llvm::createFileError(File, Failed);
}

llvm::Error writeTogether(ArrayRef<std::string> Files, const Overlay &Originals,
                          const Overlay &Texts) {
  // Ctrl-C takes effect once the files are consistent again.
  sigset_t All, Before;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Before);
  std::vector<std::string> New, Old;
  const llvm::scope_exit CleanUp([&] {
    for (const std::string &Path : llvm::concat<const std::string>(New, Old))
      std::ignore = fs::remove(Path);
    sigprocmask(SIG_SETMASK, &Before, nullptr);
  });

  // The way back is staged too, so that it needs no room on a full disk.
  for (const std::string &File : Files)
    for (const auto &[Staged, From] :
         {std::pair(&New, &Texts), std::pair(&Old, &Originals)}) {
      Expected<std::string> Path = stage(File, From->at(File));
      if (!Path)
        return Path.takeError();
      Staged->push_back(std::move(*Path));
    }
  for (const std::string &File : Files)
    if (textOf(File, {}) != Originals.at(File))
      return failure("'" + File + "' changed during the run");
  for (size_t I = 0; I < Files.size(); ++I)
    if (const std::error_code Failed = fs::rename(New[I], Files[I])) {
      for (size_t Done = 0; Done < I; ++Done)
        std::ignore = fs::rename(Old[Done], Files[Done]);
      return llvm::createFileError(Files[I], Failed);
    }
  return llvm::Error::success();
}

} // namespace clang::cutidy
