#include "tool/engine/Compiler.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

std::unique_ptr<CompilerInstance> createCompiler(const ClangSetup &Setup,
                                                 DiagnosticConsumer &Errors) {
  DiagnosticOptions DriverOptions;
  CreateInvocationOptions Driver;
  Driver.VFS = Setup.Files;
  Driver.Diags =
      CompilerInstance::createDiagnostics(*Setup.Files, DriverOptions, &Errors,
                                          /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      llvm::map_to_vector(Setup.Command,
                          [](const std::string &Word) { return Word.c_str(); }),
      Driver);
  if (!Invocation)
    return nullptr;

  for (const auto &[File, Text] : Setup.Unsaved)
    Invocation->getPreprocessorOpts().addRemappedFile(
        File, llvm::MemoryBuffer::getMemBufferCopy(Text, File).release());

  // This also turns off Clang's own "2 errors generated".
  Invocation->getDiagnosticOpts().ShowCarets = false;

  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  Compiler->setVirtualFileSystem(Setup.Files);
  Compiler->createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  return Compiler;
}

} // namespace clang::cutidy
