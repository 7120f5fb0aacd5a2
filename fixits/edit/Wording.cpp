#include "fixits/edit/Wording.h"
#include "analysis/ast/Names.h"
#include "analysis/removals/Branches.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

static StringRef textBetween(SourceLocation Begin, SourceLocation End,
                             const References &Code) {
  return {Code.context().getSourceManager().getCharacterData(Begin),
          End.getRawEncoding() - Begin.getRawEncoding()};
}

std::string fillIn(StringRef Pattern, const Twine &Key, StringRef Text) {
  return llvm::join(llvm::split(Pattern, ("{" + Key + "}").str()), Text);
}

/// A macro, or a macro's parameter, may stand for any expression.
static bool isTight(const Stretch &Written, const References &Code) {
  if (Written.First->InDirective)
    return false;
  for (const Word *Each = Written.First; Each <= Written.Last; ++Each)
    if (Each->isAny({"[", "("}) && Each != Written.First &&
        !Each[-1].isAny({")"}))
      Each = &Each->closing();
    else if (Each->is("(") && &Each->closing() == Written.Last)
      return true;
    else if (isIdentifier(*Each) ? isDefined(Each->Text, Code.context())
                                 : !Each->isAny({".", "->", "::", "sizeof"}) &&
                                       !llvm::isDigit(Each->Text.front()))
      return false;
  return true;
}

namespace {
struct Slot {
  /// The pattern's text ahead of it.
  std::string Before;
  size_t Position;
};
} // namespace

TextEdits rewriteList(SourceLocation Begin, const WrittenList &List,
                      StringRef Pattern, const References &Code, Fix &Result) {
  SmallVector<Slot> Slots;
  std::string Pending;
  while (Pattern.contains('{')) {
    const auto [Before, Rest] = Pattern.split('{');
    const auto [Key, After] = Rest.split('}');
    size_t Position = 0;
    if (!llvm::to_integer(Key.trim("()"), Position) ||
        Position >= List.Arguments.size()) {
      Result.refuse("its arguments are not written out");
      return {};
    }
    const bool Wraps =
        Key.starts_with("(") && !isTight(List.Arguments[Position], Code);
    Slots.push_back({Pending + Before.str() + (Wraps ? "(" : ""), Position});
    Pending = Wraps ? ")" : "";
    Pattern = After;
  }
  Pending += Pattern;
  for (const Word &Each : List.Whole.words())
    if (Each.BeginsDirective)
      Result.refuse("a directive is among its arguments");

  const bool KeepsOrder =
      std::ranges::adjacent_find(Slots, std::greater_equal<>(),
                                 &Slot::Position) == Slots.end();
  TextEdits Edits;
  std::string Text;
  for (const auto &[Before, Position] : Slots) {
    const Stretch &Argument = List.Arguments[Position];
    Text += Before;
    if (!KeepsOrder) {
      Text += Argument.text();
      continue;
    }
    // The line breaks and comments between two arguments stay.
    if (Position > 0 && List.Arguments[Position - 1].End == Begin &&
        StringRef(Text).starts_with(", "))
      Edits.push_back({Argument.begin(), Argument.begin(), Text.substr(2)});
    else if (Position == 0 && StringRef(Text).ends_with(List.Whole.First->Text))
      Edits.push_back({Begin, List.Whole.First->end(), Text});
    else
      Edits.push_back({Begin, Argument.begin(), Text});
    Text.clear();
    Begin = Argument.End;
  }
  Edits.push_back({Begin, List.Whole.End, Text + Pending});
  llvm::erase_if(Edits, [&](const TextEdit &Each) {
    return textBetween(Each.Begin, Each.End, Code) == Each.Text;
  });
  return Edits;
}

bool hasNoEffect(const Stretch &Written, const References &Code) {
  return llvm::none_of(Written.words(), [&](const Word &Each) {
    return Each.isAny({"++", "--", "new", "delete", "throw"}) ||
           (Each.Text.ends_with("=") &&
            !Each.isAny({"==", "!=", "<=", ">="})) ||
           (Each.isAny({"(", "{"}) && &Each != Written.First &&
            (isIdentifier(Each.previous()) ||
             Each.previous().isAny({">", "]"}))) ||
           (Each.InDirective && isIdentifier(Each) &&
            !Each.isAny({"true", "false"}) &&
            !isDefined(Each.Text, Code.context()));
  });
}

std::optional<Lines> linesAround(const Word &Written, const References &Code) {
  const Word *First = directiveOf(Written);
  const Word *Last = First ? &endOfDirective(*First) : &Written;
  // A directive must not come between the arguments of a macro.
  if (!First) {
    for (First = &Written; !First->previous().isAny({"", ";", "{", "}"}) &&
                           !First->previous().InDirective;)
      --First;
    for (const Word *Each = First; Each <= &Written || Each->is("("); ++Each)
      if (Each->is("("))
        Last = std::max(Last, &Each->closing());
    if (Last->Text.empty() ||
        std::any_of(First, Last, std::mem_fn(&Word::InDirective)))
      return std::nullopt;
  }
  return wholeLines(*First, *Last, Code);
}

std::optional<Lines> wholeLines(const Word &First, const Word &Last,
                                const References &Code) {
  const SourceManager &Sources = Code.context().getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(First.Location);
  const StringRef Text = Sources.getBufferData(File);
  const size_t Begin = Text.find_last_of("\r\n", Offset) + 1;
  const size_t End = std::min(
      Text.find_first_of("\r\n", Last.Text.end() - Text.begin()), Text.size());
  const StringRef Whole = Text.slice(Begin, End);
  // As a raw string may.
  const auto Spans = [&](size_t Edge) {
    const SourceLocation Place = Sources.getComposedLoc(File, Edge);
    return Place < (&Code.wordAt(Place))[-1].end();
  };
  if (Whole.count("/*") != Whole.count("*/") || Whole.ends_with("\\") ||
      Spans(Begin) || Spans(End) ||
      Text.take_front(Begin).rtrim("\r\n").ends_with("\\") ||
      Whole.starts_with("\xEF\xBB\xBF"))
    return std::nullopt;
  return Lines{Sources.getComposedLoc(File, Begin),
               Sources.getComposedLoc(File, End)};
}

void editUnderTest(Lines Where, TextEdits Edits, const Twine &Test,
                   const References &Code, Fix &Result) {
  llvm::sort(Edits, [](const TextEdit &A, const TextEdit &B) {
    return std::pair(A.Begin, A.End) < std::pair(B.Begin, B.End);
  });
  std::string New;
  SourceLocation Copied = Where.Begin;
  for (const TextEdit &Each : Edits) {
    if (Each.Begin < Copied || Where.End < Each.End) {
      Result.refuse("two calls overlap; give each a statement of its own");
      return;
    }
    New += textBetween(Copied, Each.Begin, Code).str() + Each.Text;
    Copied = Each.End;
  }
  Result.replace(Where.Begin, Where.End,
                 "#if " + Test + "\n" + New +
                     textBetween(Copied, Where.End, Code) + "\n#else\n" +
                     textBetween(Where.Begin, Where.End, Code) + "\n#endif");
}

} // namespace clang::cutidy
