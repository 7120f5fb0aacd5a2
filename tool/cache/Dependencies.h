// What a parse asked of the file system, and the answers. If every answer is
// the same today, so is the parse: a header that would now shadow another was
// one of the questions.
#ifndef CUTIDY_TOOL_CACHE_DEPENDENCIES_H
#define CUTIDY_TOOL_CACHE_DEPENDENCIES_H

#include "tool/Support.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace clang::cutidy {

struct Dependency {
  enum class Question { Kind, Contents, Listing };

  /// Absolute.
  std::string Path;
  Question Asked = Question::Kind;
  uint64_t Answer = 0;
};

inline auto fields(Dependency &D) {
  return std::tie(D.Path, D.Asked, D.Answer);
}

/// Whether the disk still gives each answer. It reads every file: times and
/// sizes prove nothing.
bool stillHold(ArrayRef<Dependency> Dependencies);

/// The answer to Question::Contents; zero if the file cannot be read.
uint64_t contentsOf(StringRef Path);

/// The disk, with a record of its use.
class RecordingFiles : public llvm::vfs::ProxyFileSystem {
public:
  explicit RecordingFiles(StringRef Directory);

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const Twine &Path,
                                          std::error_code &Failed) override;

  void add(Dependency New);
  /// Nothing if a file changed while it was in use.
  std::optional<std::vector<Dependency>> dependencies() const;

private:
  std::string absolute(const Twine &Path) const;

  std::map<std::pair<std::string, Dependency::Question>, uint64_t> Answers;
  bool IsConsistent = true;
};

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_CACHE_DEPENDENCIES_H
