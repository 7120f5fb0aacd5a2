#include "analysis/removals/Spelling.h"
#include "clang/Basic/CharInfo.h"

namespace clang::cutidy {

bool isIdentifier(const Word &Written) {
  return isValidAsciiIdentifier(Written.Text) &&
         !Written.isAny({"return",  "else",      "case",   "do",       "if",
                         "while",   "for",       "switch", "typename", "const",
                         "using",   "typedef",   "struct", "class",    "public",
                         "private", "protected", "new",    "throw",    "static",
                         "inline",  "constexpr", "sizeof", "template"});
}

static size_t closingAngles(const Word &Written) {
  return Written.Text.find_first_not_of('>') == StringRef::npos
             ? Written.Text.size()
             : 0;
}

static std::optional<WrittenList> angledListAt(const Word &Open) {
  WrittenList List;
  const Word *First = &Open.next();
  size_t Depth = 1;
  for (const Word *Each = First; !Each->isAny({"", ";", ")", "]", "}", "&&"});
       Each = &Each->next()) {
    if (Each->isAny({"(", "[", "{"})) {
      Each = &Each->closing();
    } else if (Each->is("<") && isIdentifier(Each->previous())) {
      ++Depth;
    } else if (Each->is(",") && Depth == 1) {
      List.Arguments.push_back({First, Each - 1, Each[-1].end()});
      First = Each + 1;
    } else if (closingAngles(*Each) < Depth) {
      Depth -= closingAngles(*Each);
    } else {
      const SourceLocation Close =
          Each->Location.getLocWithOffset(static_cast<int>(Depth) - 1);
      if (Depth > 1)
        List.Arguments.push_back({First, Each, Close});
      else if (First != Each)
        List.Arguments.push_back({First, Each - 1, Each[-1].end()});
      List.Whole = {&Open, Each, Close.getLocWithOffset(1)};
      return List;
    }
  }
  return std::nullopt;
}

std::optional<WrittenList> WrittenList::at(const Word &Open) {
  if (Open.is("<"))
    return angledListAt(Open);
  const Word &Close = Open.isAny({"(", "{"}) ? Open.closing() : Open;
  if (!Close.isAny({")", "}"}) || &Close == &Open)
    return std::nullopt;
  WrittenList List{{}, {&Open, &Close, Close.end()}};
  const Word *First = &Open.next();
  for (const Word *Each = First; First != &Close && Each <= &Close; ++Each) {
    if (Each == &Close || Each->is(",")) {
      if (Each == First)
        return std::nullopt;
      List.Arguments.push_back({First, Each - 1, Each[-1].end()});
      First = Each + 1;
    } else if (Each->isAny({"(", "[", "{"})) {
      Each = &Each->closing();
    } else if (Each->is("<") && isIdentifier(Each->previous())) {
      if (const auto Inner = angledListAt(*Each);
          Inner && Inner->Whole.Last->next().isAny({"(", "{", "::"}))
        Each = Inner->Whole.Last;
    }
  }
  return List;
}

/// The bracket that \p Close closes; the start of the file if there is none.
static const Word &opening(const Word &Close) {
  size_t Depth = 0;
  const Word *Each = &Close;
  for (; !Each->Text.empty(); --Each)
    if (Each->isAny({")", "]"}))
      ++Depth;
    else if (Each->isAny({"(", "["}) && --Depth == 0)
      break;
  return *Each;
}

/// The namespace or class ahead of the `::` that \p Name follows, if any.
static const Word *qualifierOf(const Word &Name) {
  const Word *Colons = &Name.previous();
  if (Colons->is("template"))
    Colons = &Colons->previous();
  if (!Colons->is("::"))
    return nullptr;
  const Word *Each = &Colons->previous();
  for (size_t Depth = 0; Depth > 0 || closingAngles(*Each) > 0;
       Each = &Each->previous()) {
    if (Each->isAny({"", ";", "{", "}", "("}))
      return nullptr;
    if (Each->is(")"))
      Each = &opening(*Each);
    Depth += closingAngles(*Each) - (Each->is("<") ? 1 : 0);
  }
  // In `const T ::cub::Sum`, or after `#define NAME`, the `::` begins the name.
  const bool IsApart = Colons[-1].Text.end() != Colons->Text.begin() &&
                       Colons->Text.end() == Colons[1].Text.begin();
  return isIdentifier(*Each) && !IsApart ? Each : nullptr;
}

const Word &startOfName(const Word &Name) {
  const Word *First = &Name;
  while (const Word *Qualifier = qualifierOf(*First))
    First = Qualifier;
  return First->previous().is("::") ? First->previous() : *First;
}

std::string writtenName(const Word &Name) {
  const Word *Qualifier = qualifierOf(Name);
  return (Qualifier ? writtenName(*Qualifier) + "::" : "") + Name.Text.str();
}

const Word *startOfObject(const Word &Name) {
  if (!Name.previous().isAny({".", "->"}))
    return nullptr;
  const Word *Each = &Name.previous().previous();
  while (Each->isAny({")", "]"})) {
    const Word &Open = opening(*Each);
    Each = &Open.previous();
    if (Open.is("(") && !isIdentifier(*Each))
      return Each->isAny({">", ")", "]"}) ? nullptr : &Open;
  }
  if (!isIdentifier(*Each))
    return nullptr;
  return Each->previous().isAny({".", "->"}) ? startOfObject(*Each)
                                             : &startOfName(*Each);
}

} // namespace clang::cutidy
