#include "analysis/removals/Table.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/YAMLTraits.h"

using clang::cutidy::Removal;
using clang::cutidy::RemovalTable;
using clang::cutidy::Substitute;

LLVM_YAML_IS_SEQUENCE_VECTOR(Substitute)
LLVM_YAML_IS_SEQUENCE_VECTOR(Removal)
LLVM_YAML_IS_SEQUENCE_VECTOR(RemovalTable::Version)
LLVM_YAML_IS_SEQUENCE_VECTOR(RemovalTable::Helper)
LLVM_YAML_IS_SEQUENCE_VECTOR(RemovalTable::Need)
LLVM_YAML_IS_SEQUENCE_VECTOR(RemovalTable::Supply)
LLVM_YAML_IS_STRING_MAP(std::string)

namespace llvm::yaml {

template <> struct ScalarEnumerationTraits<Substitute::Form> {
  static void enumeration(IO &Io, Substitute::Form &Value) {
    using enum Substitute::Form;
    Io.enumCase(Value, "call", Call);
    Io.enumCase(Value, "template", Template);
    Io.enumCase(Value, "access", Access);
    Io.enumCase(Value, "query", Query);
    Io.enumCase(Value, "drop-last-argument", DropLastArgument);
    Io.enumCase(Value, "drop-from-list", DropFromList);
    Io.enumCase(Value, "drop-base", DropBase);
    Io.enumCase(Value, "drop-case", DropCase);
    Io.enumCase(Value, "type-itself", TypeItself);
  }
};

template <> struct ScalarEnumerationTraits<Substitute::Condition> {
  static void enumeration(IO &Io, Substitute::Condition &Value) {
    using enum Substitute::Condition;
    Io.enumCase(Value, "in-c++", InCxx);
    Io.enumCase(Value, "on-integers", OnIntegers);
    Io.enumCase(Value, "of-number", OfNumber);
    Io.enumCase(Value, "of-unknown-type", OfUnknownType);
    Io.enumCase(Value, "converts-nothing", ConvertsNothing);
    Io.enumCase(Value, "kept-as-word", KeptAsWord);
  }
};

template <> struct ScalarEnumerationTraits<Removal::Kind> {
  static void enumeration(IO &Io, Removal::Kind &Value) {
    using enum Removal::Kind;
    Io.enumCase(Value, "macro", Macro);
    Io.enumCase(Value, "test", Test);
    Io.enumCase(Value, "setting", Setting);
    Io.enumCase(Value, "header", Header);
    Io.enumCase(Value, "member", Member);
    Io.enumCase(Value, "specialisation", Specialisation);
    Io.enumCase(Value, "alias", Alias);
    Io.enumCase(Value, "methods", Methods);
    Io.enumCase(Value, "construction", Construction);
  }
};

template <> struct ScalarEnumerationTraits<Removal::Sign> {
  static void enumeration(IO &Io, Removal::Sign &Value) {
    using enum Removal::Sign;
    Io.enumCase(Value, "integer", Integer);
    Io.enumCase(Value, "not-null", NotNull);
    Io.enumCase(Value, "flag", Flag);
    Io.enumCase(Value, "flag-after-stream", FlagAfterStream);
  }
};

template <> struct MappingTraits<Substitute> {
  static void mapping(IO &Io, Substitute &Way) {
    Io.mapOptional("form", Way.Does);
    Io.mapOptional("with", Way.Text);
    Io.mapOptional("when", Way.When);
    Io.mapOptional("header", Way.Header);
    Io.mapOptional("helper", Way.Helper);
    Io.mapOptional("assumes", Way.Assumes);
    Io.mapOptional("version-test", Way.VersionTest);
    Io.mapOptional("filled-by", Way.FilledBy);
    Io.mapOptional("members", Way.Members);
    Io.mapOptional("changes-system", Way.ChangesSystem);
  }
};

template <> struct MappingTraits<Removal> {
  static void mapping(IO &Io, Removal &Row) {
    Io.mapOptional("kind", Row.Is);
    Io.mapRequired("names", Row.Names);
    Io.mapOptional("of", Row.Of);
    Io.mapOptional("arguments", Row.Arguments);
    Io.mapOptional("template-arguments", Row.TemplateArguments);
    Io.mapOptional("shown-by", Row.Shows);
    Io.mapOptional("at", Row.ShownAt);
    Io.mapOptional("advice", Row.Advice);
    Io.mapOptional("fixes", Row.Fixes);
  }
};

template <> struct MappingTraits<RemovalTable::Version> {
  static void mapping(IO &Io, RemovalTable::Version &Known) {
    Io.mapRequired("macro", Known.Macro);
    Io.mapRequired("value", Known.Value);
  }
};

template <> struct MappingTraits<RemovalTable::Helper> {
  static void mapping(IO &Io, RemovalTable::Helper &Known) {
    Io.mapRequired("name", Known.Name);
    Io.mapRequired("guard", Known.Guard);
    Io.mapRequired("text", Known.Text);
  }
};

template <> struct MappingTraits<RemovalTable::Need> {
  static void mapping(IO &Io, RemovalTable::Need &Known) {
    Io.mapRequired("header", Known.Header);
    Io.mapRequired("names", Known.Names);
  }
};

template <> struct MappingTraits<RemovalTable::Supply> {
  static void mapping(IO &Io, RemovalTable::Supply &Known) {
    Io.mapRequired("from", Known.From);
    Io.mapRequired("headers", Known.Headers);
  }
};

template <> struct MappingTraits<RemovalTable> {
  static void mapping(IO &Io, RemovalTable &Table) {
    Io.mapRequired("release", Table.Release);
    Io.mapRequired("versions", Table.Versions);
    Io.mapRequired("folders", Table.Folders);
    Io.mapOptional("openers", Table.Openers);
    Io.mapOptional("qualifiers", Table.Qualifiers);
    Io.mapOptional("oldest-architecture", Table.OldestArchitecture);
    Io.mapOptional("dropped-architectures", Table.DroppedArchitectures);
    Io.mapOptional("oldest-standard", Table.OldestStandard);
    Io.mapRequired("removals", Table.Removals);
    Io.mapOptional("helpers", Table.Helpers);
    Io.mapOptional("needs", Table.Needs);
    Io.mapOptional("brings", Table.Supplies);
  }
};

} // namespace llvm::yaml

namespace clang::cutidy {

ArrayRef<RemovalTable> removalTables() {
  static constexpr StringRef Texts[] = {
#include "RemovalData.inc"
  };
  static const std::vector<RemovalTable> All = [] {
    std::vector<RemovalTable> Read(std::size(Texts));
    for (auto [Table, Text] : llvm::zip(Read, Texts)) {
      llvm::yaml::Input Reader(Text);
      Reader >> Table;
      llvm::cantFail(llvm::errorCodeToError(Reader.error()));
      for (const Removal &Row : Table.Removals)
        for (const StringRef Name : Row.Names)
          Table.ByWord[lastWordOf(Name)].push_back({&Row, Name});
    }
    return Read;
  }();
  return All;
}

bool RemovalTable::isInFolders(StringRef Header) const {
  return Header.contains('/') &&
         llvm::is_contained(Folders, Header.split('/').first);
}

bool RemovalTable::mayBeUsedIn(StringRef Text) const {
  const auto IsInWord = [](char C) { return isAsciiIdentifierContinue(C); };
  if (llvm::any_of(Folders,
                   [&](const std::string &Folder) {
                     return Text.contains("<" + Folder + "/");
                   }) ||
      llvm::any_of(Removals, [&](const Removal &Row) {
        return Row.Is == Removal::Kind::Header &&
               llvm::any_of(Row.Names, [&](StringRef Name) {
                 return !isInFolders(Name) && Text.contains(Name);
               });
      }))
    return true;
  llvm::SmallPtrSet<const void *, 8> Tried;
  for (StringRef Rest = Text; !(Rest = Rest.drop_until(IsInWord)).empty();) {
    const StringRef Each = Rest.take_while(IsInWord);
    Rest = Rest.drop_front(Each.size());
    const auto Rows = ByWord.find(Each);
    if (Rows == ByWord.end() || !Tried.insert(&*Rows).second)
      continue;
    for (const auto &[Row, Name] : Rows->second)
      if (Text.contains((Row->Of.empty() ? Name : StringRef(Row->Of[0]))
                            .split(':')
                            .first))
        return true;
  }
  return false;
}

} // namespace clang::cutidy
