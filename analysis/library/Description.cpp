#include "analysis/library/Description.h"
#include "analysis/library/Keywords.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/SourceMgr.h"

LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(clang::OverloadedOperatorKind)
LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(clang::cutidy::Role)
LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(clang::cutidy::Trait)
LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(clang::cutidy::Memory)
LLVM_YAML_IS_SEQUENCE_VECTOR(clang::cutidy::Entry)
LLVM_YAML_IS_SEQUENCE_VECTOR(clang::cutidy::HeaderSet)
LLVM_YAML_IS_STRING_MAP(std::string)

namespace clang::cutidy {
namespace {

/// A type of its own, so that a wrong one is reported at its line.
struct FormatVersion {};

} // namespace
} // namespace clang::cutidy

namespace llvm::yaml {

template <> struct ScalarTraits<FormatVersion> {
  static void output(const FormatVersion &, void *, raw_ostream &) {}
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
  static StringRef input(StringRef Text, void *, FormatVersion &) {
    return Text == "1" ? "" : "this cutidy reads only version 1 of the format";
  }
};

template <> struct ScalarTraits<ArgumentPath> {
  static void output(const ArgumentPath &, void *, raw_ostream &) {}
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
  static StringRef input(StringRef Text, void *, ArgumentPath &Path) {
    const SmallVector<StringRef> Parts(split(Text, '.'));
    Path.Members.assign(Parts.begin() + 1, Parts.end());
    return Parts.front().getAsInteger(10, Path.Position)
               ? "expected an argument's position, as in 2 or 2.member"
               : "";
  }
};

template <> struct MappingTraits<LaunchForm> {
  static void mapping(IO &Io, LaunchForm &Form) {
    Io.mapRequired("kernel", Form.Kernel);
    Io.mapOptional("first-argument", Form.FirstArgument);
    Io.mapOptional("argument-array", Form.ArgumentArray);
    Io.mapOptional("makes-node", Form.MakesNode);
    Io.mapOptional("updates-node", Form.UpdatesNode);
    Io.mapOptional("grid", Form.Grid);
    Io.mapOptional("block", Form.Block);
    Io.mapOptional("shared-bytes", Form.SharedBytes);
    Io.mapOptional("stream", Form.Stream);
  }
  static std::string validate(IO &, LaunchForm &Form) {
    return Form.FirstArgument && Form.ArgumentArray
               ? "give 'first-argument' or 'argument-array', not both"
               : "";
  }
};

template <> struct MappingTraits<AlgorithmForm> {
  static void mapping(IO &Io, AlgorithmForm &Form) {
    Io.mapRequired("runs", Form.Where);
    Io.mapOptional("takes-ranges", Form.TakesRanges,
                   Form.Where == AlgorithmForm::Runs::ByPolicy);
    Io.mapOptional("callables", Form.Callables);
    Io.mapOptional("operators", Form.Operators);
  }
};

template <> struct MappingTraits<AllocationForm> {
  static void mapping(IO &Io, AllocationForm &Form) {
    Io.mapRequired("memory", Form.In);
    Io.mapOptional("into", Form.Into);
    Io.mapOptional("bytes", Form.Bytes);
    Io.mapOptional("flags", Form.Flags);
    Io.mapOptional("freed-by", Form.FreedBy);
    Io.mapOptional("placed-by", Form.PlacedBy);
    Io.mapOptional("space-argument", Form.SpaceArgument);
  }
};

template <> struct MappingTraits<ViewForm> {
  static void mapping(IO &Io, ViewForm &Form) {
    Io.mapRequired("make", Form.Make);
    Io.mapRequired("keeps", Form.Keeps);
    Io.mapOptional("header", Form.Header);
    Io.mapOptional("wait", Form.Wait);
  }
};

/// Empty if they all are patterns.
static std::string faultOfNames(ArrayRef<std::string> Names) {
  for (const std::string &Name : Names)
    if (Error Fault = GlobPattern::create(Name).takeError())
      return "'" + Name + "' is no name: " + toString(std::move(Fault));
  return "";
}

template <> struct MappingTraits<HeaderSet> {
  static void mapping(IO &Io, HeaderSet &Headers) {
    Io.mapRequired("marks", Headers.Marks);
    Io.mapOptional("folders", Headers.Folders);
    Io.mapOptional("files", Headers.Files);
    Io.mapOptional("bare-names", Headers.HasBareNames);
  }
  static std::string validate(IO &, HeaderSet &Headers) {
    return faultOfNames(Headers.Files);
  }
};

template <> struct MappingTraits<TransferForm> {
  static void mapping(IO &Io, TransferForm &Form) {
    Io.mapOptional("to", Form.To);
    Io.mapOptional("from", Form.From);
    Io.mapOptional("bytes", Form.Bytes);
    Io.mapOptional("direction", Form.Direction);
    Io.mapOptional("symbol", Form.Symbol);
  }
};

template <> struct MappingTraits<Entry> {
  static void mapping(IO &Io, Entry &Known) {
    std::optional<std::vector<int>> Operands;
    Io.mapRequired("names", Known.Names);
    Io.mapOptional("traits", Known.Traits);
    Io.mapOptional("effect", Known.Does);
    Io.mapOptional("operands", Operands);
    Io.mapOptional("launches", Known.Launches);
    Io.mapOptional("algorithm", Known.Algorithm);
    Io.mapOptional("allocates", Known.Allocates);
    Io.mapOptional("transfers", Known.Transfers);
    Io.mapOptional("ordering", Known.Order);
    Io.mapOptional("threads", Known.Threads);
    Io.mapOptional("stream", Known.Stream);
    Io.mapOptional("event", Known.Event);
    Io.mapOptional("frees", Known.Frees);
    Io.mapOptional("block-sizes", Known.BlockSizes);
    Io.mapOptional("kind", Known.Kind);
    Io.mapOptional("memory", Known.In);
    Io.mapOptional("holds", Known.Holds);
    Io.mapOptional("system", Known.RunsOn);
    Io.mapOptional("system-argument", Known.SystemArgument);
    Io.mapOptional("applies", Known.Applies);
    Io.mapOptional("strict-form", Known.StrictForm);
    Io.mapOptional("known-as", Known.KnownAs);
    Io.mapOptional("if-defined", Known.IfDefined);
    Io.mapOptional("by-value", Known.ByValue);
    Io.mapOptional("advice", Known.Advice);
    Io.mapOptional("view", Known.View);
    Io.mapOptional("placed-by", Known.PlacedBy);
    const bool TakesTwo =
        Known.Does == Effect::Copies || Known.Does == Effect::Swaps;
    Known.Operands =
        Operands.value_or(TakesTwo ? std::vector{0, 1} : std::vector{0});
    if (TakesTwo ? Known.Operands.size() != 2 : Known.Operands.empty())
      Io.setError("this effect takes another number of operands");
  }
  static std::string validate(IO &, Entry &Known) {
    for (std::string &Name : Known.Names)
      Name = StringRef(Name).ltrim(':').str();
    return Known.Names.empty() ? "an entry needs a name"
                               : faultOfNames(Known.Names);
  }
};

template <> struct MappingTraits<NameInHeader> {
  static void mapping(IO &Io, NameInHeader &Known) {
    Io.mapRequired("name", Known.Name);
    Io.mapRequired("header", Known.Header);
  }
};

template <> struct MappingTraits<Description> {
  static void mapping(IO &Io, Description &Library) {
    FormatVersion Version;
    Io.mapRequired("version", Version);
    Io.mapOptional("in-system-headers", Library.IsInSystemHeaders);
    Io.mapOptional("functions", Library.Functions);
    Io.mapOptional("methods", Library.Methods);
    Io.mapOptional("classes", Library.Classes);
    Io.mapOptional("values", Library.Values);
    Io.mapOptional("headers", Library.Headers);
    Io.mapOptional("system-aliases", Library.SystemAliases);
    Io.mapOptional("default-system", Library.DefaultSystem);
    Io.mapOptional("tag-alias", Library.TagAlias);
    Io.mapOptional("memory-alias", Library.MemoryAlias);
    Io.mapOptional("side-macros", Library.SideMacros);
    Io.mapOptional("initial-parameters", Library.InitialParameters);
    Io.mapOptional("value-parameters", Library.ValueParameters);
    Io.mapOptional("device-policy", Library.DevicePolicy);
    Io.mapOptional("device-policy-header", Library.DevicePolicyHeader);
    Io.mapOptional("sequence", Library.Sequence);
    Io.mapOptional("inclusive-sum", Library.InclusiveSum);
    Io.mapOptional("exclusive-sum", Library.ExclusiveSum);
    Io.mapOptional("namespace", Library.Namespace);
    Io.mapOptional("ambiguous-after-using", Library.AmbiguousAfterUsing);
    Io.mapOptional("error-macros", Library.ErrorMacros);
    Io.mapOptional("name-suffixes", Library.NameSuffixes);
    Io.mapOptional("count-parameters", Library.CountParameters);
    Io.mapOptional("spellings", Library.Spellings);
  }
};

} // namespace llvm::yaml

namespace clang::cutidy {

Expected<std::unique_ptr<Description>>
readDescription(StringRef Text, StringRef Name, unsigned FirstLine) {
  std::optional<llvm::SMDiagnostic> First;
  llvm::yaml::Input Reader(
      Text, nullptr,
      [](const llvm::SMDiagnostic &Fault, void *Kept) {
        auto &Earlier = *static_cast<decltype(First) *>(Kept);
        if (!Earlier)
          Earlier = Fault;
      },
      &First);
  auto Library = std::make_unique<Description>();
  Reader >> *Library;
  if (First)
    return llvm::createStringError(Name + ":" +
                                   Twine(First->getLineNo() + FirstLine - 1) +
                                   ": " + First->getMessage());
  if (Reader.error())
    return llvm::createStringError(Name + ":" + Twine(FirstLine) +
                                   ": missing required key 'version'");
  for (Entry &Each : llvm::concat<Entry>(Library->Functions, Library->Methods,
                                         Library->Classes, Library->Values))
    Each.Library = Library.get();
  return Library;
}

} // namespace clang::cutidy
