#include "test/fuzz/CommandProperties.h"
#include "tool/nvcc/CompileFlags.h"
#include "tool/nvcc/Words.h"

namespace clang::cutidy {

/// Whether Clang would find only flags that say how to read the source.
static bool onlyReadsSource(ArrayRef<std::string> Rest) {
  while (!Rest.empty()) {
    const StringRef Flag = Rest.consume_front();
    if (llvm::is_contained(
            {"-include", "-imacros", "-idirafter", "-iquote", "-isysroot"},
            Flag)) {
      if (Rest.empty())
        return false;
      Rest.consume_front();
    } else if (Flag == "-D" || Flag == "-U" || Flag.starts_with("-fp") ||
               !llvm::any_of(
                   ArrayRef<StringRef>{"-D", "-U", "-f", "-m", "-pthread",
                                       "-stdlib=", "-Xarch_host", "--gcc-",
                                       "--sysroot="},
                   [&](StringRef Start) { return Flag.starts_with(Start); })) {
      return false;
    }
  }
  return true;
}

std::string brokenProperty(StringRef Line, StringRef Folder) {
  const std::vector<std::string> Words = splitWords(Line, Quoting::Shell);
  if (splitWords(quoteForShell(Words), Quoting::Shell) != Words)
    return "words survive quoting";

  Expected<CompileFlags> Flags = parseCommand(Words, Folder);
  if (!Flags)
    return toString(Flags.takeError()).empty() ? "a refusal has a reason" : "";
  if (!onlyReadsSource(Flags->ClangArguments))
    return "no flag makes Clang load, run or write anything";
  for (const std::string &Path :
       llvm::concat<std::string>(Flags->IncludeDirs, Flags->SystemIncludeDirs))
    if (!llvm::sys::path::is_absolute(Path))
      return "include paths are absolute";

  std::vector<std::string> Launched = Words;
  Launched.insert(Launched.begin(), "ccache");
  if (Words.front() == "nvcc" &&
      llvm::expectedToOptional(parseCommand(Launched, Folder)) != *Flags)
    return "a launcher changes nothing";
  return "";
}

} // namespace clang::cutidy
