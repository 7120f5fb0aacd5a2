#include "tool/nvcc/ClangCommand.h"
#include "analysis/removals/Builds.h"
#include "tool/Installation.h"
#include "tool/nvcc/HostCompiler.h"
#include "tool/nvcc/LibraryHeaders.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace clang::cutidy {

using Arguments = std::vector<std::string>;
using llvm::append_values;

static void define(Arguments &Out, const Twine &Name, unsigned Value = 1) {
  Out.push_back(("-D" + Name + "=" + Twine(Value)).str());
}

static bool isNvcc(const CompileFlags &Flags) {
  return llvm::sys::path::filename(Flags.Compiler).starts_with("nvcc");
}

/// Never empty.
static std::vector<GpuArchitecture> architecturesOf(const CompileFlags &Flags,
                                                    const Toolkit &Cuda) {
  if (!Flags.Architectures.empty())
    return Flags.Architectures;
  // The GPU may be any, and this one has the most of what code asks for.
  if (Flags.ArchitectureSet == "native")
    return {{90}};
  const bool IsNew = Cuda.Major >= 13;
  if (Flags.ArchitectureSet.empty())
    return {{IsNew ? 75U : 52U}};
  std::vector<GpuArchitecture> All;
  const unsigned Version = Cuda.Major * 100 + Cuda.Minor;
  // Each with the first release that has it, and the first that has not.
  constexpr std::tuple<unsigned, unsigned, unsigned> Known[] = {
      {50, 0, 1300},     {52, 0, 1300},    {53, 0, 1300},    {60, 0, 1300},
      {61, 0, 1300},     {62, 0, 1300},    {70, 0, 1300},    {72, 0, 1300},
      {75, 0, ~0U},      {80, 0, ~0U},     {86, 0, ~0U},     {87, 0, ~0U},
      {88, 1300, ~0U},   {89, 0, ~0U},     {90, 0, ~0U},     {100, 1208, ~0U},
      {101, 1208, 1300}, {103, 1209, ~0U}, {110, 1300, ~0U}, {120, 1208, ~0U},
      {121, 1209, ~0U}};
  for (const auto &[Capability, Since, Until] : Known)
    if (Since <= Version && Version < Until &&
        (Flags.ArchitectureSet != "all-major" || All.empty() ||
         Capability % 10 == 0))
      All.push_back({Capability});
  return All;
}

/// Of several architectures the newest is parsed, as it sees the most code.
static void addArchitectureMacros(Arguments &Out, ArrayRef<GpuArchitecture> All,
                                  bool DeviceSide) {
  std::set<unsigned> Versions;
  const GpuArchitecture Newest = *llvm::max_element(All);
  for (const GpuArchitecture &Architecture : All)
    Versions.insert(Architecture.Capability * 10);
  const unsigned Version = Newest.Capability * 10;
  const auto AsText = [](unsigned Number) { return llvm::utostr(Number); };
  Out.push_back("-D__CUDA_ARCH_LIST__=" +
                llvm::join(llvm::map_range(Versions, AsText), ","));

  Out.emplace_back("-U__CUDA_ARCH__");
  if (!DeviceSide)
    return;
  define(Out, "__CUDA_ARCH__", Version);
  define(Out, "CUDA_DOUBLE_MATH_FUNCTIONS");
  if (Newest.Suffix)
    define(Out, "__CUDA_ARCH_FAMILY_SPECIFIC__", Version);
  if (Newest.Suffix == 'a') {
    define(Out, "__CUDA_ARCH_SPECIFIC__", Version);
    define(Out, "__CUDA_ARCH_FEAT_SM" + Twine(Newest.Capability) + "_ALL");
  }
}

/// See "Reading code as nvcc does" in docs/architecture.md.
static void addNvccDialect(Arguments &Out, const CompileFlags &Flags,
                           const Toolkit &Cuda, StringRef DialectDir,
                           const ParseMode &Mode) {
  // The target stays the GPU for both sides, so that inline PTX is valid.
  // --hipstdpar lets a kernel call any function. -nobuiltininc keeps Clang's
  // wrappers of the standard headers out.
  append_values(Out, "--cuda-device-only", "-nocudainc", "-Xclang",
                "--hipstdpar", "-Xclang", "-fno-cuda-host-device-constexpr",
                "-fgpu-rdc", "-nobuiltininc", "-isystem",
                joinPath(resourceDir(), "include"), "-U__CUDA__",
                "-U__CLANG_RDC__", "-include",
                joinPath(DialectDir, "nvcc_dialect.h"));
  addArchitectureMacros(Out,
                        Mode.NewerArchitecture
                            ? std::vector<GpuArchitecture>{{90}}
                            : architecturesOf(Flags, Cuda),
                        Mode.DeviceSide);
  define(Out, "__CUDACC__");
  define(Out, "__NVCC__");
  for (const StringRef Prefix : {"__CUDACC_VER_", "__CUDA_API_VER_"}) {
    define(Out, Prefix + "MAJOR__", Cuda.Major);
    define(Out, Prefix + "MINOR__", Cuda.Minor);
  }
  define(Out, "__CUDACC_VER_BUILD__", Cuda.Build);
  define(Out, "__NVCC_DIAG_PRAGMA_SUPPORT__");
  if (std::pair(Cuda.Major, Cuda.Minor) >= std::pair(12U, 8U))
    define(Out, "__CUDACC_DEVICE_ATOMIC_BUILTINS__");
  if (Flags.IsClang)
    define(Out, "__CUTIDY_FOR_CLANG__");
  if (Flags.ExtendedLambda || Flags.IsClang)
    define(Out, "__CUDACC_EXTENDED_LAMBDA__");
  if (Flags.RelaxedConstexpr || Flags.IsClang)
    define(Out, "__CUDACC_RELAXED_CONSTEXPR__");
  if (Flags.RelocatableDeviceCode)
    define(Out, "__CUDACC_RDC__");
  else if (isNvcc(Flags) && !Flags.ChoosesStubs)
    define(Out, DefaultStubsMacro);
  if (!Flags.IsClang && !Flags.Architectures.empty()) {
    std::set<std::string> Named;
    for (const GpuArchitecture &Each : Flags.Architectures)
      Named.insert(llvm::utostr(Each.Capability));
    Out.push_back(
        ("-D" + ArchitecturesMacro + "=" + llvm::join(Named, ",")).str());
  }
}

static void addClangDialect(Arguments &Out, const CompileFlags &Flags,
                            const Toolkit &Cuda, bool DeviceSide) {
  append_values(Out, DeviceSide ? "--cuda-device-only" : "--cuda-host-only",
                "--cuda-path=" + Cuda.Root, "-include",
                "__clang_cuda_runtime_wrapper.h", "-nocudainc");
  if (Flags.RelocatableDeviceCode)
    Out.emplace_back("-fgpu-rdc");
}

/// Keeps nvcc's order, and makes every copy of the toolkit or of CCCL a system
/// directory, so that nothing is reported in it.
static void addIncludePaths(Arguments &Out, const CompileFlags &Flags,
                            const Toolkit &Cuda) {
  const auto AddSystem = [&](StringRef Directory) {
    // Moving /usr/include ahead would break the C++ library's #include_next.
    if (!Directory.empty() && Directory != "/usr/include")
      append_values(Out, "-isystem", Directory.str());
  };
  for (const std::string &Directory : Flags.IncludeDirs) {
    if (llvm::sys::fs::exists(joinPath(Directory, "crt/host_defines.h")))
      AddSystem(Directory);
    else
      Out.push_back("-I" + Directory);
  }

  AddSystem(Cuda.IncludeDir);
  llvm::for_each(Flags.SystemIncludeDirs, AddSystem);
  AddSystem(Cuda.CcclDir);
}

static void addStandardLibrary(Arguments &Out, const CompileFlags &Flags,
                               const Toolkit &Cuda) {
  if (llvm::any_of(Flags.ClangArguments, [](StringRef Flag) {
        return Flag.starts_with("--gcc-") || Flag.starts_with("--sysroot");
      }))
    return;
  const auto Gcc = findGcc(Flags.HostCompiler, Cuda.Root);
  if (!Gcc)
    return;
  // GCC's own headers come last, for those that Clang lacks, such as omp.h.
  append_values(Out, "--gcc-install-dir=" + Gcc->Directory,
                "--sysroot=" + (Gcc->Sysroot.empty() ? "/" : Gcc->Sysroot),
                "-idirafter", joinPath(Gcc->Directory, "include"));
}

Arguments hostCommand(StringRef File, const CompileFlags &Flags,
                      const Toolkit &Cuda, StringRef DialectDir,
                      const Descriptions &Project) {
  const bool IsC = File.ends_with(".c");
  Arguments Out = {joinPath(CUTIDY_LLVM_PREFIX, "bin/clang++"),
                   "-x",
                   IsC ? "c" : "c++",
                   "-fsyntax-only",
                   "--no-default-config",
                   "-resource-dir",
                   resourceDir(),
                   "-Wno-everything",
                   "-ferror-limit=0",
                   "-fno-spell-checking",
                   "-idirafter",
                   joinPath(DialectDir, "removed")};
  if (!Cuda.CcclDir.empty() && !Flags.Compiler.empty() && !isNvcc(Flags) &&
      llvm::none_of(llvm::concat<const std::string>(Flags.IncludeDirs,
                                                    Flags.SystemIncludeDirs),
                    [](const std::string &Folder) {
                      return llvm::sys::fs::exists(
                          joinPath(Folder, "cuda/std/version"));
                    }))
    define(Out, NoCcclMacro);
  if (!IsC && !Flags.Standard.empty())
    Out.push_back("-std=gnu++" + Flags.Standard);
  addIncludePaths(Out, Flags, Cuda);
  llvm::append_range(Out, libraryHeaderFlags(File, Flags.IncludeDirs, Project));
  addStandardLibrary(Out, Flags, Cuda);
  llvm::append_range(Out, Flags.ClangArguments);
  Out.push_back(File.str());
  return Out;
}

Arguments clangCommand(StringRef File, const CompileFlags &Flags,
                       const Toolkit &Cuda, StringRef DialectDir,
                       const ParseMode &Mode, const Descriptions &Project) {
  const StringRef Standard =
      Flags.Standard.empty() ? Mode.DefaultStandard : StringRef(Flags.Standard);
  Arguments Out = {joinPath(CUTIDY_LLVM_PREFIX, "bin/clang++"), "-x", "cuda",
                   "-fsyntax-only", ("-std=gnu++" + Standard).str(),
                   "--no-default-config", "-resource-dir", resourceDir(),
                   "--offload-arch=sm_90", "-nocudalib",
                   // It selects the function that <<<...>>> stands for.
                   "-Xclang", "-target-sdk-version=12.4",
                   // This includes the warnings that are errors by default.
                   "-Wno-everything", "-ferror-limit=0", "-fno-spell-checking"};
  if (Mode.ClangDialect)
    addClangDialect(Out, Flags, Cuda, Mode.DeviceSide);
  else
    addNvccDialect(Out, Flags, Cuda, DialectDir, Mode);
  addIncludePaths(Out, Flags, Cuda);
  llvm::append_range(Out, libraryHeaderFlags(File, Flags.IncludeDirs, Project));
  addStandardLibrary(Out, Flags, Cuda);
  // The runtime's headers lie beside ours, and are a library wherever they are
  // found.
  append_values(Out, "--system-header-prefix=cutidy/", "-idirafter",
                joinPath(DialectDir, "../../../include"));
  if (Mode.StandIns)
    append_values(Out, "-include", joinPath(DialectDir, "removed_apis.h"),
                  "-idirafter", joinPath(DialectDir, "removed"));
  llvm::append_range(Out, Flags.ClangArguments);
  Out.push_back(File.str());
  return Out;
}

} // namespace clang::cutidy
