#include "tool/nvcc/NvccOptions.h"

namespace clang::cutidy {

using Value = NvccOption::Value;

// Every option of `nvcc --help` from CUDA 12.4 to 13, and the undocumented
// ones that pass flags to its stages. Those that we ignore are here so that
// their values are not read as flags.
static constexpr NvccOption Options[] = {
    {"allow-unsupported-compiler", "allow-unsupported-compiler", Value::None},
    {"archive-options", "Xarchive", Value::List},
    {"archiver-binary", "arbin", Value::Single},
    {"augment-host-linker-script", "aug-hls", Value::None},
    {"brief-diagnostics", "brief-diag", Value::Single},
    {"cicc-options", "Xcicc", Value::List},
    {"clean-targets", "clean", Value::None},
    {"compile", "c", Value::None},
    {"compile-as-tools-patch", "astoolspatch", Value::None},
    {"compiler-bindir", "ccbin", Value::Single},
    {"compiler-options", "Xcompiler", Value::List},
    {"compress-mode", "compress-mode", Value::Single},
    {"cubin", "cubin", Value::None},
    {"cuda", "cuda", Value::None},
    {"cudadevrt", "cudadevrt", Value::Single},
    {"cudafe-options", "Xcudafe", Value::List},
    {"cudart", "cudart", Value::Single},
    {"debug", "g", Value::None},
    {"default-stream", "default-stream", Value::Single},
    {"define-macro", "D", Value::List},
    {"dependency-drive-prefix", "ddp", Value::Single},
    {"dependency-output", "MF", Value::Single},
    {"dependency-target-name", "MT", Value::Single},
    {"device-c", "dc", Value::None},
    {"device-debug", "G", Value::None},
    {"device-entity-has-hidden-visibility",
     "device-entity-has-hidden-visibility", Value::Single},
    {"device-link", "dlink", Value::None},
    {"device-stack-protector", "device-stack-protector", Value::Single},
    {"device-w", "dw", Value::None},
    {"diag-error", "diag-error", Value::List},
    {"diag-suppress", "diag-suppress", Value::List},
    {"diag-warn", "diag-warn", Value::List},
    {"disable-warnings", "w", Value::None},
    {"display-error-number", "err-no", Value::None},
    {"dlink-time-opt", "dlto", Value::None},
    {"dont-use-profile", "noprof", Value::None},
    {"dopt", "dopt", Value::Single},
    {"drive-prefix", "dp", Value::Single},
    {"dryrun", "dryrun", Value::None},
    {"entries", "e", Value::List},
    {"expt-extended-lambda", "expt-extended-lambda", Value::None},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Value::None},
    {"extended-lambda", "extended-lambda", Value::None},
    {"extensible-whole-program", "ewp", Value::None},
    {"extra-device-vectorization", "extra-device-vectorization", Value::None},
    {"fatbin", "fatbin", Value::None},
    {"fatbin-options", "Xfatbin", Value::List},
    {"fdevice-syntax-only", "fdevice-syntax-only", Value::None},
    {"fdevice-time-trace", "fdevice-time-trace", Value::Single},
    {"fmad", "fmad", Value::Single},
    {"force-cl-env-setup", "force-cl-env-setup", Value::None},
    {"forward-slash-prefix-opts", "forward-slash-prefix-opts", Value::None},
    {"forward-unknown-opts", "forward-unknown-opts", Value::None},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler",
     Value::None},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker",
     Value::None},
    {"frandom-seed", "frandom-seed", Value::Single},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", Value::Single},
    {"ftemplate-depth", "ftemplate-depth", Value::Single},
    {"ftz", "ftz", Value::Single},
    {"gen-opt-lto", "gen-opt-lto", Value::None},
    {"generate-code", "gencode", Value::List},
    {"generate-dependencies", "M", Value::None},
    {"generate-dependencies-with-compile", "MD", Value::None},
    {"generate-dependency-targets", "MP", Value::None},
    {"generate-line-info", "lineinfo", Value::None},
    {"generate-nonsystem-dependencies", "MM", Value::None},
    {"generate-nonsystem-dependencies-with-compile", "MMD", Value::None},
    {"gpu-architecture", "arch", Value::Single},
    {"gpu-code", "code", Value::List},
    {"help", "h", Value::None},
    {"host-linker-script", "hls", Value::Single},
    {"host-relocatable-link", "r", Value::None},
    {"include-path", "I", Value::List},
    {"input-drive-prefix", "idp", Value::Single},
    {"jobserver", "jobserver", Value::None},
    {"jump-table-density", "jtd", Value::Single},
    {"keep", "keep", Value::None},
    {"keep-device-functions", "keep-device-functions", Value::None},
    {"keep-dir", "keep-dir", Value::Single},
    {"lib", "lib", Value::None},
    {"libdevice-directory", "ldir", Value::Single},
    {"library", "l", Value::List},
    {"library-path", "L", Value::List},
    {"link", "link", Value::None},
    {"linker-options", "Xlinker", Value::List},
    {"list-gpu-arch", "arch-ls", Value::None},
    {"list-gpu-code", "code-ls", Value::None},
    {"lto", "lto", Value::None},
    {"ltoir", "ltoir", Value::None},
    {"m64", "m64", Value::None},
    {"machine", "m", Value::Single},
    {"maxrregcount", "maxrregcount", Value::Single},
    {"no-align-double", "", Value::None},
    {"no-compress", "no-compress", Value::None},
    {"no-device-link", "nodlink", Value::None},
    {"no-display-error-number", "no-err-no", Value::None},
    {"no-exceptions", "noeh", Value::None},
    {"no-host-device-initializer-list", "nohdinitlist", Value::None},
    {"no-host-device-move-forward", "nohdmoveforward", Value::None},
    {"nvasm-options", "Xnvasm", Value::List},
    {"nvdisasm-options", "Xnvdisasm", Value::List},
    {"nvlink-options", "Xnvlink", Value::List},
    {"objdir-as-tempdir", "objtemp", Value::None},
    {"Ofast-compile", "Ofc", Value::Single},
    {"optimization-info", "opt-info", Value::List},
    {"optimize", "O", Value::Single},
    {"options-file", "optf", Value::List},
    {"optix-ir", "optix-ir", Value::None},
    {"output-directory", "odir", Value::Single},
    {"output-file", "o", Value::Single},
    {"pre-include", "include", Value::List},
    {"prec-div", "prec-div", Value::Single},
    {"prec-sqrt", "prec-sqrt", Value::Single},
    {"preprocess", "E", Value::None},
    {"profile", "pg", Value::None},
    {"ptx", "ptx", Value::None},
    {"ptxas-options", "Xptxas", Value::List},
    {"qpp-config", "qpp-config", Value::None},
    {"relocatable-device-code", "rdc", Value::Single},
    {"relocatable-link", "r", Value::None},
    {"relocatable-ptx", "reloc-ptx", Value::None},
    {"resource-usage", "res-usage", Value::None},
    {"restrict", "restrict", Value::None},
    {"run", "run", Value::None},
    {"run-args", "run-args", Value::List},
    {"sanitize", "sanitize", Value::Single},
    {"save-temps", "save-temps", Value::None},
    {"shared", "shared", Value::None},
    {"source-in-ptx", "src-in-ptx", Value::None},
    {"split-compile", "split-compile", Value::Single},
    {"split-compile-extended", "split-compile-extended", Value::Single},
    {"static-global-template-stub", "static-global-template-stub",
     Value::Single},
    {"std", "std", Value::Single},
    {"system-include", "isystem", Value::List},
    {"target-directory", "target-dir", Value::Single},
    {"threads", "t", Value::Single},
    {"time", "time", Value::Single},
    {"undefine-macro", "U", Value::List},
    {"use-local-env", "use-local-env", Value::None},
    {"use_fast_math", "use_fast_math", Value::None},
    {"verbose", "v", Value::None},
    {"version", "V", Value::None},
    {"Wdefault-stream-launch", "Wdefault-stream-launch", Value::None},
    {"Werror", "Werror", Value::List},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this", Value::None},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds", Value::None},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations", Value::None},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", Value::None},
    {"Wreorder", "Wreorder", Value::None},
    {"x", "x", Value::Single},
};

std::optional<NvccArgument> matchNvccOption(StringRef Argument) {
  if (!Argument.consume_front("-") || Argument.empty())
    return std::nullopt;
  const bool IsLong = Argument.consume_front("-");
  const auto [Name, Joined] = Argument.split('=');
  for (const NvccOption &Option : Options)
    if (!Name.empty() && Name == (IsLong ? Option.Name : Option.ShortName))
      return NvccArgument{&Option, Name.size() == Argument.size()
                                       ? std::nullopt
                                       : std::optional(Joined)};

  // These also take their value with no separator, as in -DNAME.
  if (!IsLong && StringRef("DUILlOt").contains(Argument.front()))
    for (const NvccOption &Option : Options)
      if (Option.ShortName == Argument.take_front())
        return NvccArgument{&Option, Argument.drop_front()};
  return std::nullopt;
}

std::vector<std::string> splitNvccList(StringRef List) {
  std::vector<std::string> Items(1);
  bool InQuotes = false;
  for (size_t I = 0; I < List.size(); ++I) {
    if (List.substr(I).starts_with("\\,") ||
        List.substr(I).starts_with("\\\"")) {
      Items.back() += List[++I];
    } else if (List[I] == ',' && !InQuotes) {
      Items.emplace_back();
    } else {
      InQuotes ^= List[I] == '"';
      Items.back() += List[I];
    }
  }
  std::erase(Items, "");
  return Items;
}

} // namespace clang::cutidy
