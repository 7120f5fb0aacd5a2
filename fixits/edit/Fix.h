// The edits of one fix, and how sure they are.
#ifndef CUTIDY_FIXITS_EDIT_FIX_H
#define CUTIDY_FIXITS_EDIT_FIX_H

#include "analysis/ast/References.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::cutidy {

/// An edit that cannot be made, as in a macro's body or a system header,
/// refuses the whole fix, so a rewrite need not check each one.
class Fix {
public:
  explicit Fix(const References &Code) : Code(&Code) {}

  void replace(CharSourceRange Range, const Twine &Text);
  void replace(SourceRange Tokens, const Twine &Text) {
    replace(CharSourceRange::getTokenRange(Tokens), Text);
  }
  void replace(SourceLocation Begin, SourceLocation End, const Twine &Text) {
    replace(CharSourceRange::getCharRange(Begin, End), Text);
  }
  /// With the spaces after it.
  void remove(const Word &Written);
  void insertBefore(SourceLocation Token, const Twine &Text);
  void insertAfter(SourceLocation Token, const Twine &Text);
  void wrap(SourceRange Tokens, const Twine &Before, const Twine &After);

  /// These add statements or members, each line indented as its neighbour is.
  void insertLinesBefore(const Word &First, const Twine &Lines);
  /// \p Last ends the neighbour that \p First begins. A comment that follows it
  /// stays on its line.
  void insertLinesAfter(const Word &First, const Word &Last,
                        const Twine &Lines);

  /// Puts braces around one statement, with \p Lines ahead of it.
  void encloseInBlock(const Stmt &Body, const Twine &Lines);

  /// Adds `#include <Header>` to the file of \p Use, unless it has it.
  void include(StringRef Header, SourceLocation Use);

  /// Adds \p Lines where an #include for \p Use would go.
  void addToPrologue(StringRef Lines, SourceLocation Use);

  /// The source text, or an empty string and a refusal.
  std::string text(SourceRange Tokens);
  /// The same, in parentheses unless it can be the operand of any operator.
  std::string operandText(const Expr &Value);

  SmallVector<std::string>
  argumentTexts(TemplateSpecializationTypeLoc Template);

  /// The fix involves this choice, so it goes on a note.
  void choose(const Twine &What);
  /// Files that include a header that declares it might have to change too.
  void changesInterfaceOf(const Decl &Declaration);
  /// The first reason is kept. Returns false, for `return Result.refuse(...)`.
  bool refuse(const Twine &Why);

  bool isRefused() const { return !Refusal.empty(); }
  bool isEmpty() const { return Edits.empty(); }
  const std::string &refusal() const { return Refusal; }
  const std::string &choice() const { return Choice; }
  ArrayRef<SourceLocation> sharedDeclarations() const { return Shared; }
  /// Apart from the edits, since several fixes may bring the same one.
  ArrayRef<FixItHint> includes() const { return Includes; }
  ArrayRef<FixItHint> edits() const { return Edits; }

private:
  CharSourceRange inFile(CharSourceRange Range);
  void addInclude(const std::optional<FixItHint> &Line);

  const References *Code;
  std::vector<FixItHint> Edits;
  std::vector<FixItHint> Includes;
  SmallVector<SourceLocation, 1> Shared;
  std::string Choice;
  std::string Refusal;
};

/// The spaces and tabs that begin the line of \p Location.
StringRef indentationAt(SourceLocation Location, const SourceManager &Sources);

/// What ends the lines in the file of \p Location.
StringRef lineEndingAt(SourceLocation Location, const SourceManager &Sources);

/// How code at any place can spell \p Type.
std::string spell(QualType Type, const ASTContext &Context);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_EDIT_FIX_H
