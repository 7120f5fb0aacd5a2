#include "tool/nvcc/SourceRepair.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include <optional>

namespace clang::cutidy {

namespace {
struct Word {
  StringRef Text;
  size_t Offset;
  bool StartsLine;

  size_t end() const { return Offset + Text.size(); }
};
} // namespace

static std::vector<Word> lex(const std::string &Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  Lexer Raw(SourceLocation(), Language, Text.data(), Text.data(),
            Text.data() + Text.size());
  std::vector<Word> Words;
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    const size_t Offset =
        Raw.getBufferLocation() - Text.data() - Next.getLength();
    Words.push_back({StringRef(Text).substr(Offset, Next.getLength()), Offset,
                     Next.isAtStartOfLine()});
  }
  return Words;
}

void blankOut(std::string &Text, size_t Begin, size_t End) {
  for (size_t I = Begin; I < std::min(End, Text.size()); ++I)
    if (Text[I] != '\n' && Text[I] != '\r')
      Text[I] = ' ';
}

/// The leading words that together spell exactly three \p Angle characters.
static ArrayRef<Word> leadingChevron(ArrayRef<Word> Words, char Angle) {
  size_t Count = 0;
  size_t Angles = 0;
  while (Angles < 3 && Count < Words.size() &&
         Words[Count].Text.find_first_not_of(Angle) == StringRef::npos)
    Angles += Words[Count++].Text.size();
  return Words.take_front(Angles == 3 ? Count : 0);
}

/// Moves the angles ahead of whatever lies between them.
static void join(ArrayRef<Word> Chevron, std::string &Out) {
  std::string Joined(3, Chevron.front().Text.front());
  for (const auto &[Left, Right] : llvm::zip(Chevron, Chevron.drop_front()))
    Joined += Out.substr(Left.end(), Right.Offset - Left.end());
  Out.replace(Chevron.front().Offset, Joined.size(), Joined);
}

static ArrayRef<Word> closingChevron(ArrayRef<Word> Rest) {
  for (; !Rest.empty() && Rest.front().Text != ";"; Rest.consume_front()) {
    const ArrayRef<Word> Chevron = leadingChevron(Rest, '>');
    // A macro may end with the chevron and leave the arguments to its user.
    if (!Chevron.empty() &&
        (Chevron.size() == Rest.size() || Rest[Chevron.size()].Text == "(" ||
         Rest[Chevron.size()].StartsLine))
      return Chevron;
  }
  return {};
}

static void repairLaunch(ArrayRef<Word> Rest, std::string &Out) {
  const ArrayRef<Word> Open = leadingChevron(Rest, '<');
  if (Open.empty())
    return;
  const ArrayRef<Word> Close = closingChevron(Rest.drop_front(Open.size()));
  if (Close.empty())
    return;
  join(Open, Out);
  join(Close, Out);
}

/// \p Rest starts with the '#' of "#pragma unroll". That '#' stays, as an empty
/// directive, so that no fix parts it from its loop; but not where it would
/// seem to begin an #if.
static void removePragma(ArrayRef<Word> Rest, std::string &Out) {
  const auto Tail = Rest.drop_front().take_until(
      [](const Word &Next) { return Next.StartsLine; });
  const ArrayRef<Word> After = Rest.drop_front(Tail.size() + 1);
  const bool KeepsHash =
      Rest.front().StartsLine && !After.empty() &&
      !llvm::is_contained({"if", "else"}, After.front().Text);
  for (const Word &Part : KeepsHash ? Tail : Rest.take_front(Tail.size() + 1))
    blankOut(Out, Part.Offset, Part.end());
}

/// nvcc needs no comma between the operands of `asm`, with which \p Rest
/// starts.
static void separateOperands(ArrayRef<Word> Rest, std::string &Out) {
  int Depth = 0;
  bool InOperands = false;
  for (const auto &[This, Next] : llvm::zip(Rest, Rest.drop_front())) {
    Depth += (This.Text == "(") - (This.Text == ")");
    if (This.Text == ";" || (This.Text == ")" && Depth <= 0))
      return;
    InOperands |= Depth == 1 && This.Text.starts_with(":");
    if (!InOperands || Depth != 1 || This.Text != ")" ||
        !Next.Text.starts_with("\""))
      continue;
    for (const size_t Gap : {This.end(), Next.Offset - 1})
      if (Out[Gap] == ' ' || Out[Gap] == '\t') {
        Out[Gap] = ',';
        break;
      }
  }
}

std::string repairSource(StringRef Text) {
  const std::string Original = Text.str();
  std::string Out = Original;
  const std::vector<Word> Words = lex(Original);
  for (size_t I = 0; I + 2 < Words.size(); ++I) {
    const ArrayRef<Word> Rest = ArrayRef(Words).drop_front(I);
    if (Rest[0].Text.starts_with("<")) {
      // `operator<< <T>` is no launch.
      if (I > 0 && Words[I - 1].Text != "operator")
        repairLaunch(Rest, Out);
    } else if (llvm::is_contained({"asm", "__asm", "__asm__"}, Rest[0].Text)) {
      separateOperands(Rest, Out);
    } else if (Rest[0].Text == "#" && Rest[1].Text == "pragma" &&
               (Rest[2].Text == "unroll" || Rest[2].Text == "nounroll" ||
                (!Rest[0].StartsLine && !Rest[2].StartsLine))) {
      removePragma(Rest, Out);
    }
  }
  return Out;
}

} // namespace clang::cutidy
