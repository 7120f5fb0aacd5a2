// Ways to keep code that nvcc accepts and Clang drops. An error shows the need
// for one, and the next parse makes it, in memory.
#ifndef CUTIDY_TOOL_ENGINE_REPAIRS_H
#define CUTIDY_TOOL_ENGINE_REPAIRS_H

#include "tool/engine/Analysis.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::cutidy {

struct Repairs {
  /// In order, at the offsets of the saved text. What one replaces is blanked
  /// out. A fix may copy the repaired text, so none may change what it means.
  std::vector<Edit> Edits;
  /// Lets `Functor{}` build a member whose default constructor is explicit, as
  /// that of a Thrust engine is.
  bool ImplicitDefaultConstructors = false;
  /// Takes the constant expressions and constexpr functions of C++23.
  bool IsLenient = false;

  /// Returns whether anything was new.
  bool add(const Repairs &More);
  void applyTo(std::string &Text, StringRef File) const;
  /// From an offset in the repaired text.
  unsigned savedOffset(StringRef File, unsigned Offset) const;
};

/// The change to the text, as it was parsed, that cures the diagnostic.
std::vector<Edit> textualRepair(const Diagnostic &Info);

/// Whether \p Info is about the `{}` of a variable-length array, which Clang
/// keeps all the same.
bool isEmptyArrayInitialiser(const Diagnostic &Info);

/// Whether this error or note may be gone if the parse IsLenient.
bool isCuredByLeniency(unsigned Id);

/// Clang forgets the default arguments of a member class template that is
/// declared before it is defined, when it instantiates the class around it.
void restoreDefaultArguments(const CXXRecordDecl &Instantiated);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_REPAIRS_H
