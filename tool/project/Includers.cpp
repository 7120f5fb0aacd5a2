#include "tool/project/Includers.h"
#include "tool/nvcc/Toolkit.h"
#include "tool/project/Database.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string projectRoot(StringRef File) {
  StringRef Root = path::parent_path(File);
  for (StringRef Folder = Root; Folder.size() > 1;
       Folder = path::parent_path(Folder))
    if (fs::exists(joinPath(Folder, ".git")))
      return Folder.str();
  if (const std::optional<std::string> Commands = Database::findNear(Root))
    while (!isBelow(*Commands, Root))
      Root = path::parent_path(Root);
  return Root.str();
}

void Includers::scan(StringRef Directory) {
  for (const std::string &Entry : listDirectory(Directory)) {
    if (path::filename(Entry).starts_with("."))
      continue;
    if (fs::is_directory(Entry) && !fs::is_symlink_file(Entry))
      scan(Entry);
    if (!llvm::is_contained({".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h",
                             ".hh", ".hpp", ".hxx", ".inl"},
                            path::extension(Entry)))
      continue;
    if (const auto Text = llvm::MemoryBuffer::getFile(Entry))
      for (StringRef Line : llvm::split((*Text)->getBuffer(), '\n')) {
        Line = Line.ltrim("\xEF\xBB\xBF \t");
        if (!Line.consume_front("#"))
          continue;
        Line = Line.ltrim();
        if (Line.consume_front("include"))
          ByName[path::filename(Line.ltrim().substr(1).take_until([](char C) {
            return C == '"' || C == '>';
          }))].push_back(realPath(Entry));
      }
  }
}

std::vector<std::string> Includers::of(StringRef Header) const {
  llvm::SetVector<StringRef> Reached;
  Reached.insert(Header);
  for (size_t I = 0; I < Reached.size(); ++I)
    if (const auto Users = ByName.find(path::filename(Reached[I]));
        Users != ByName.end())
      Reached.insert_range(Users->second);
  return {Reached.begin() + 1, Reached.end()};
}

} // namespace clang::cutidy
