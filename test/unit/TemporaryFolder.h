#ifndef CUTIDY_TEST_UNIT_TEMPORARYFOLDER_H
#define CUTIDY_TEST_UNIT_TEMPORARYFOLDER_H

#include "tool/Support.h"
#include "llvm/Support/raw_ostream.h"
#include <gmock/gmock.h>

namespace clang::cutidy {

class TemporaryFolder {
public:
  TemporaryFolder() {
    SmallString<128> Made;
    EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("cutidy", Made));
    Root = realPath(Made);
  }
  ~TemporaryFolder() { EXPECT_FALSE(llvm::sys::fs::remove_directories(Root)); }

  std::string write(StringRef Name, StringRef Text) const {
    std::string Path = joinPath(Root, Name);
    EXPECT_FALSE(
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path)));
    std::error_code Failed;
    llvm::raw_fd_ostream(Path, Failed) << Text;
    EXPECT_FALSE(Failed);
    return Path;
  }

  std::string Root;
};

} // namespace clang::cutidy

#endif // CUTIDY_TEST_UNIT_TEMPORARYFOLDER_H
