#include "tool/Installation.h"

namespace clang::cutidy {

Expected<std::string> installedFile(const Twine &Name) {
  static int Anchor;
  const std::string Program =
      llvm::sys::fs::getMainExecutable("cutidy", &Anchor);
  const StringRef Prefix =
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(Program));
  std::string Path = joinPath(Prefix, "share/cutidy/" + Name);
  if (!llvm::sys::fs::exists(Path))
    return failure(
        "'" + Path +
        "' is missing; keep cutidy's bin and share folders together");
  return Path;
}

} // namespace clang::cutidy
