#include "tool/fix/Diff.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/LongestCommonSequence.h"

namespace clang::cutidy {

static constexpr size_t ContextLines = 3;

std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.substr(Lines.back().size()))
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
  return Lines;
}

std::vector<Hunk> compareLines(ArrayRef<StringRef> Old,
                               ArrayRef<StringRef> New) {
  using Numbered = std::vector<std::pair<size_t, StringRef>>;
  const auto Number = [](ArrayRef<StringRef> Lines) {
    Numbered Result;
    for (const StringRef Line : Lines)
      Result.emplace_back(Result.size(), Line);
    return Result;
  };
  std::vector<std::pair<size_t, size_t>> Common = {{Old.size(), New.size()}};
  llvm::longestCommonSequence<size_t, StringRef>(
      Number(Old), Number(New), std::equal_to<StringRef>(),
      [&](size_t A, size_t B) { Common.emplace_back(A, B); });
  llvm::sort(Common);
  std::vector<Hunk> Hunks;
  size_t OldNext = 0, NewNext = 0;
  for (const auto &[A, B] : Common) {
    if (A > OldNext || B > NewNext)
      Hunks.push_back({OldNext, A, NewNext, B});
    OldNext = A + 1;
    NewNext = B + 1;
  }
  return Hunks;
}

static std::string quotedPath(StringRef Prefix, StringRef Path) {
  if (Path.find_first_of("\"\\\t\n") == StringRef::npos)
    return (Prefix + Path + (Path.contains(' ') ? "\t" : "")).str();
  std::string Quoted;
  llvm::raw_string_ostream(Quoted).write_escaped((Prefix + Path).str());
  return "\"" + Quoted + "\"";
}

std::string unifiedDiff(StringRef Path, StringRef OldText, StringRef NewText) {
  const std::vector<StringRef> Old = linesOf(OldText), New = linesOf(NewText);
  const std::vector<Hunk> Hunks = compareLines(Old, New);
  std::string Out = Hunks.empty() ? ""
                                  : "--- " + quotedPath("a/", Path) + "\n+++ " +
                                        quotedPath("b/", Path) + "\n";
  const auto Print = [&](char Mark, ArrayRef<StringRef> Lines, size_t Begin,
                         size_t End) {
    for (const StringRef Line : Lines.slice(Begin, End - Begin))
      Out += Mark + Line.str() +
             (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
  };
  for (size_t First = 0, Last = 0; First < Hunks.size(); First = ++Last) {
    while (Last + 1 < Hunks.size() &&
           Hunks[Last + 1].OldBegin - Hunks[Last].OldEnd <= 2 * ContextLines)
      ++Last;
    const size_t Lead = std::min(ContextLines, Hunks[First].OldBegin);
    const size_t Tail = std::min(ContextLines, Old.size() - Hunks[Last].OldEnd);
    size_t Next = Hunks[First].OldBegin - Lead;
    const size_t NewBegin = Hunks[First].NewBegin - Lead;
    Out += llvm::formatv("@@ -{0},{1} +{2},{3} @@\n", Next + 1,
                         Hunks[Last].OldEnd + Tail - Next, NewBegin + 1,
                         Hunks[Last].NewEnd + Tail - NewBegin);
    for (const Hunk &Each : ArrayRef(Hunks).slice(First, Last - First + 1)) {
      Print(' ', Old, Next, Each.OldBegin);
      Print('-', Old, Each.OldBegin, Each.OldEnd);
      Print('+', New, Each.NewBegin, Each.NewEnd);
      Next = Each.OldEnd;
    }
    Print(' ', Old, Next, Next + Tail);
  }
  return Out;
}

} // namespace clang::cutidy
