// Sets Clang up for one command.
#ifndef CUTIDY_TOOL_ENGINE_COMPILER_H
#define CUTIDY_TOOL_ENGINE_COMPILER_H

#include "tool/engine/Analysis.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInstance;
class DiagnosticConsumer;
} // namespace clang

namespace clang::cutidy {

struct ClangSetup {
  /// It ends with the file.
  std::vector<std::string> Command;
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  const Overlay &Unsaved;
  /// Holds the headers that we include ahead of every file.
  std::string DialectDir;
};

/// Null if Clang does not accept the command.
std::unique_ptr<CompilerInstance> createCompiler(const ClangSetup &Setup,
                                                 DiagnosticConsumer &Errors);

} // namespace clang::cutidy

#endif // CUTIDY_TOOL_ENGINE_COMPILER_H
