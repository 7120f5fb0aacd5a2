// What a release of CUDA removed, as data. data/ has a table for each release,
// and docs/cuda-13.md gives their YAML form.
#ifndef CUTIDY_ANALYSIS_REMOVALS_TABLE_H
#define CUTIDY_ANALYSIS_REMOVALS_TABLE_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clang::cutidy {

/// One way to write a use so that the old and the new toolkit both accept it.
struct Substitute {
  enum class Form {
    /// Text takes the place of the name.
    Name,
    /// Of the name and its arguments, which `{0}` and so on stand for.
    Call,
    /// Likewise, with its template arguments.
    Template,
    /// Of a member and its object: `{access}` is that with its `.`, and
    /// `{address}` a pointer to it.
    Access,
    /// A variable takes the member's place, and Text gives it its `{value}`
    /// wherever the object is filled for a `{device}`.
    Query,
    DropLastArgument,
    DropFromList,
    DropBase,
    /// The `case` that it labels is left to the old toolkit.
    DropCase,
    TypeItself
  };
  enum class Condition {
    Always,
    InCxx,
    /// The call that takes the functor has integers for elements.
    OnIntegers,
    /// The template argument is a built-in number, or else may be one.
    OfNumber,
    OfUnknownType,
    /// The template argument is the type of the algorithm's elements.
    ConvertsNothing,
    /// The result goes straight into an unsigned or a bool.
    KeptAsWord
  };

  Form Does = Form::Name;
  std::string Text;
  Condition When = Condition::Always;
  std::string Header, Helper;
  /// What puts it on a note.
  std::string Assumes;
  /// Only the new toolkit has it, as this macro tells.
  std::string VersionTest;
  std::string FilledBy;
  /// The new names of the members that may be written right after a class.
  std::map<std::string, std::string> Members;
  /// Over a raw pointer, the replacement is a host iterator.
  bool ChangesSystem = false;
};

struct Removal {
  enum class Kind {
    Name,
    Macro,
    /// A macro that is tested by #if, or one that the user sets.
    Test,
    Setting,
    Header,
    Member,
    /// Its namespace no longer takes a specialisation or a declaration of it.
    Specialisation,
    /// Nor does one with a qualified name work.
    Alias,
    /// The methods of a class.
    Methods,
    /// The constructors of a class.
    Construction
  };
  /// What tells an old call from a new one that has as many arguments.
  enum class Sign { None, Integer, NotNull, Flag, FlagAfterStream };

  Kind Is = Kind::Name;
  std::vector<std::string> Names;
  /// The classes of a member.
  std::vector<std::string> Of;
  /// If either is set, only the form with that many was removed.
  std::optional<unsigned> Arguments, TemplateArguments;
  Sign Shows = Sign::None;
  int ShownAt = -1;
  std::string Advice;
  /// The first that holds is taken.
  std::vector<Substitute> Fixes;

  bool isOfOneForm() const {
    return Arguments || TemplateArguments || Shows != Sign::None;
  }
};

struct RemovedName {
  const Removal *Row;
  StringRef Name;
};

struct RemovalTable {
  struct Version {
    std::string Macro;
    int64_t Value = 0;
  };
  struct Helper {
    std::string Name, Guard, Text;
  };
  struct Need {
    std::string Header;
    std::vector<std::string> Names;
  };
  struct Supply {
    std::vector<std::string> From, Headers;
  };

  /// As in "CUDA 13".
  std::string Release;
  /// The values that they first have there. The first that is defined tells
  /// which toolkit is in use.
  std::vector<Version> Versions;
  /// The folders of the libraries that come with the toolkit.
  std::vector<std::string> Folders;
  /// Macros that stand for a namespace.
  std::map<std::string, std::string> Qualifiers;
  /// For each library's namespace, a header that declares it.
  std::map<std::string, std::string> Openers;
  int64_t OldestArchitecture = 0, OldestStandard = 0;
  std::vector<int64_t> DroppedArchitectures;
  std::vector<Removal> Removals;
  std::vector<Helper> Helpers;
  /// The headers that others used to bring, and those that still bring them.
  std::vector<Need> Needs;
  std::vector<Supply> Supplies;

  /// By the last word of the name, or by the whole name of a header.
  llvm::StringMap<SmallVector<RemovedName, 1>> ByWord;

  bool isInFolders(StringRef Header) const;
  /// False if \p Text cannot have a use, by its words alone.
  bool mayBeUsedIn(StringRef Text) const;
};

ArrayRef<RemovalTable> removalTables();

inline StringRef lastWordOf(StringRef Name) {
  return Name.substr(Name.rfind(':') + 1);
}

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_REMOVALS_TABLE_H
