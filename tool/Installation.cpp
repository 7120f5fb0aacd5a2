#include "tool/Installation.h"

namespace clang::cutidy {

static Expected<std::string> underPrefix(const Twine &Name) {
  static int Anchor;
  const std::string Program =
      llvm::sys::fs::getMainExecutable("cutidy", &Anchor);
  const StringRef Prefix =
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(Program));
  std::string Path = joinPath(Prefix, Name);
  if (!llvm::sys::fs::exists(Path))
    return failure(
        "'" + Path +
        "' is missing; keep cutidy's bin, include and share folders together");
  return Path;
}

Expected<std::string> installedFile(const Twine &Name) {
  return underPrefix("share/cutidy/" + Name);
}

std::string resourceDir() {
  return llvm::expectedToOptional(installedFile("clang"))
      .value_or(CUTIDY_RESOURCE_DIR);
}

Expected<std::string> runtimeIncludeDir() {
  Expected<std::string> Own = underPrefix("include/cutidy");
  if (!Own)
    return Own.takeError();
  return llvm::sys::path::parent_path(*Own).str();
}

} // namespace clang::cutidy
