// What a compiler command line says about how a file is to be parsed.
#ifndef CUTIDY_TOOL_NVCC_COMPILEFLAGS_H
#define CUTIDY_TOOL_NVCC_COMPILEFLAGS_H

#include "tool/Support.h"
#include <optional>
#include <vector>

namespace clang::cutidy {

/// compute_90a is {90, 'a'}.
struct GpuArchitecture {
  unsigned Capability = 0;
  char Suffix = 0;

  static std::optional<GpuArchitecture> parse(StringRef Name);
  auto operator<=>(const GpuArchitecture &) const = default;
};

/// Holds only what changes the meaning of the source. All paths are absolute.
struct CompileFlags {
  enum class SourceLanguage {
    ByExtension,
    /// C++ files too, as Kokkos' nvcc_wrapper takes them.
    ByWrapper,
    Cuda,
    Other
  };

  /// As written; empty if the command had flags alone.
  std::string Compiler;
  /// The command is for Clang, not for nvcc.
  bool IsClang = false;
  SourceLanguage Language = SourceLanguage::ByExtension;
  std::string CudaPath;
  std::string HostCompiler;
  /// "17" for C++17; empty for the default.
  std::string Standard;
  std::vector<GpuArchitecture> Architectures;
  /// "all", "all-major" or "native", which the toolkit or the machine decides.
  std::string ArchitectureSet;
  std::vector<std::string> IncludeDirs;
  std::vector<std::string> SystemIncludeDirs;
  /// Macros, forced includes and language switches, as Clang spells them.
  std::vector<std::string> ClangArguments;
  bool ExtendedLambda = false;
  bool RelaxedConstexpr = false;
  bool RelocatableDeviceCode = false;
  /// It says whether the stubs of kernel templates are static.
  bool ChoosesStubs = false;

  bool compilesAsCuda(StringRef File) const;
  bool operator==(const CompileFlags &) const = default;
};

/// What a command does, apart from how it reads its sources.
struct CommandParts {
  /// Absolute. It may hold the values of flags that we do not know, too.
  std::vector<std::string> Inputs;
  std::string Output, OutputDirectory;
  /// What the default output has in place of an input's extension, such as
  /// ".o"; empty if the command links.
  std::string Suffix;
  /// False if it only preprocesses, or prints something.
  bool Compiles = true;
};

/// Reads a whole command: launchers such as ccache, the compiler, its flags.
Expected<CompileFlags> parseCommand(ArrayRef<std::string> Whole,
                                    StringRef Directory,
                                    CommandParts *Parts = nullptr);

/// \p Arguments between those of NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS, as
/// nvcc reads them. \p Settings are the NAME=VALUE words before the compiler.
std::vector<std::string>
withNvccEnvironment(ArrayRef<std::string> Arguments,
                    ArrayRef<std::string> Settings = {});

/// Reads flags for nvcc or for Clang on top of \p Flags.
llvm::Error parseFlags(ArrayRef<std::string> Arguments, StringRef Directory,
                       CompileFlags &Flags, CommandParts *Parts = nullptr);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_NVCC_COMPILEFLAGS_H
