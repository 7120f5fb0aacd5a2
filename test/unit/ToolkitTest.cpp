#include "tool/nvcc/Toolkit.h"
#include "test/unit/TemporaryFolder.h"
#include <cstdlib>

namespace clang::cutidy {
namespace {

class ToolkitSearch : public testing::Test {
protected:
  void SetUp() override {
    for (const char *Name : {"CUDA_HOME", "CUDA_PATH", "PATH"})
      if (const char *Value = getenv(Name)) {
        Saved.emplace_back(Name, Value);
        unsetenv(Name);
      }
  }
  void TearDown() override {
    unsetenv("CUDA_HOME");
    for (const auto &[Name, Value] : Saved)
      setenv(Name, Value.c_str(), 1);
  }

  std::string install(const std::string &Name, const std::string &Include,
                      unsigned Version) {
    Folder.write(Name + Include + "/cuda_runtime_api.h",
                 "#define CUDART_VERSION  " + std::to_string(Version));
    Folder.write(Name + Include + "/crt/host_defines.h", "");
    EXPECT_FALSE(llvm::sys::fs::setPermissions(
        Folder.write(Name + "/bin/nvcc", ""), llvm::sys::fs::all_all));
    return joinPath(Folder.Root, Name);
  }

  unsigned minorFound() const {
    return llvm::cantFail(findToolkit(Flags)).Minor;
  }

  TemporaryFolder Folder;
  CompileFlags Flags;
  std::vector<std::pair<const char *, std::string>> Saved;
};

TEST_F(ToolkitSearch, PrefersTheMostSpecificSource) {
  setenv("PATH", (install("path", "/include", 12040) + "/bin").c_str(), 1);
  EXPECT_EQ(minorFound(), 4U);
  setenv("CUDA_HOME", install("home", "/include", 12050).c_str(), 1);
  EXPECT_EQ(minorFound(), 5U);
  Flags.Compiler = "/from/another/machine/bin/nvcc";
  EXPECT_EQ(minorFound(), 5U);
  Flags.Compiler = install("entry", "/include", 12060) + "/bin/nvcc";
  EXPECT_EQ(minorFound(), 6U);
  Flags.CudaPath = install("given", "/include", 12080);
  EXPECT_EQ(minorFound(), 8U);
}

TEST_F(ToolkitSearch, KnowsTheTargetsLayout) {
  Flags.CudaPath = install("conda", "/targets/sbsa-linux/include", 13010);
  Folder.write("conda/targets/sbsa-linux/include/cccl/thrust/version.h", "");
  const Toolkit Found = llvm::cantFail(findToolkit(Flags));
  EXPECT_EQ(Found.Major, 13U);
  EXPECT_EQ(Found.CcclDir, Flags.CudaPath + "/targets/sbsa-linux/include/cccl");
}

TEST_F(ToolkitSearch, RefusesAnOldOne) {
  Flags.CudaPath = install("old", "/include", 11080);
  EXPECT_THAT(toString(findToolkit(Flags).takeError()),
              testing::HasSubstr("is version 11.8"));
}

} // namespace
} // namespace clang::cutidy
