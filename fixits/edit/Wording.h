// Edits of the words of a file, which may be in the body of a macro.
#ifndef CUTIDY_FIXITS_EDIT_WORDING_H
#define CUTIDY_FIXITS_EDIT_WORDING_H

#include "analysis/removals/Spelling.h"
#include "fixits/edit/Fix.h"

namespace clang::cutidy {

struct TextEdit {
  SourceLocation Begin, End;
  std::string Text;
};
using TextEdits = SmallVector<TextEdit>;

/// \p Pattern with \p Text for each `{Key}`.
std::string fillIn(StringRef Pattern, const Twine &Key, StringRef Text);

/// Rewrites from \p Begin to the end of \p List. In \p Pattern, `{0}` is an
/// argument, and `{(0)}` one that must hold together as an operand. Arguments
/// that keep their order are left in place.
TextEdits rewriteList(SourceLocation Begin, const WrittenList &List,
                      StringRef Pattern, const References &Code, Fix &Result);

/// Whether the words can neither call nor change anything.
bool hasNoEffect(const Stretch &Written, const References &Code);

/// Whole lines, around which an #if can go.
struct Lines {
  SourceLocation Begin, End;

  bool contains(SourceLocation Place) const {
    return Begin <= Place && Place < End;
  }
};

std::optional<Lines> wholeLines(const Word &First, const Word &Last,
                                const References &Code);
/// Those of the statement or the #define that has \p Written.
std::optional<Lines> linesAround(const Word &Written, const References &Code);

/// Writes the lines twice: with \p Edits under \p Test, and else as they are.
void editUnderTest(Lines Where, TextEdits Edits, const Twine &Test,
                   const References &Code, Fix &Result);

} // namespace clang::cutidy

#endif // CUTIDY_FIXITS_EDIT_WORDING_H
