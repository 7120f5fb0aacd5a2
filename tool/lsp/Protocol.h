// Findings and edits in the terms of LSP.
#ifndef CUTIDY_TOOL_LSP_PROTOCOL_H
#define CUTIDY_TOOL_LSP_PROTOCOL_H

#include "tool/report/Positions.h"
#include "llvm/Support/JSON.h"

namespace clang::cutidy {

/// The value at a path of keys; null if there is none.
const llvm::json::Value &field(const llvm::json::Object &From,
                               std::initializer_list<StringRef> Keys);

inline StringRef textField(const llvm::json::Object &From,
                           std::initializer_list<StringRef> Keys) {
  return field(From, Keys).getAsString().value_or("");
}

/// The editor's documents, by real path.
class Documents {
public:
  /// Empty for a URI that is no file's.
  static std::string pathOf(StringRef Uri);
  /// As the editor spells it, if it has the file open.
  std::string uriOf(const std::string &File) const;

  void open(StringRef Uri, StringRef Text);
  void change(const std::string &File, const llvm::json::Array &Changes);
  void close(const std::string &File);
  const Overlay &texts() const { return Texts; }

  Span spanOf(const llvm::json::Object &Range, StringRef Text) const;
  llvm::json::Object diagnosticOf(const Finding &Found) const;
  llvm::json::Object actionOf(const Finding &Found) const;

  ColumnUnit Unit = ColumnUnit::Utf16;

private:
  llvm::json::Object rangeOf(StringRef Text, Span Part) const;
  llvm::json::Object rangeOf(const Message &About) const;

  Overlay Texts;
  std::map<std::string, std::string> Uris;
};

/// The path that the URI spells, with its links.
std::string decodeUri(StringRef Uri);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_LSP_PROTOCOL_H
