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

const Includers &Includers::under(StringRef Root) {
  static llvm::StringMap<Includers> Known;
  return Known.try_emplace(Root, Root).first->second;
}

std::vector<std::string> Includers::foldersWith(StringRef Name) const {
  std::vector<std::string> Found;
  if (Name.starts_with("."))
    llvm::copy_if(Folders, std::back_inserter(Found), [&](StringRef Folder) {
      return fs::is_regular_file(joinPath(Folder, Name));
    });
  else
    for (const std::string &Each : Files.lookup(path::filename(Name)))
      if (StringRef Folder = Each;
          Folder.consume_back(Name) && Folder.consume_back("/"))
        Found.push_back(Folder.str());
  return Found;
}

void Includers::scan(StringRef Directory) {
  Folders.push_back(Directory.str());
  for (const std::string &Entry : listDirectory(Directory)) {
    if (path::filename(Entry).starts_with("."))
      continue;
    if (fs::is_directory(Entry) && !fs::is_symlink_file(Entry))
      scan(Entry);
    if (!fs::is_regular_file(Entry))
      continue;
    Files[path::filename(Entry)].push_back(Entry);
    if (!llvm::is_contained({".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h",
                             ".hh", ".hpp", ".hxx", ".inl"},
                            path::extension(Entry)))
      continue;
    const std::string Real = realPath(Entry);
    if (const auto Text = llvm::MemoryBuffer::getFile(Entry))
      for (StringRef Rest = (*Text)->getBuffer(); !Rest.empty();
           Rest = Rest.substr(startOfNextLine(Rest, 0))) {
        StringRef Line = lineAround(Rest, 0).ltrim("\xEF\xBB\xBF \t");
        if (!Line.consume_front("#"))
          continue;
        Line = Line.ltrim();
        if (!Line.consume_front("include"))
          continue;
        const StringRef Name = path::filename(Line.ltrim().substr(1).take_until(
            [](char C) { return C == '"' || C == '>'; }));
        ByName[Name].push_back(Real);
        Included[Real].push_back(Name.str());
      }
  }
}

bool Includers::reaches(StringRef File,
                        llvm::function_ref<bool(StringRef)> Matches) const {
  llvm::SetVector<StringRef> Names;
  const auto Follow = [&](StringRef From) {
    if (const auto Found = Included.find(realPath(From));
        Found != Included.end())
      Names.insert_range(Found->second);
  };
  Follow(File);
  for (size_t I = 0; I < Names.size(); ++I)
    for (const std::string &Header : Files.lookup(Names[I])) {
      if (Matches(Header))
        return true;
      Follow(Header);
    }
  return false;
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
