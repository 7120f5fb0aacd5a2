#include "tool/lsp/Protocol.h"
#include "tool/Support.h"
#include "tool/report/TextPrinter.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

namespace json = llvm::json;

const json::Value &field(const json::Object &From,
                         std::initializer_list<StringRef> Keys) {
  static const json::Value None = nullptr;
  const json::Object *Outer = &From;
  const json::Value *Found = nullptr;
  for (const StringRef Key : Keys) {
    Found = Outer ? Outer->get(Key) : nullptr;
    Outer = Found ? Found->getAsObject() : nullptr;
  }
  return Found ? *Found : None;
}

std::string decodeUri(StringRef Uri) {
  std::string Path;
  if (!Uri.consume_front("file:"))
    return Path;
  if (Uri.consume_front("//"))
    Uri = Uri.substr(Uri.find('/'));
  for (std::string Byte; !Uri.empty(); Uri = Uri.drop_front())
    if (Uri.front() == '%' && Uri.size() > 2 &&
        llvm::tryGetFromHex(Uri.substr(1, 2), Byte)) {
      Path += Byte;
      Uri = Uri.drop_front(2);
    } else {
      Path += Uri.front();
    }
  return Path;
}

std::string Documents::pathOf(StringRef Uri) {
  return realPath(decodeUri(Uri));
}

std::string Documents::uriOf(const std::string &File) const {
  return Uris.contains(File) ? Uris.at(File) : "file://" + asUriPath(File);
}

void Documents::open(StringRef Uri, StringRef Text) {
  Uris[pathOf(Uri)] = Uri;
  Texts[pathOf(Uri)] = Text;
}

void Documents::close(const std::string &File) { Texts.erase(File); }

Span Documents::spanOf(const json::Object &Range, StringRef Text) const {
  const auto OffsetOf = [&](StringRef End) {
    const auto Number = [&](StringRef Key) {
      return static_cast<unsigned>(
          field(Range, {End, Key}).getAsInteger().value_or(0));
    };
    return static_cast<unsigned>(
        offsetOf(Text, {Number("line"), Number("character")}, Unit));
  };
  return {OffsetOf("start"), std::max(OffsetOf("start"), OffsetOf("end"))};
}

void Documents::change(const std::string &File, const json::Array &Changes) {
  std::string &Text = Texts[File];
  for (const json::Value &Each : Changes)
    if (const json::Object *Change = Each.getAsObject()) {
      const json::Object *Range = Change->getObject("range");
      const Span Part = Range ? spanOf(*Range, Text)
                              : Span{0, static_cast<unsigned>(Text.size())};
      Text.replace(Part.Begin, Part.End - Part.Begin,
                   textField(*Change, {"text"}));
    }
}

json::Object Documents::rangeOf(StringRef Text, Span Part) const {
  const auto At = [&](unsigned Offset) {
    const Position Where = positionOf(Text, Offset, Unit);
    return json::Object{{"line", Where.Line}, {"character", Where.Column}};
  };
  return json::Object{{"start", At(Part.Begin)}, {"end", At(Part.End)}};
}

json::Object Documents::rangeOf(const Message &About) const {
  const std::string Text = textOf(About.File, Texts).value_or("");
  return rangeOf(Text, extentOf(About, Text));
}

json::Object Documents::diagnosticOf(const Finding &Found) const {
  json::Array Related;
  for (const Message &Note : Found.Notes)
    Related.push_back(
        json::Object{{"message", asUtf8(Note.Text)},
                     {"location", json::Object{{"uri", uriOf(Note.File)},
                                               {"range", rangeOf(Note)}}}});
  return json::Object{{"range", rangeOf(Found.Main)},
                      {"severity", Found.isError() ? 1 : 2},
                      {"source", "cutidy"},
                      {"code", Found.Check},
                      {"message", asUtf8(Found.Main.Text)},
                      {"relatedInformation", std::move(Related)}};
}

json::Object Documents::actionOf(const Finding &Found) const {
  std::map<std::string, json::Array> ByFile;
  for (const Edit &Each : Found.Edits)
    ByFile[Each.File].push_back(json::Object{
        {"range", rangeOf(textOf(Each.File, Texts).value_or(""),
                          {Each.Offset, Each.Offset + Each.Length})},
        {"newText", asUtf8(Each.Text)}});
  json::Object Changes;
  for (auto &[File, Edits] : ByFile)
    Changes[uriOf(File)] = std::move(Edits);
  return json::Object{
      {"title", asUtf8(describeFix(Found))},
      {"kind", "quickfix"},
      {"isPreferred", !Found.FixIsChoice && Found.SharedDeclarations.empty()},
      {"diagnostics", json::Array{diagnosticOf(Found)}},
      {"edit", json::Object{{"changes", std::move(Changes)}}}};
}

} // namespace clang::cutidy
