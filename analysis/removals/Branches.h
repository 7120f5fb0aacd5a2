// Which branches of #if the new toolkit would take, whichever one is installed.
// Clang's preprocessor runs over the directives alone, with the new toolkit's
// macros.
#ifndef CUTIDY_ANALYSIS_REMOVALS_BRANCHES_H
#define CUTIDY_ANALYSIS_REMOVALS_BRANCHES_H

#include "analysis/ast/References.h"
#include "analysis/removals/Reading.h"
#include "analysis/removals/Table.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

/// Whether the toolkit in use is that of \p Table, or a later one.
bool hasRelease(const RemovalTable &Table, const Reading &Read);

/// The `#` that begins the directive of \p Written; null outside one.
const Word *directiveOf(const Word &Written);
/// The last word of the directive that \p Hash begins.
const Word &endOfDirective(const Word &Hash);

class Branches {
public:
  /// \p Files are the user's, or one header of a library.
  Branches(ArrayRef<FileID> Files, const RemovalTable &Table,
           const Reading &Read, const References &Code);

  /// Whether the new toolkit would compile the word.
  bool keeps(const Word &Written) const;
  /// Whether the files define this macro for the new toolkit.
  bool defines(StringRef Macro) const { return Defined.contains(Macro); }
  /// Whether code that only the new toolkit sees may declare this name.
  bool mayDeclareLater(StringRef Name) const { return Later.contains(Name); }

private:
  void addFile(FileID File);
  void addMacro(StringRef Name);
  /// The marks that the preprocessor lets through.
  llvm::DenseSet<unsigned> run(bool AsNew) const;
  bool isCompiledNow(const Word &Written) const;

  ArrayRef<FileID> Files;
  const RemovalTable &Table;
  const Reading &Read;
  const References &Code;
  /// The directives, with a mark for each stretch of words between them.
  std::string Script[2];
  /// The definitions from outside the files that the directives may need.
  llvm::StringMap<std::string> Outside;
  llvm::DenseMap<const Word *, unsigned> Marks;
  unsigned MarkCount = 0;
  llvm::DenseSet<unsigned> Old, New;
  llvm::StringSet<> Defined, Later;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_REMOVALS_BRANCHES_H
