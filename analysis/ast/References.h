// Where the user's code names each declaration, and what it stores in it.
#ifndef CUTIDY_ANALYSIS_AST_REFERENCES_H
#define CUTIDY_ANALYSIS_AST_REFERENCES_H

#include "analysis/ast/Tokens.h"
#include "analysis/ast/UserCode.h"
#include "clang/AST/ExprCXX.h"
#include <map>

namespace clang::cutidy {

/// A template and its instantiations count as one: a declaration is known by
/// its place, and a pattern's expression is left out if it has been
/// instantiated.
class References {
public:
  References(ASTContext &Context, const UserCode &Code);

  ASTContext &context() const { return Context; }
  const UserCode &code() const { return Code; }

  /// The DeclRefExprs and MemberExprs.
  SmallVector<const Expr *> usesOf(const ValueDecl &Declaration) const;
  /// The accesses to a member of this name in templates that nothing
  /// instantiated.
  SmallVector<const Expr *> unresolvedUsesOf(const ValueDecl &Member) const;
  /// What a field is initialised with, by a constructor, a braced list or its
  /// default. Implicit copies of its class are left out.
  SmallVector<const Expr *> initialisersOf(const FieldDecl &Field) const;
  /// The calls and constructions that have \p Function as their callee.
  SmallVector<const Expr *> invocationsOf(const FunctionDecl &Function) const;
  /// What those pass for \p Parameter.
  SmallVector<const Expr *> argumentsFor(const ParmVarDecl &Parameter) const;

  /// Null for a function's body, and for an initialiser outside one.
  const Stmt *parentOf(const Stmt &Node) const {
    return Nodes.lookup(&Node).Parent;
  }
  /// The nearest parent that is no parenthesis, implicit conversion or
  /// temporary.
  const Stmt *userOf(const Expr &Value) const;
  /// The innermost function or lambda; null in a global's initialiser.
  const FunctionDecl *functionOf(const Stmt &Node) const {
    return Nodes.lookup(&Node).Function;
  }
  /// The statement of a block that \p Node is, or is inside.
  const Stmt *statementOf(const Stmt &Node) const;
  const DeclStmt *declarationOf(const VarDecl &Local) const {
    return Statements.lookup(&Local);
  }
  const LambdaExpr *lambdaOf(const CXXRecordDecl &Closure) const {
    return Lambdas.lookup(&Closure);
  }
  /// The variable that \p Value is the whole initialiser of.
  const VarDecl *initialisedBy(const Expr &Value) const;
  bool isInside(const Stmt &Node, const Stmt &Ancestor) const;

  /// The word that is written at \p Location, or the macro that expands there.
  const Word &wordAt(SourceLocation Location) const;
  ArrayRef<Word> wordsOf(FileID File) const;
  /// The user's files that declare something.
  ArrayRef<FileID> files() const { return Files.getArrayRef(); }
  /// Whether #if may have left the word out of this parse.
  bool isSkipped(const Word &Written) const;
  /// Whether code that #if left out has the declaration's name where it could
  /// mean that declaration.
  bool isNamedInSkippedBranch(const NamedDecl &Declaration) const;
  /// The same, or a macro drops an argument with the name, as `assert` does in
  /// some builds. A fix that needs every use must ask this.
  bool mayHaveSkippedUses(const NamedDecl &Declaration) const;
  /// Whether the word names something in an expression, or declares a local.
  bool isParsedName(const Word &Written) const;

private:
  struct Position {
    const Stmt *Parent = nullptr;
    const FunctionDecl *Function = nullptr;
  };
  template <class Key>
  using Index = llvm::DenseMap<Key, SmallVector<const Expr *, 2>>;

  void add(const Stmt *Root, const FunctionDecl *Function);
  void record(const Stmt &Node);
  void recordInvocation(const Expr &Invocation, const FunctionDecl &Callee);
  void recordList(const Expr &List, ArrayRef<const Expr *> Values);
  SmallVector<const Expr *> withoutPatterns(ArrayRef<const Expr *> Found) const;
  const Tokens &tokensOf(FileID File) const;

  ASTContext &Context;
  const UserCode &Code;
  llvm::DenseMap<const Stmt *, Position> Nodes;
  llvm::DenseMap<const VarDecl *, const DeclStmt *> Statements;
  llvm::DenseMap<const Expr *, const VarDecl *> Initialised;
  llvm::DenseMap<const CXXRecordDecl *, const LambdaExpr *> Lambdas;
  Index<SourceLocation> Uses, Initialisers, Invocations;
  /// With each instantiation apart.
  Index<const FunctionDecl *> ExactInvocations;
  Index<DeclarationName> Unresolved;
  llvm::DenseSet<SourceLocation> Resolved;
  llvm::SetVector<FileID> Files;
  mutable std::map<FileID, Tokens> Written;
  /// The branches of #if that are seen to be live, by their first word's file.
  mutable std::optional<llvm::DenseSet<std::pair<FileID, unsigned>>> Live;
  mutable std::optional<llvm::StringMap<SmallVector<const Word *, 1>>>
      SkippedWords, MacroArguments;
  mutable std::optional<llvm::DenseSet<SourceLocation>> ParsedNames;
};

/// The arguments of a call or of a construction, without a method's object.
SmallVector<const Expr *, 4> argumentsOf(const Expr &Invocation);

/// The variable or parameter that \p Value is, or is a copy of.
const VarDecl *variableNamedBy(const Expr *Value);

/// Where the name of a DeclRefExpr or a member access is.
SourceLocation nameLocation(const Expr &Use);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_AST_REFERENCES_H
