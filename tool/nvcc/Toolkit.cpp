#include "tool/nvcc/Toolkit.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::vector<std::string> findPrograms(StringRef Name) {
  if (Name.contains('/'))
    return {Name.str()};
  std::vector<std::string> Found;
  const std::string Path = llvm::sys::Process::GetEnv("PATH").value_or("");
  for (const StringRef Directory : llvm::split(Path, ':'))
    if (std::string Program = joinPath(Directory, Name);
        !Name.empty() && fs::can_execute(Program))
      Found.push_back(std::move(Program));
  return Found;
}

std::vector<std::string> listDirectory(const Twine &Directory) {
  std::vector<std::string> Entries;
  std::error_code Failed;
  for (fs::directory_iterator It(Directory, Failed), End; !Failed && It != End;
       It.increment(Failed))
    Entries.push_back(It->path());
  llvm::sort(Entries);
  return Entries;
}

static std::optional<unsigned> readRuntimeVersion(StringRef IncludeDir) {
  const auto Header =
      llvm::MemoryBuffer::getFile(joinPath(IncludeDir, "cuda_runtime_api.h"));
  if (!Header)
    return std::nullopt;
  StringRef Text =
      (*Header)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
  unsigned Version = 0;
  if (Text.consumeInteger(10, Version))
    return std::nullopt;
  return Version;
}

static std::optional<Toolkit> toolkitAt(StringRef Root) {
  const llvm::Triple Host(llvm::sys::getProcessTriple());
  const std::string Candidates[] = {
      joinPath(Root, "targets/" + Host.getArchName() + "-linux/include"),
      joinPath(Root, "targets/sbsa-linux/include"), joinPath(Root, "include")};
  for (const std::string &IncludeDir : Candidates) {
    const std::optional<unsigned> Version = readRuntimeVersion(IncludeDir);
    // The runtime's headers can be installed without the compiler's.
    if (!Version || !fs::exists(joinPath(IncludeDir, "crt/host_defines.h")))
      continue;
    Toolkit Found{realPath(Root), realPath(IncludeDir), "", *Version / 1000,
                  *Version % 1000 / 10};
    if (std::string Cccl = joinPath(Found.IncludeDir, "cccl");
        fs::is_directory(Cccl))
      Found.CcclDir = std::move(Cccl);
    return Found;
  }
  return std::nullopt;
}

static unsigned buildNumberOf(const Toolkit &Cuda) {
  // No header has it, but the text that `nvcc --version` prints does.
  auto Program = llvm::object::ObjectFile::createObjectFile(
      joinPath(Cuda.Root, "bin/nvcc"));
  if (!Program) {
    llvm::consumeError(Program.takeError());
    return 0;
  }
  const std::string Start =
      (", V" + Twine(Cuda.Major) + "." + Twine(Cuda.Minor) + ".").str();
  // A search of its code too would take a sixth of the time of a re-lint.
  for (const llvm::object::SectionRef &Section :
       Program->getBinary()->sections())
    if (unsigned Build = 0;
        !Section.isText() && !llvm::expectedToOptional(Section.getContents())
                                  .value_or("")
                                  .split(Start)
                                  .second.consumeInteger(10, Build))
      return Build;
  return 0;
}

static void addRootsOf(StringRef Compiler, std::vector<std::string> &Roots) {
  for (const std::string &Program : findPrograms(Compiler))
    for (const std::string &Name : {realPath(Program), Program})
      Roots.emplace_back(path::parent_path(path::parent_path(Name)));
}

static std::vector<std::string> candidateRoots(const CompileFlags &Flags) {
  std::vector<std::string> Roots;
  if (Flags.Language == CompileFlags::SourceLanguage::ByWrapper) {
    // The command names no nvcc, but CMake puts the toolkit's headers in it.
    for (const StringRef Directory : Flags.SystemIncludeDirs)
      if (fs::exists(joinPath(Directory, "crt/host_defines.h")))
        Roots.emplace_back(
            path::parent_path(Directory).rsplit("/targets/").first);
    Roots.push_back(llvm::sys::Process::GetEnv("CUDA_ROOT").value_or(""));
  }
  if (!Flags.IsClang)
    addRootsOf(Flags.Compiler, Roots);
  for (const StringRef Variable : {"CUDA_HOME", "CUDA_PATH"})
    if (auto Value = llvm::sys::Process::GetEnv(Variable))
      Roots.push_back(std::move(*Value));
  addRootsOf("nvcc", Roots);
  llvm::append_values(Roots, CUTIDY_DEFAULT_TOOLKIT, "/usr/local/cuda",
                      "/opt/cuda");
  std::erase(Roots, "");
  return Roots;
}

static Expected<Toolkit> readVersion(Toolkit Found) {
  if (Found.Major < 12)
    return failure("the CUDA Toolkit in '" + Found.Root + "' is version " +
                   Twine(Found.Major) + "." + Twine(Found.Minor) +
                   "; name one of version 12.4 or later with --cuda-path");
  Found.Build = buildNumberOf(Found);
  return Found;
}

Expected<Toolkit> findToolkit(const CompileFlags &Flags) {
  if (!Flags.CudaPath.empty()) {
    if (auto Found = toolkitAt(Flags.CudaPath))
      return readVersion(std::move(*Found));
    return failure("no CUDA Toolkit in '" + Flags.CudaPath +
                   "'; give --cuda-path the folder that holds bin/nvcc");
  }
  for (const std::string &Root : candidateRoots(Flags))
    if (auto Found = toolkitAt(Root))
      return readVersion(std::move(*Found));
  return failure("no CUDA Toolkit found; install one (no GPU is needed), then "
                 "put nvcc on PATH, set CUDA_HOME or pass --cuda-path");
}

} // namespace clang::cutidy
