// libFuzzer's entry to the command-line parser. See `./dev fuzz`.
#include "test/fuzz/CommandProperties.h"
#include "llvm/Support/raw_ostream.h"

using namespace clang;
using namespace clang::cutidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const StringRef Line(Data, Size);
  // No options file is read from outside the current folder.
  if (Line.contains('/') && (Line.contains('@') || Line.contains("opt")))
    return -1;
  // The line's second half is an options file too, which may name itself.
  static const std::string Folder = currentDirectory();
  std::error_code Failed;
  llvm::raw_fd_ostream("f", Failed) << Line.drop_front(Size / 2);
  if (const std::string Broken = brokenProperty(Line, Folder); !Broken.empty())
    llvm::report_fatal_error("it does not hold that " + Twine(Broken));
  return 0;
}
