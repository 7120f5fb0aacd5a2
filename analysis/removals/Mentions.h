// What the AST says of the words in the user's files.
#ifndef CUTIDY_ANALYSIS_REMOVALS_MENTIONS_H
#define CUTIDY_ANALYSIS_REMOVALS_MENTIONS_H

#include "analysis/ast/Tokens.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

/// One expansion or instantiation of a word that was resolved.
struct Mention {
  const NamedDecl *Named = nullptr;
  /// The expression that it is, or that makes an object of its type.
  const Expr *Value = nullptr;
  TypeLoc Type = {};
  /// Set if it is in a list of bases.
  const CXXRecordDecl *Derived = nullptr;
  const CXXBaseSpecifier *Base = nullptr;
  bool InitialisesBase = false;
};

struct WrittenCall {
  /// Without the default ones.
  SmallVector<const Expr *> Arguments;
  /// Else it is in a template, or Clang found no function for it.
  bool IsResolved = false;
};

class Mentions {
public:
  explicit Mentions(ASTContext &Context);

  ArrayRef<Mention> at(const Word &Name) const;
  ArrayRef<WrittenCall> callsAt(const Word &Name) const;
  /// The class in which Clang found no member \p Name; else null.
  const RecordDecl *classLacking(const Word &Name) const {
    return Lacking.lookup(Name.Location);
  }

  /// Whether the user declares anything of this name, in any scope.
  bool isOwn(StringRef Name) const { return Own.contains(Name); }
  /// Whether a using-declaration of the user's gives a namespace this name.
  bool isImported(StringRef Name) const { return Imported.contains(Name); }
  /// Of a namespace alias; else \p Name itself.
  StringRef target(StringRef Name) const;
  /// The namespaces that are around \p Written.
  SmallVector<StringRef> namespacesAt(const Word &Written, bool OrInUse) const;

private:
  class Collector;

  llvm::DenseMap<SourceLocation, SmallVector<Mention, 1>> Names;
  llvm::DenseMap<SourceLocation, SmallVector<WrittenCall, 1>> Calls;
  llvm::DenseMap<SourceLocation, const RecordDecl *> Lacking;
  llvm::StringSet<> Own, Imported;
  llvm::StringMap<std::string> Aliases;
  /// A using-directive has no range.
  std::vector<std::pair<std::string, SourceRange>> Namespaces;
};

/// What the qualified \p Name finds at the end of the file.
SmallVector<const NamedDecl *> lookUpQualified(StringRef Name,
                                               const ASTContext &Context);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_REMOVALS_MENTIONS_H
