// Where code uses what a table lists. The words of a file are searched, and the
// AST has the last say where it knows them.
#ifndef CUTIDY_ANALYSIS_REMOVALS_USES_H
#define CUTIDY_ANALYSIS_REMOVALS_USES_H

#include "analysis/removals/Branches.h"
#include "analysis/removals/Mentions.h"
#include "analysis/removals/Spelling.h"

namespace clang::cutidy {

struct RemovedUse {
  const Removal *Row = nullptr;
  /// As the table has it, with the class of a member.
  std::string Name;
  /// The name with its qualifiers, or that of a header with its brackets.
  Stretch Written;
  std::optional<WrittenList> TemplateArguments = {}, Arguments = {};
  /// Clang cannot have understood the code around it.
  bool IsUnresolved = false;

  const Word &word() const { return *Written.Last; }
};

/// Searches the user's files, or one header of a library.
class UseFinder {
public:
  UseFinder(ArrayRef<FileID> Files, const RemovalTable &Table,
            const Reading &Read, const References &Code)
      : Files(Files), Table(Table), Read(Read), Code(Code) {}

  std::vector<RemovedUse> removedUses() const;

  /// Whether the word is the library's \p Name, in code that the new toolkit
  /// compiles.
  bool isUseOf(StringRef Name, const Word &Written) const;
  /// Whether the new toolkit compiles the word.
  bool isCompiled(const Word &Written) const;

  const Mentions &mentions() const;

  const ArrayRef<FileID> Files;
  const RemovalTable &Table;
  const Reading &Read;
  const References &Code;

private:
  std::optional<RemovedUse> useAt(const Word &Written,
                                  const RemovedName &Known) const;
  bool isMacroUse(RemovedUse &Use) const;
  bool isMemberUse(RemovedUse &Use) const;
  bool isSpecialisation(const RemovedUse &Use) const;
  bool hasOldForm(RemovedUse &Use, const Word &Callee) const;
  bool isStillThere(StringRef Name) const;
  std::string resolvedName(const Word &Written) const;
  const Branches &branches() const;

  mutable std::optional<Branches> Taken;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_REMOVALS_USES_H
