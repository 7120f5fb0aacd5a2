#include "tool/nvcc/HostFlags.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cutidy {

// Longer names first: each may be joined to its value.
static constexpr StringRef ValueFlags[] = {"--cuda-path",
                                           "--cuda-gpu-arch",
                                           "--offload-arch",
                                           "--gcc-toolchain",
                                           "--gcc-install-dir",
                                           "--sysroot",
                                           "-include-pch",
                                           "-idirafter",
                                           "-isysroot",
                                           "-isystem",
                                           "-include",
                                           "-imacros",
                                           "-iquote",
                                           "-D",
                                           "-U",
                                           "-I",
                                           "-x"};

static constexpr StringRef IgnoredWithValue[] = {
    "-o",      "-MF",      "-MT",         "-MQ",          "-MJ",
    "-Xclang", "-Xlinker", "-Xassembler", "-Xcuda-ptxas", "-Xcuda-fatbinary",
    "-mllvm",  "-target",  "--param"};

static constexpr StringRef LanguageSwitches[] = {
    "-fexceptions",        "-fno-exceptions", "-frtti",
    "-fno-rtti",           "-fsigned-char",   "-funsigned-char",
    "-fchar8_t",           "-fno-char8_t",    "-fms-extensions",
    "-fshort-wchar",       "-fshort-enums",   "-fno-access-control",
    "-fno-operator-names", "-pthread"};

static constexpr StringRef LanguageLimits[] = {
    "-ftemplate-depth=", "-fconstexpr-depth=", "-fconstexpr-steps=",
    "-fbracket-depth=", "-stdlib="};

// They define the macros that guard the use of host intrinsics.
static constexpr StringRef ProcessorFlags[] = {"-march=native",
                                               "-march=x86-64",
                                               "-march=x86-64-v2",
                                               "-march=x86-64-v3",
                                               "-march=x86-64-v4",
                                               "-march=haswell",
                                               "-march=skylake-avx512",
                                               "-msse3",
                                               "-mssse3",
                                               "-msse4",
                                               "-msse4.1",
                                               "-msse4.2",
                                               "-mavx",
                                               "-mavx2",
                                               "-mavx512f",
                                               "-mavx512bw",
                                               "-mavx512dq",
                                               "-mavx512vl",
                                               "-mfma",
                                               "-mf16c",
                                               "-mbmi",
                                               "-mbmi2",
                                               "-mpopcnt"};

llvm::Error setStandard(StringRef Name, CompileFlags &Flags) {
  StringRef Year = Name;
  if (!Year.consume_front("c++") && !Year.consume_front("gnu++"))
    return llvm::Error::success(); // A C standard, for the command's C files.
  if (!llvm::is_contained({"98", "03", "0x", "11", "1y", "14", "1z", "17", "2a",
                           "20", "2b", "23", "2c", "26"},
                          Year))
    return failure("unknown language standard '" + Name +
                   "'; use one such as -std=c++17");
  Flags.Standard = Year;
  return llvm::Error::success();
}

static void applyValueFlag(StringRef Name, StringRef Value, StringRef Directory,
                           CompileFlags &Flags) {
  std::vector<std::string> &Out = Flags.ClangArguments;
  if (Name == "-D" || Name == "-U") {
    if (!Value.empty())
      Out.push_back((Name + Value).str());
  } else if (Name == "-I") {
    Flags.IncludeDirs.push_back(absolutePath(Value, Directory));
  } else if (Name == "-isystem") {
    Flags.SystemIncludeDirs.push_back(absolutePath(Value, Directory));
  } else if (Name == "--cuda-path") {
    Flags.CudaPath = absolutePath(Value, Directory);
  } else if (Name == "-x") {
    Flags.Language = Value == "cuda" || Value == "cu"
                         ? CompileFlags::SourceLanguage::Cuda
                         : CompileFlags::SourceLanguage::Other;
  } else if (Name.ends_with("-arch")) {
    for (const StringRef Item : llvm::split(Value, ','))
      if (const auto Architecture = GpuArchitecture::parse(Item))
        Flags.Architectures.push_back(*Architecture);
  } else if (Name == "-include" || Name == "-imacros") {
    // Not made absolute: it may be on the include path.
    llvm::append_values(Out, Name.str(), Value.str());
  } else if (Name.starts_with("--")) {
    Out.push_back((Name + "=" + absolutePath(Value, Directory)).str());
  } else if (Name != "-include-pch") {
    llvm::append_values(Out, Name.str(), absolutePath(Value, Directory));
  }
}

llvm::Error readHostFlag(ArrayRef<std::string> &Rest, StringRef Directory,
                         CompileFlags &Flags) {
  StringRef Flag = Rest.consume_front();
  for (const StringRef Name : ValueFlags) {
    StringRef Value = Flag;
    if (!Value.consume_front(Name))
      continue;
    if (Value.empty()) {
      if (Rest.empty())
        return failure("the flag '" + Name + "' needs a value");
      Value = Rest.consume_front();
    } else if (!Value.consume_front("=") && Name.starts_with("--")) {
      continue; // Another flag, such as --cuda-path-ignore-env.
    }
    applyValueFlag(Name, Value, Directory, Flags);
    return llvm::Error::success();
  }

  if (Flag.consume_front("-std=") || Flag.consume_front("--std="))
    return setStandard(Flag, Flags);
  if (Flag.consume_front("-Wp,")) {
    for (const StringRef Item : llvm::split(Flag, ','))
      if (Item.starts_with("-D") || Item.starts_with("-U"))
        applyValueFlag(Item.take_front(2), Item.drop_front(2), Directory,
                       Flags);
  } else if (llvm::is_contained(IgnoredWithValue, Flag)) {
    Rest = Rest.drop_front(Rest.empty() ? 0 : 1);
  } else if (Flag == "-fgpu-rdc" || Flag == "-fcuda-rdc") {
    Flags.RelocatableDeviceCode = true;
  } else if (Flag == "-fopenmp" || Flag.starts_with("-fopenmp=")) {
    // The macro is all we need; the code reads the same without its pragmas.
    Flags.ClangArguments.emplace_back("-D_OPENMP=201511");
  } else if (llvm::is_contained(ProcessorFlags, Flag)) {
    llvm::append_values(Flags.ClangArguments, "-Xarch_host", Flag.str());
  } else if (llvm::is_contained(LanguageSwitches, Flag) ||
             llvm::any_of(LanguageLimits, [&](StringRef Prefix) {
               return Flag.starts_with(Prefix);
             })) {
    Flags.ClangArguments.push_back(Flag.str());
  }
  return llvm::Error::success();
}

} // namespace clang::cutidy
