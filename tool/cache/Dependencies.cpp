#include "tool/cache/Dependencies.h"
#include "tool/nvcc/Toolkit.h"
#include "llvm/Support/xxhash.h"

namespace clang::cutidy {

namespace vfs = llvm::vfs;
using Question = Dependency::Question;

static uint64_t kindOf(const llvm::ErrorOr<vfs::Status> &Status) {
  return Status ? static_cast<uint64_t>(Status->getType()) : 0;
}

/// With the real name, which findings show and `#pragma once` goes by.
static uint64_t hashOfFile(vfs::File &File, const llvm::MemoryBuffer &Text) {
  const llvm::ErrorOr<std::string> Name = File.getName();
  return (llvm::xxh3_64bits(Text.getBuffer()) ^
          llvm::xxh3_64bits(Name ? *Name : "")) |
         1;
}

uint64_t contentsOf(StringRef Path) {
  const auto File = vfs::getRealFileSystem()->openFileForRead(Path);
  if (!File)
    return 0;
  const auto Text =
      (*File)->getBuffer(Path, -1, /*RequiresNullTerminator=*/true,
                         /*IsVolatile=*/true);
  // One that opens and cannot be read, as a folder does, is not missing.
  return Text ? hashOfFile(**File, **Text) : 2;
}

static uint64_t listingOf(StringRef Folder) {
  return llvm::xxh3_64bits(llvm::join(listDirectory(Folder), "\n"));
}

bool stillHold(ArrayRef<Dependency> Dependencies) {
  return llvm::all_of(Dependencies, [](const Dependency &Each) {
    return Each.Answer ==
           (Each.Asked == Question::Contents ? contentsOf(Each.Path)
            : Each.Asked == Question::Listing
                ? listingOf(Each.Path)
                : kindOf(vfs::getRealFileSystem()->status(Each.Path)));
  });
}

namespace {

/// Records the very bytes that Clang gets.
class RecordingFile : public vfs::File {
public:
  RecordingFile(std::unique_ptr<vfs::File> Real, std::string Path,
                RecordingFiles &Record)
      : Real(std::move(Real)), Path(std::move(Path)), Record(Record) {}

  llvm::ErrorOr<vfs::Status> status() override { return Real->status(); }
  llvm::ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool RequiresNullTerminator,
            bool IsVolatile) override {
    auto Text = Real->getBuffer(Name, Size, RequiresNullTerminator, IsVolatile);
    if (Text)
      Record.add({Path, Question::Contents, hashOfFile(*Real, **Text)});
    return Text;
  }

private:
  std::unique_ptr<vfs::File> Real;
  std::string Path;
  RecordingFiles &Record;
};

} // namespace

RecordingFiles::RecordingFiles(StringRef Directory)
    : ProxyFileSystem(vfs::createPhysicalFileSystem()) {
  // Without the directory, only a relative -include is not found.
  std::ignore = getUnderlyingFS().setCurrentWorkingDirectory(Directory);
}

std::string RecordingFiles::absolute(const Twine &Path) const {
  SmallString<256> Result;
  Path.toVector(Result);
  std::ignore = makeAbsolute(Result);
  return std::string(Result);
}

llvm::ErrorOr<vfs::Status> RecordingFiles::status(const Twine &Path) {
  llvm::ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  add({absolute(Path), Question::Kind, kindOf(Status)});
  return Status;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
RecordingFiles::openFileForRead(const Twine &Path) {
  auto File = ProxyFileSystem::openFileForRead(Path);
  if (!File) {
    add({absolute(Path), Question::Contents, 0});
    return File;
  }
  add({absolute(Path), Question::Kind, kindOf((*File)->status())});
  return std::make_unique<RecordingFile>(std::move(*File), absolute(Path),
                                         *this);
}

vfs::directory_iterator RecordingFiles::dir_begin(const Twine &Path,
                                                  std::error_code &Failed) {
  add({absolute(Path), Question::Listing, listingOf(absolute(Path))});
  return ProxyFileSystem::dir_begin(Path, Failed);
}

void RecordingFiles::add(Dependency New) {
  IsConsistent &=
      Answers.try_emplace({std::move(New.Path), New.Asked}, New.Answer)
          .first->second == New.Answer;
}

std::optional<std::vector<Dependency>> RecordingFiles::dependencies() const {
  if (!IsConsistent)
    return std::nullopt;
  std::vector<Dependency> All;
  for (const auto &[Asked, Answer] : Answers) {
    const auto Read = Answers.find({Asked.first, Question::Contents});
    // What was read is a file.
    if (Asked.second != Question::Kind || Read == Answers.end() ||
        !Read->second)
      All.push_back({Asked.first, Asked.second, Answer});
  }
  return All;
}

} // namespace clang::cutidy
