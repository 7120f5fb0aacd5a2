#include "tool/nvcc/CompileFlags.h"
#include "tool/nvcc/HostFlags.h"
#include "tool/nvcc/NvccOptions.h"
#include "tool/nvcc/Words.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

namespace clang::cutidy {

std::optional<GpuArchitecture> GpuArchitecture::parse(StringRef Name) {
  GpuArchitecture Result;
  if (!(Name.consume_front("sm_") || Name.consume_front("compute_") ||
        Name.consume_front("lto_")) ||
      Name.consumeInteger(10, Result.Capability) || Name.size() > 1)
    return std::nullopt;
  Result.Suffix = Name.empty() ? '\0' : Name.front();
  return Result;
}

bool CompileFlags::compilesAsCuda(StringRef File) const {
  if (Language == SourceLanguage::ByWrapper)
    return llvm::is_contained({".cu", ".cpp", ".cxx", ".cc", ".C", ".c++"},
                              llvm::sys::path::extension(File));
  return Language == SourceLanguage::ByExtension
             ? File.ends_with(".cu")
             : Language == SourceLanguage::Cuda;
}

static StringRef unquoted(StringRef Text) {
  return Text.size() > 1 && Text.front() == '"' && Text.back() == '"'
             ? Text.drop_front().drop_back()
             : Text;
}

/// The flag of the host compiler that has the same meaning, less its value.
static StringRef hostEquivalent(StringRef NvccName) {
  return llvm::StringSwitch<StringRef>(NvccName)
      .Case("define-macro", "-D")
      .Case("undefine-macro", "-U")
      .Case("include-path", "-I")
      .Case("system-include", "-isystem")
      .Case("pre-include", "-include")
      .Case("x", "-x")
      .Default("");
}

static StringRef clangEquivalent(StringRef NvccName, StringRef Value) {
  return llvm::StringSwitch<StringRef>(NvccName)
      .Case("no-exceptions", "-fno-exceptions")
      .Case("device-debug", "-D__CUDACC_DEBUG__")
      .Case("extensible-whole-program", "-D__CUDACC_EWP__")
      .Case("default-stream", Value == "per-thread"
                                  ? "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"
                                  : "")
      .Default("");
}

namespace {

class FlagReader {
public:
  FlagReader(StringRef Directory, CompileFlags &Flags)
      : Directory(Directory), Flags(Flags) {}

  CommandParts Parts;

  llvm::Error read(ArrayRef<std::string> Rest) {
    while (!Rest.empty())
      if (llvm::Error Failed = readOne(Rest))
        return Failed;
    return llvm::Error::success();
  }

  /// They come last because a flag and its value may be in two -Xcompiler.
  llvm::Error readForwardedFlags() {
    for (ArrayRef<std::string> Rest = Forwarded; !Rest.empty();)
      if (llvm::Error Failed = readHostFlag(Rest, Directory, Flags))
        return Failed;
    return llvm::Error::success();
  }

private:
  static constexpr unsigned MaxOptionsFiles = 256;

  llvm::Error readOne(ArrayRef<std::string> &Rest) {
    const StringRef Word = Rest.front();
    if (Word.starts_with("@")) {
      Rest.consume_front();
      return readFile(Word.drop_front(), Quoting::Shell);
    }
    if (!Word.starts_with("-"))
      Parts.Inputs.push_back(absolutePath(Word, Directory));
    Parts.Compiles &= Word != "-###";
    if (Word == "-S")
      Parts.Suffix = ".s";
    if (Word == "--host-only" &&
        Flags.Language == CompileFlags::SourceLanguage::ByWrapper)
      Flags.Language = CompileFlags::SourceLanguage::Other;
    const std::optional<NvccArgument> Match = matchNvccOption(Word);
    // Where both compilers have a flag, nvcc alone splits its value at commas.
    if (!Match || (Flags.IsClang && !Word.starts_with("--") &&
                   !hostEquivalent(Match->Option->Name).empty()))
      return readHostFlag(Rest, Directory, Flags);

    Rest.consume_front();
    const NvccOption &Option = *Match->Option;
    StringRef Value = Match->Joined.value_or("");
    // GCC's bare -O is the one flag here whose value is optional.
    if (Option.Takes != NvccOption::Value::None && !Match->Joined &&
        Word != "-O") {
      if (Rest.empty())
        return failure("the flag '" + Word + "' needs a value");
      Value = Rest.consume_front();
    }
    if (Option.Takes != NvccOption::Value::List)
      return apply(Option.Name, unquoted(Value));
    if (Option.Name == "compiler-options")
      Value = unquoted(Value);
    for (const std::string &Item : splitNvccList(Value))
      if (llvm::Error Failed = apply(Option.Name, unquoted(Item)))
        return Failed;
    return llvm::Error::success();
  }

  void noteMode(StringRef Name, StringRef Value) {
    if (Name == "output-file")
      Parts.Output = absolutePath(Value, Directory);
    else if (llvm::is_contained({"compile", "device-c", "device-w"}, Name))
      Parts.Suffix = ".o";
    else if (llvm::is_contained({"ptx", "cubin", "fatbin", "ltoir"}, Name))
      Parts.Suffix = ("." + Name).str();
    else if (Name == "cuda" || Name == "optix-ir")
      Parts.Suffix = Name == "cuda" ? ".cpp.ii" : ".optixir";
    else if (Name == "output-directory")
      Parts.OutputDirectory = absolutePath(Value, Directory);
    Parts.Compiles &= !llvm::is_contained(
        {"preprocess", "generate-dependencies",
         "generate-nonsystem-dependencies", "dryrun", "version", "help"},
        Name);
  }

  llvm::Error apply(StringRef Name, StringRef Value) {
    noteMode(Name, Value);
    if (const StringRef Host = hostEquivalent(Name); !Host.empty()) {
      const std::string Words[] = {Host.str(), Value.str()};
      ArrayRef<std::string> Rest = Words;
      return readHostFlag(Rest, Directory, Flags);
    }
    if (Name == "options-file")
      return readFile(Value, Quoting::DoubleQuotesOnly);
    if (Name == "std")
      return setStandard(Value, Flags);

    if (const StringRef Same = clangEquivalent(Name, Value); !Same.empty())
      Flags.ClangArguments.push_back(Same.str());
    else if (Name == "compiler-options")
      llvm::append_range(Forwarded, splitWords(Value, Quoting::Shell));
    else if (Name == "ftemplate-depth")
      Flags.ClangArguments.push_back(("-ftemplate-depth=" + Value).str());
    else if (Name == "compiler-bindir")
      Flags.HostCompiler =
          Value.contains('/') ? absolutePath(Value, Directory) : Value.str();
    else if (Name == "gpu-architecture")
      addArchitecture(Value);
    else if (Name == "generate-code" && Value.consume_front("arch="))
      addArchitecture(unquoted(Value));
    else if (Name == "extended-lambda" || Name == "expt-extended-lambda")
      Flags.ExtendedLambda = true;
    else if (Name == "expt-relaxed-constexpr")
      Flags.RelaxedConstexpr = true;
    else if (Name == "device-c" || Name == "device-w")
      Flags.RelocatableDeviceCode = Name == "device-c";
    else if (Name == "static-global-template-stub")
      Flags.ChoosesStubs = true;
    else if (Name == "relocatable-device-code")
      Flags.RelocatableDeviceCode = Value == "true";
    else if (Name == "dlink-time-opt" || Name == "lto")
      Flags.RelocatableDeviceCode = true;
    return llvm::Error::success();
  }

  void addArchitecture(StringRef Name) {
    if (const auto Architecture = GpuArchitecture::parse(Name))
      Flags.Architectures.push_back(*Architecture);
    else
      Flags.ArchitectureSet = Name;
  }

  llvm::Error readFile(StringRef Name, Quoting Rules) {
    const std::string Path = realPath(absolutePath(Name, Directory));
    if (llvm::is_contained(OpenFiles, Path))
      return failure("the options file '" + Path + "' includes itself");
    if (++FilesRead > MaxOptionsFiles)
      return failure("the command reads more than " + Twine(MaxOptionsFiles) +
                     " options files");
    if (!llvm::sys::fs::is_regular_file(Path))
      return failure("the options file '" + Path +
                     "' is missing; configure the build again to write it");
    const auto Buffer = llvm::MemoryBuffer::getFile(Path);
    if (!Buffer)
      return failure("cannot read the options file '" + Path +
                     "': " + Buffer.getError().message());

    StringRef Text = (*Buffer)->getBuffer();
    Text.consume_front("\xEF\xBB\xBF");
    OpenFiles.push_back(Path);
    llvm::Error Result = read(splitWords(Text, Rules));
    OpenFiles.pop_back();
    return Result;
  }

  StringRef Directory;
  CompileFlags &Flags;
  std::vector<std::string> Forwarded;
  std::vector<std::string> OpenFiles;
  unsigned FilesRead = 0;
};

} // namespace

static bool hasClangOnlyFlag(ArrayRef<std::string> Arguments) {
  for (const auto [Index, Argument] : llvm::enumerate(Arguments)) {
    const StringRef Word = Argument;
    if (Word.starts_with("--cuda-gpu-arch") ||
        Word.starts_with("--offload-arch") || Word == "-xcuda" ||
        (Word == "cuda" && Index > 0 && Arguments[Index - 1] == "-x"))
      return true;
  }
  return false;
}

llvm::Error parseFlags(ArrayRef<std::string> Arguments, StringRef Directory,
                       CompileFlags &Flags, CommandParts *Parts) {
  Flags.IsClang |= Flags.Compiler.empty() && hasClangOnlyFlag(Arguments);
  FlagReader Reader(Directory, Flags);
  if (llvm::Error Failed = Reader.read(Arguments))
    return Failed;
  if (Parts)
    *Parts = Reader.Parts;
  return Reader.readForwardedFlags();
}

/// Drops what comes before the compiler, as in `env A=1 ccache nvcc`.
static ArrayRef<std::string> skipLaunchers(ArrayRef<std::string> Command) {
  for (ArrayRef<std::string> Rest = Command; !Rest.empty();
       Rest.consume_front()) {
    const StringRef Word = Rest.front();
    const StringRef Name = llvm::sys::path::filename(Word);
    if (Word.starts_with("-") && Word != "-E" && !Word.starts_with("--"))
      break;
    // It is given two compilers, and then the command.
    if (Name == "kokkos_launch_compiler" && Rest.size() > 3)
      return skipLaunchers(Rest.drop_front(3));
    if (!Word.contains('=') &&
        (Name == "nvcc" || Name.starts_with("nvcc-") ||
         Name == "nvcc_wrapper" || Name == "clang" ||
         Name.starts_with("clang++") || Name.starts_with("clang-")))
      return Rest;
  }
  return Command;
}

/// A C++ compiler would reject nvcc's flags, so a command that has them is sent
/// on to nvcc_wrapper, as by kokkos_launch_compiler or by an MPI's wrapper.
static bool goesToWrapper(StringRef Compiler, ArrayRef<std::string> Arguments) {
  return Compiler == "nvcc_wrapper" ||
         (llvm::Regex(R"(\+\+|cxx|CC$)").match(Compiler) &&
          !hasClangOnlyFlag(Arguments) &&
          llvm::any_of(Arguments, [](StringRef Word) {
            return Word.starts_with("-arch=sm_") ||
                   (Word.starts_with("-") &&
                    Word.ends_with("-extended-lambda"));
          }));
}

std::vector<std::string> withNvccEnvironment(ArrayRef<std::string> Arguments,
                                             ArrayRef<std::string> Settings) {
  const auto WordsOf = [&](StringRef Name) {
    std::string Value = llvm::sys::Process::GetEnv(Name).value_or("");
    for (StringRef Each : Settings)
      if (Each.consume_front(Name) && Each.consume_front("="))
        Value = Each;
    return splitWords(Value, Quoting::DoubleQuotesOnly);
  };
  std::vector<std::string> All = WordsOf("NVCC_PREPEND_FLAGS");
  llvm::append_range(All, Arguments);
  llvm::append_range(All, WordsOf("NVCC_APPEND_FLAGS"));
  return All;
}

Expected<CompileFlags> parseCommand(ArrayRef<std::string> Whole,
                                    StringRef Directory, CommandParts *Parts) {
  const ArrayRef<std::string> Command = skipLaunchers(Whole);
  if (Command.empty())
    return failure("the compile command is empty");
  CompileFlags Flags;
  const StringRef Compiler = Command.front();
  Flags.Compiler = Compiler.contains('/') ? absolutePath(Compiler, Directory)
                                          : Compiler.str();
  Flags.IsClang = llvm::sys::path::filename(Compiler).contains("clang") ||
                  hasClangOnlyFlag(Command);
  const StringRef Name = llvm::sys::path::filename(Compiler);
  const bool IsWrapped = goesToWrapper(Name, Command);
  if (IsWrapped) {
    Flags.Language = CompileFlags::SourceLanguage::ByWrapper;
    Flags.IsClang = false;
  }
  const std::vector<std::string> Arguments =
      IsWrapped || Name.contains("nvcc")
          ? withNvccEnvironment(Command.drop_front(),
                                Whole.drop_back(Command.size()))
          : Command.drop_front().vec();
  if (llvm::Error Failed = parseFlags(Arguments, Directory, Flags, Parts))
    return Failed;
  return Flags;
}

} // namespace clang::cutidy
