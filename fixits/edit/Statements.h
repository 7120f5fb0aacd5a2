// Where a fix may add a statement, and what it may write twice.
#ifndef CUTIDY_FIXITS_EDIT_STATEMENTS_H
#define CUTIDY_FIXITS_EDIT_STATEMENTS_H

#include "fixits/edit/Fix.h"

namespace clang::cutidy {

/// Puts \p Lines just ahead of the statement that has \p Node, so that they run
/// whenever that begins. It adds braces where those are needed.
void insertAhead(const Stmt &Node, const Twine &Lines, const References &Code,
                 Fix &Result);

/// The plain `if` whose only branch is \p Statement, in braces or not; or null.
const IfStmt *ifAroundOnly(const Stmt &Statement, const References &Code);

/// The text of \p Value, which must give the same if it is evaluated again.
std::string repeatedText(const Expr &Value, const References &Code,
                         Fix &Result);

/// \p Wanted, or that with a number, so that no word in the file of \p Use has
/// it.
std::string freshName(const Twine &Wanted, SourceLocation Use,
                      const References &Code);

/// Whether a pragma such as `omp single` applies to the statement that \p First
/// begins.
bool followsPragma(const Word &First);

/// The '#' of the `#pragma unroll` right ahead of \p First, or null.
const Word *loopPragmaOf(const Word &First);

/// Whether an #if right ahead of \p First holds a start of its statement, such
/// as a test or a pragma.
bool mayBeginUnderIf(const Word &First);

/// Whether \p Whole has a directive, or a comment outside of \p Kept, which a
/// rewrite of it would lose.
bool hasMoreText(const Stmt &Whole, ArrayRef<StringRef> Kept,
                 const References &Code);

/// Unlike forEachEvaluated, it enters the bodies of lambdas.
void forEachNode(const Stmt *Root,
                 llvm::function_ref<void(const Stmt &)> Visit);

/// Whether the text of \p Scope has a word that \p Matters accepts and that the
/// AST lacks. A macro such as `assert` drops its arguments in some builds.
bool hasDroppedWord(const Stmt &Scope,
                    llvm::function_ref<bool(const Word &)> Matters,
                    const References &Code);

/// Whether a `case` or a label later in the block could jump past a declaration
/// that is put before \p First.
bool mayBeJumpedOver(const Word &First);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_EDIT_STATEMENTS_H
