#include "tool/fix/HeaderUsers.h"
#include "tool/nvcc/Toolkit.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// For each file name, the files that include one of that name.
using Includers = llvm::StringMap<std::vector<std::string>>;

static void scan(StringRef Directory, Includers &Found) {
  for (const std::string &Entry : listDirectory(Directory)) {
    if (path::filename(Entry).starts_with("."))
      continue;
    if (fs::is_directory(Entry) && !fs::is_symlink_file(Entry))
      scan(Entry, Found);
    if (!llvm::is_contained({".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h",
                             ".hh", ".hpp", ".hxx", ".inl"},
                            path::extension(Entry)))
      continue;
    if (const auto Text = llvm::MemoryBuffer::getFile(Entry))
      for (StringRef Line : llvm::split((*Text)->getBuffer(), '\n')) {
        Line = Line.ltrim("\xEF\xBB\xBF \t");
        if (Line.consume_front("#") &&
            (Line = Line.ltrim()).consume_front("include"))
          Found[path::filename(Line.ltrim().substr(1).take_until([](char C) {
            return C == '"' || C == '>';
          }))].push_back(realPath(Entry));
      }
  }
}

static std::string searchRoot(StringRef Header,
                              const std::set<std::string> &Analysed) {
  for (StringRef Folder = path::parent_path(Header); Folder.size() > 1;
       Folder = path::parent_path(Folder))
    if (fs::exists(joinPath(Folder, ".git")))
      return Folder.str();
  StringRef Root = path::parent_path(Header);
  for (const std::string &File : Analysed)
    while (!isBelow(File, Root) && path::parent_path(Root).size() > 1)
      Root = path::parent_path(Root);
  return Root.str();
}

std::string findUnanalysedUser(StringRef Header,
                               const std::set<std::string> &Analysed) {
  static llvm::StringMap<Includers> Scanned;
  const auto [Entry, IsNew] = Scanned.try_emplace(searchRoot(Header, Analysed));
  if (IsNew)
    scan(Entry->getKey(), Entry->second);
  llvm::SetVector<StringRef> Reached;
  Reached.insert(Header);
  for (size_t I = 0; I < Reached.size(); ++I)
    for (const std::string &User : Entry->second[path::filename(Reached[I])]) {
      if (!Analysed.contains(User))
        return User;
      Reached.insert(User);
    }
  return "";
}

} // namespace clang::cutidy
