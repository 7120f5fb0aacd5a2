#include "tool/project/Plan.h"
#include "analysis/removals/Table.h"
#include "tool/nvcc/Toolkit.h"
#include "tool/project/Database.h"
#include "tool/project/Includers.h"
#include <map>
#include <set>

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Whether a file for the host compiler may use what a toolkit removed, by its
/// own words or by those of the project's headers.
static bool mayNeedMigration(StringRef File) {
  static llvm::StringMap<bool> Known;
  const auto IsSuspect = [](StringRef Path) {
    const auto [Entry, IsNew] = Known.try_emplace(Path);
    if (IsNew) {
      const std::string Text = textOf(Path, {}).value_or("");
      Entry->second =
          llvm::any_of(removalTables(), [&](const RemovalTable &Table) {
            return Table.mayBeUsedIn(Text);
          });
    }
    return Entry->second;
  };
  return IsSuspect(File) ||
         Includers::under(projectRoot(File)).reaches(File, IsSuspect);
}

static bool isHostSource(StringRef File) {
  return llvm::is_contained({".c", ".cc", ".cpp", ".cxx"},
                            path::extension(File));
}

static bool isWorthReading(const DatabaseEntry &Entry) {
  return Entry.isCuda() ||
         (isHostSource(Entry.File) && mayNeedMigration(Entry.File));
}

/// Leaves out hidden folders, build folders and linked folders.
static void findCudaFiles(StringRef Directory, bool TakesHostFiles,
                          std::set<std::string> &Found,
                          std::vector<std::string> &Problems) {
  // Listing a folder takes one permission, and entering it another.
  std::error_code Failed;
  const fs::directory_iterator Listing(joinPath(Directory, "."), Failed);
  if (Failed) {
    Problems.push_back("cannot read the folder '" + Directory.str() +
                       "': " + Failed.message() +
                       "; see to that, or name the other folders");
    return;
  }
  for (const std::string &Entry : listDirectory(Directory)) {
    if (path::filename(Entry).starts_with("."))
      continue;
    if (!fs::is_directory(Entry)) {
      if (llvm::is_contained({".cu", ".cuh"}, path::extension(Entry)) ||
          (TakesHostFiles && isHostSource(Entry) &&
           mayNeedMigration(realPath(Entry))))
        Found.insert(realPath(Entry));
    } else if (!fs::is_symlink_file(Entry) &&
               path::filename(Entry) != "CMakeFiles" &&
               !(fs::exists(joinPath(Entry, "CMakeCache.txt")) &&
                 !fs::exists(joinPath(Entry, "CMakeLists.txt")))) {
      findCudaFiles(Entry, TakesHostFiles, Found, Problems);
    }
  }
}

/// Accepts the most code, and looks for headers where projects keep them.
static CompileFlags guessFlags(StringRef File, StringRef Root) {
  CompileFlags Flags;
  Flags.ExtendedLambda = Flags.RelaxedConstexpr = true;
  Flags.ClangArguments = {"-D__CUTIDY_GUESSED_FLAGS__"};
  if (!Root.empty())
    Flags.IncludeDirs.push_back(Root.str());
  const StringRef Own = path::parent_path(File);
  for (const StringRef Folder : {Root, Own, path::parent_path(Own)})
    if (std::string Include = joinPath(Folder, "include");
        !Folder.empty() && fs::is_directory(Include) &&
        Include != "/usr/include" &&
        !llvm::is_contained(Flags.IncludeDirs, Include))
      Flags.IncludeDirs.push_back(std::move(Include));
  return Flags;
}

/// The repository; without one, the folder that the user named or is in.
static std::string searchRootOf(StringRef File, StringRef Named) {
  std::string Root = projectRoot(File);
  const std::string Here = realPath(currentDirectory());
  SmallString<256> Home;
  path::home_directory(Home);
  if (fs::exists(joinPath(Root, ".git")))
    return Root;
  if (!Named.empty())
    return Named.str();
  return isBelow(Root, Here) && Here != Home && !isBelow(Home, Here) ? Here
                                                                     : Root;
}

namespace {

class Planner {
public:
  explicit Planner(const Inputs &Given) : Given(Given) {}

  Plan run() && {
    const Database *Named =
        Given.BuildPath.empty() ? nullptr : load(Given.BuildPath);
    if (!Given.BuildPath.empty() && !Named)
      return std::move(Result);
    if (Given.Paths.empty() && Named)
      addWholeDatabase(*Named);
    for (const std::string &Path : Given.Paths)
      addPath(Path, Named);
    deferIncludedSources();
    return std::move(Result);
  }

private:
  /// A source that no command compiles, and that another one includes, is a
  /// header in all but name. This also reads the project once for all workers.
  void deferIncludedSources() {
    if (Result.Jobs.size() < 2)
      return;
    std::erase_if(Result.Jobs, [&](const Job &Task) {
      const bool IsIncluded =
          Task.FlagsAreGuessed && StringRef(Task.File).ends_with(".cu") &&
          llvm::any_of(Includers::under(Task.SearchRoot.empty()
                                            ? projectRoot(Task.File)
                                            : Task.SearchRoot)
                           .of(Task.File),
                       [&](const std::string &Each) {
                         return Planned.contains(Each) &&
                                StringRef(Each).ends_with(".cu");
                       });
      if (IsIncluded)
        Result.Headers.push_back(Task);
      return IsIncluded;
    });
  }

  /// Null, with one problem noted, if it is faulty.
  const Database *load(StringRef Where) {
    const auto [Entry, IsNew] = Databases.try_emplace(Where.str());
    std::optional<Database> &Known = Entry->second;
    if (IsNew) {
      if (Expected<Database> Loaded = Database::load(Where))
        Known = std::move(*Loaded);
      else
        Result.Problems.push_back(toString(Loaded.takeError()));
    }
    return Known ? &*Known : nullptr;
  }

  void addWholeDatabase(const Database &Commands) {
    std::multimap<StringRef, const DatabaseEntry *> Sorted;
    for (const DatabaseEntry &Entry : Commands.Entries)
      if (isWorthReading(Entry))
        Sorted.emplace(Entry.File, &Entry);
    if (Sorted.empty())
      Result.Problems.push_back(
          "nothing to check: '" + Commands.Path +
          "' has no CUDA entry; name the files, or another build folder");
    for (const auto &[File, Entry] : Sorted)
      addEntry(File, *Entry, Result.Jobs);
  }

  void addPath(StringRef Written, const Database *Commands) {
    const std::string Path =
        realPath(absolutePath(Written, currentDirectory()));
    if (!fs::exists(Path)) {
      Result.Problems.push_back(
          ("no such file or folder: '" + Written + "'; check the path").str());
      return;
    }
    const bool IsFolder = fs::is_directory(Path);
    if (!Commands && !Given.Flags)
      if (const auto Near = Database::findNear(
              IsFolder ? StringRef(Path) : path::parent_path(Path))) {
        Commands = load(*Near);
        if (!Commands)
          return;
      }
    if (!IsFolder) {
      addFile(Path, Commands, "", Result.Jobs);
      return;
    }

    std::set<std::string> Files;
    findCudaFiles(Path, /*TakesHostFiles=*/!Commands, Files, Result.Problems);
    if (Commands)
      for (const DatabaseEntry &Entry : Commands->Entries)
        if (isBelow(Entry.File, Path) && isWorthReading(Entry))
          Files.insert(Entry.File);
    if (Files.empty())
      Result.Problems.push_back(
          ("nothing to check: no .cu or .cuh file under '" + Written +
           "'; name the files, or the build folder with -p")
              .str());
    for (const std::string &File : Files)
      addFile(File, Commands, Path,
              File.ends_with(".cuh") ? Result.Headers : Result.Jobs);
  }

  void addFile(StringRef File, const Database *Commands, StringRef Root,
               std::vector<Job> &Out) {
    SmallVector<const DatabaseEntry *> Entries;
    if (Commands) {
      Entries = Commands->entriesOf(File);
      if (llvm::any_of(Entries, std::mem_fn(&DatabaseEntry::isCuda)))
        llvm::erase_if(Entries,
                       std::not_fn(std::mem_fn(&DatabaseEntry::isCuda)));
      if (const DatabaseEntry *Nearest =
              Entries.empty() ? Commands->nearestTo(File) : nullptr)
        Entries.push_back(Nearest);
    }
    for (const DatabaseEntry *Entry : Entries)
      addEntry(File, *Entry, Out);
    if (Entries.empty())
      add({File.str(), currentDirectory(),
           Given.Flags ? CompileFlags() : guessFlags(File, Root), !Given.Flags,
           !Root.empty() && isHostSource(File),
           Given.Flags ? "" : searchRootOf(File, Root)},
          Out);
  }

  void addEntry(StringRef File, const DatabaseEntry &Entry,
                std::vector<Job> &Out) {
    if (!fs::exists(File)) {
      Result.Problems.push_back(
          ("no such file: '" + File +
           "', which the compile database lists; configure the build again")
              .str());
      return;
    }
    if (Expected<CompileFlags> Flags =
            parseCommand(Entry.Command, Entry.Directory))
      add({File.str(), Entry.Directory, std::move(*Flags), File != Entry.File,
           File == Entry.File && !Entry.isCuda()},
          Out);
    else
      Result.Problems.push_back("cannot analyse '" + File.str() +
                                "': " + toString(Flags.takeError()));
  }

  void add(Job Task, std::vector<Job> &Out) {
    // A source is read more than once, which a pipe does not allow.
    if (!fs::is_regular_file(Task.File)) {
      Result.Problems.push_back(
          "'" + Task.File + "' is not a regular file; save the code in one");
      return;
    }
    if (llvm::Error Failed = addGivenFlags(Task.Flags)) {
      Result.Problems.push_back(toString(std::move(Failed)));
      return;
    }
    if (!Given.CudaPath.empty())
      Task.Flags.CudaPath = absolutePath(Given.CudaPath, currentDirectory());
    std::vector<CompileFlags> &Known = Planned[Task.File];
    if (llvm::is_contained(Known, Task.Flags))
      return;
    Known.push_back(Task.Flags);
    Out.push_back(std::move(Task));
  }

  llvm::Error addGivenFlags(CompileFlags &Flags) const {
    const std::vector<std::string> Words =
        Given.Flags.value_or(std::vector<std::string>());
    // People paste a whole command after "--".
    if (Flags.Compiler.empty() && !Words.empty() &&
        !StringRef("-@").contains(Words.front()[0]))
      return parseCommand(Words, currentDirectory()).moveInto(Flags);
    // A database's command has had them already.
    return parseFlags(Flags.Compiler.empty() ? withNvccEnvironment(Words)
                                             : Words,
                      currentDirectory(), Flags);
  }

  const Inputs &Given;
  std::map<std::string, std::optional<Database>> Databases;
  std::map<std::string, std::vector<CompileFlags>> Planned;
  Plan Result;
};

} // namespace

Job guessJob(StringRef File) {
  return {File.str(),
          path::parent_path(File).str(),
          guessFlags(File, ""),
          true,
          false,
          projectRoot(File)};
}

Plan makePlan(const Inputs &Given) { return Planner(Given).run(); }

} // namespace clang::cutidy
