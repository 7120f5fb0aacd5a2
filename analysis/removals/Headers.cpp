#include "analysis/removals/Headers.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

namespace path = llvm::sys::path;

LibraryHeaders::LibraryHeaders(const UseFinder &Users) : Users(Users) {
  const SourceManager &Sources = Users.Code.context().getSourceManager();
  for (const RemovalTable::Version &Each : Users.Table.Versions)
    if (const MacroInfo *Macro = Users.Read.macro(Each.Macro);
        Macro && ToolkitFolder.empty())
      if (const auto File = Sources.getFileEntryRefForID(
              Sources.getFileID(Macro->getDefinitionLoc())))
        ToolkitFolder =
            path::parent_path(Sources.getFileManager().getCanonicalName(*File));

  for (const SystemInclude &Each : Users.Read.Includes)
    follow(Each.Name, Each.File, Each);
}

void LibraryHeaders::follow(StringRef Name, FileEntryRef File,
                            const SystemInclude &Through) {
  Preprocessor &Reader = *Users.Read.Reader;
  Roots.insert(Name);
  const StringRef Path = Reader.getFileManager().getCanonicalName(File);
  // A library may be installed beside the toolkit, in a folder of its own.
  const bool IsToolkits = path::parent_path(Path) == ToolkitFolder;
  const bool IsKnown =
      Users.Table.isInFolders(Name) ||
      (IsToolkits &&
       (hasRelease(Users.Table, Users.Read) ||
        llvm::any_of(Users.Table.Supplies, [&](const auto &Supply) {
          return llvm::is_contained(Supply.From, Name);
        })));
  const bool IsSystems = Path.contains("/c++/") || Path.contains("/bits/") ||
                         Path.contains("/lib/clang/");
  if (IsKnown || IsSystems || !Seen.insert(&File.getFileEntry()).second)
    return;
  const auto Buffer = Reader.getFileManager().getBufferForFile(File);
  if (!Buffer)
    return;
  const StringRef Text = (*Buffer)->getBuffer();
  if (!IsToolkits && Users.Table.mayBeUsedIn(Text))
    search(File, Through);
  for (const StringRef Line : llvm::split(Text, '\n')) {
    StringRef Rest = Line.ltrim();
    if (!Rest.consume_front("#"))
      continue;
    Rest = Rest.ltrim();
    if (!Rest.consume_front("include"))
      continue;
    Rest = Rest.ltrim();
    const StringRef Inner =
        Rest.substr(1).take_until([](char C) { return C == '>' || C == '"'; });
    const OptionalFileEntryRef Found = Reader.getHeaderSearchInfo().LookupFile(
        Inner, Through.Hash, Rest.starts_with("<"), nullptr, nullptr,
        {{File, File.getDir()}}, nullptr, nullptr, nullptr, nullptr, nullptr,
        nullptr);
    if (Found && Reader.alreadyIncluded(*Found))
      follow(Inner, *Found, Through);
  }
}

void LibraryHeaders::search(FileEntryRef File, const SystemInclude &Through) {
  const StringRef Included = Through.Name;
  const StringRef Library = Included.take_front(
      Included.contains('/') ? Included.find('/')
                             : Included.find_first_of("_."));
  if (llvm::any_of(Outdated, [&](const OutdatedLibrary &Each) {
        return Each.Name == Library;
      }))
    return;
  const FileID Text = Users.Read.Reader->getSourceManager().createFileID(
      File, {}, SrcMgr::C_System);
  for (const RemovedUse &Use :
       UseFinder(Text, Users.Table, Users.Read, Users.Code).removedUses())
    // A library that tests a macro may well cope without it.
    if (Use.Row->Is != Removal::Kind::Test &&
        Use.Row->Is != Removal::Kind::Setting) {
      Outdated.push_back({Library.str(), &Through,
                          path::filename(File.getName()).str(), Use.Name});
      return;
    }
}

bool LibraryHeaders::isLost(const RemovalTable::Need &Needed,
                            StringRef Name) const {
  const ASTContext &Context = Users.Code.context();
  if (Roots.contains(Needed.Header))
    return false;
  if (hasRelease(Users.Table, Users.Read))
    return !Users.Read.macro(Name) &&
           llvm::all_of(
               lookUpQualified(Name, Context), [](const NamedDecl *Each) {
                 const auto *Template =
                     dyn_cast<ClassTemplateDecl>(Each->getUnderlyingDecl());
                 return Template &&
                        !Template->getTemplatedDecl()->hasDefinition();
               });
  return llvm::none_of(Users.Table.Supplies, [&](const auto &Supply) {
    return llvm::is_contained(Supply.Headers, Needed.Header) &&
           llvm::any_of(Supply.From,
                        [&](StringRef From) { return Roots.contains(From); });
  });
}

std::vector<LostInclude> LibraryHeaders::lostIncludes() const {
  const RemovalTable &Table = Users.Table;
  const auto HasRoot = [&](auto Accepts) {
    return llvm::any_of(Roots.keys(), [&](StringRef Root) {
      return Table.isInFolders(Root) && Accepts(Root);
    });
  };
  // The new toolkit has shown what is lost. The table must foretell it, and
  // knows only the public headers.
  if (!HasRoot([](StringRef) { return true; }) ||
      (hasRelease(Table, Users.Read)
           ? !Users.Code.context().getDiagnostics().hasErrorOccurred()
           : HasRoot([](StringRef Root) {
               return Root.contains("/detail/") || Root.contains("/__") ||
                      Root.contains("/agent/") || Root.contains("/dispatch/");
             })))
    return {};

  llvm::StringMap<SmallVector<std::pair<StringRef, StringRef>, 1>> ByWord;
  for (const RemovalTable::Need &Needed : Table.Needs)
    for (const StringRef Name : Needed.Names)
      if (isLost(Needed, Name))
        ByWord[lastWordOf(Name)].emplace_back(Needed.Header, Name);
  std::vector<LostInclude> Found;
  for (const FileID File : Users.Files) {
    llvm::StringSet<> Reported;
    for (const Word &Each : Users.Code.wordsOf(File))
      for (const auto &[Header, Name] : ByWord.lookup(Each.Text))
        if (!Reported.contains(Header) && Users.isUseOf(Name, Each)) {
          Reported.insert(Header);
          Found.push_back(
              {Header, Name, {&startOfName(Each), &Each, Each.end()}});
        }
  }
  return Found;
}

} // namespace clang::cutidy
