#include "fixits/edit/Includes.h"
#include "analysis/ast/Attached.h"
#include "fixits/edit/Fix.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

/// Whether \p Hash begins `#ifndef X`, and `#define X` follows.
static bool beginsGuard(const Word &Hash) {
  const Word &Name = Hash.next().next();
  const Word &Define = Name.next().next();
  return Hash.next().is("ifndef") && Define.is("define") &&
         Define.next().is(Name.Text);
}

/// The offset after the line break that ends the directive of \p Hash.
static size_t endOfDirective(const Word &Hash, StringRef Text) {
  const Word *Last = &Hash;
  while (Last->next().InDirective && !Last->next().is("#"))
    ++Last;
  size_t End = Last->Text.end() - Text.begin();
  if (Text.substr(End).ltrim(" \t").starts_with("/*"))
    End = Text.find("*/", End);
  End = std::min(Text.find_first_of("\r\n", End), Text.size() - 1);
  return End + (Text.substr(End).starts_with("\r\n") ? 2 : 1);
}

/// After a byte order mark, and after a comment that a blank line sets apart.
static size_t topOfFile(StringRef Text, const Word &First) {
  const StringRef Lead = Text.take_front(First.Text.begin() - Text.begin());
  for (const StringRef Blank : {"\n\r\n", "\n\n", "\r\r"})
    if (const size_t Found = Lead.rfind(Blank);
        Found != StringRef::npos && Lead.take_front(Found).count("/*") ==
                                        Lead.take_front(Found).count("*/"))
      return Found + Blank.size();
  return Text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

namespace {

/// The branches of #if that a place is in, outermost first. Each is the text of
/// its directives so far: that of an #else has the #if too.
class Conditions {
public:
  Conditions(StringRef Text, const Word *Guard) : Text(Text), Guard(Guard) {}

  void pass(const Word &Hash) {
    const Word &Name = Hash.next();
    const StringRef Line = Text.slice(Hash.Text.begin() - Text.begin(),
                                      endOfDirective(Hash, Text));
    if (Name.Text.starts_with("if"))
      Open.push_back(&Hash == Guard ? "" : Line.str());
    else if (Name.Text.starts_with("el") && !Open.empty())
      Open.back() += Line;
    else if (Name.is("endif") && !Open.empty())
      Open.pop_back();
  }

  /// A header that only the device's side included would break the host's.
  SmallVector<std::string> current(StringRef Ending) const {
    SmallVector<std::string> All;
    for (const std::string &Each : Open)
      if (!Each.empty())
        All.push_back(StringRef(Each).contains("__CUDA_ARCH__")
                          ? ("#ifdef __CUDACC__" + Ending).str()
                          : Each);
    return All;
  }

private:
  StringRef Text;
  const Word *Guard;
  SmallVector<std::string> Open;
};

struct Directive {
  const Word *Hash;
  /// The conditions that hold after it.
  SmallVector<std::string> Under;
  bool IsInPrologue;
};

} // namespace

static ArrayRef<Directive> directivesOf(FileID File, StringRef Ending,
                                        const References &Code) {
  const auto [Known, IsNew] =
      attached<std::map<FileID, std::vector<Directive>>>(Code.context())
          .try_emplace(File);
  if (!IsNew)
    return Known->second;
  const ArrayRef<Word> Words = Code.wordsOf(File);
  Conditions Branches(Code.context().getSourceManager().getBufferData(File),
                      beginsGuard(Words.front()) ? &Words.front() : nullptr);
  bool InPrologue = true;
  for (const Word &Each : Words) {
    InPrologue &= Each.InDirective;
    if (Each.is("#") && Each.InDirective) {
      Branches.pass(Each);
      Known->second.push_back({&Each, Branches.current(Ending), InPrologue});
    }
  }
  return Known->second;
}

std::optional<FixItHint> includeFor(StringRef Header, SourceLocation Use,
                                    const References &Code) {
  return linesFor(("#include <" + Header + ">\n").str(), Use, Code);
}

std::optional<FixItHint> linesFor(StringRef Wanted, SourceLocation Use,
                                  const References &Code) {
  const SourceManager &Sources = Code.context().getSourceManager();
  const FileID File = Sources.getFileID(Use);
  const StringRef Text = Sources.getBufferData(File);
  const StringRef Ending = lineEndingAt(Use, Sources);
  const ArrayRef<Word> Words = Code.wordsOf(File);
  if (Words.empty())
    return std::nullopt;

  const ArrayRef<Directive> Earlier =
      directivesOf(File, Ending, Code).take_while([&](const Directive &Each) {
        return Each.Hash->Location < Use;
      });

  // The best place is under the most of the use's own conditions, and then
  // after the last library header. A macro that configures a library is set by
  // then.
  const SmallVector<std::string> Needed =
      Earlier.empty() ? SmallVector<std::string>() : Earlier.back().Under;
  std::tuple<size_t, bool, size_t> Best = {0, false, 0};
  for (const auto &[Hash, Under, IsInPrologue] : Earlier) {
    if (ArrayRef(Needed).take_front(Under.size()) != ArrayRef(Under))
      continue;
    const Word &Name = Hash->next();
    const StringRef Rest =
        Text.substr(Name.Text.end() - Text.begin()).ltrim(" \t");
    if (StringRef Header = Wanted;
        Name.is("include") && Header.consume_front("#include <") &&
        Rest.drop_front().starts_with(Header.rtrim(">\n")))
      return std::nullopt;
    if (IsInPrologue)
      Best = std::max(Best, {Under.size(),
                             Name.is("include") && Rest.starts_with("<"),
                             endOfDirective(*Hash, Text)});
  }
  const auto [Depth, IsAngled, After] = Best;
  std::string Lines = llvm::join(llvm::split(Wanted, '\n'), Ending);
  for (const std::string &Each :
       llvm::reverse(ArrayRef(Needed).drop_front(Depth)))
    Lines = (Each + Lines + "#endif" + Ending).str();
  return FixItHint::CreateInsertion(
      Sources.getComposedLoc(File,
                             After ? After : topOfFile(Text, Words.front())),
      Lines);
}

} // namespace clang::cutidy
