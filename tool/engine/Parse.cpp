#include "tool/engine/Parse.h"
#include "checks/model/Instantiation.h"
#include "checks/model/UserCode.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy {

bool isHeader(StringRef File) {
  return llvm::is_contained({".cuh", ".h", ".hh", ".hpp", ".hxx", ".inl"},
                            llvm::sys::path::extension(File));
}

namespace {

/// Stops at the first thing that Clang gave up on.
class HoleFinder : public ConstDynamicRecursiveASTVisitor {
public:
  HoleFinder() { ShouldVisitTemplateInstantiations = true; }

  bool VisitDecl(const Decl *Declaration) override {
    return !Declaration->isInvalidDecl();
  }
  bool VisitRecoveryExpr(const RecoveryExpr *) override { return false; }
};

/// Runs ahead of the checks, and readies the AST for them.
class Preparation : public SemaConsumer {
public:
  explicit Preparation(bool &LostUserCode) : LostUserCode(LostUserCode) {}

  void InitializeSema(Sema &Current) override { Analysis = &Current; }
  bool shouldSkipFunctionBody(Decl *Function) override {
    return canSkipBody(*Function);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    const std::vector<Decl *> Own = userDeclarations(Context);
    if (Context.getDiagnostics().hasErrorOccurred())
      LostUserCode = !llvm::all_of(
          Own, [](Decl *D) { return HoleFinder().TraverseDecl(D); });
    instantiateFunctors(*Analysis);
    Context.setTraversalScope(Own);
  }

private:
  bool &LostUserCode;
  Sema *Analysis = nullptr;
};

class CheckAction : public ASTFrontendAction {
public:
  CheckAction(tidy::ClangTidyContext &Tidy, ArrayRef<Blank> Blanks,
              SourceFacts &Facts)
      : Checks(Tidy), Blanks(Blanks), Facts(Facts) {}

  bool LostUserCode = false;
  bool Started = false;

private:
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<SourceWatcher>(
        Compiler.getSourceManager(), Blanks, Facts));
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Started = true;
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Preparation>(LostUserCode));
    Consumers.push_back(Checks.createASTConsumer(Compiler, File));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  tidy::ClangTidyASTConsumerFactory Checks;
  ArrayRef<Blank> Blanks;
  SourceFacts &Facts;
};

} // namespace

static Message convert(const tooling::DiagnosticMessage &From,
                       StringRef Directory) {
  Message To{From.Message,
             From.FilePath.empty()
                 ? ""
                 : realPath(absolutePath(From.FilePath, Directory)),
             From.FileOffset};
  for (const tooling::FileByteRange &Range : From.Ranges)
    if (Range.FilePath == From.FilePath)
      To.Highlights.push_back(
          {Range.FileOffset, Range.FileOffset + Range.Length});
  return To;
}

static Finding convert(const tidy::ClangTidyError &From, StringRef Directory,
                       const SourceFacts &Facts) {
  Finding To{From.DiagnosticName,
             convert(From.Message, Directory),
             {},
             From.IsWarningAsError};
  // Clang adds a note for each macro, be it the user's or a library's.
  for (const tooling::DiagnosticMessage &Written : From.Notes)
    if (Message Note = convert(Written, Directory);
        Facts.UserFiles.contains(Note.File) &&
        !llvm::is_contained(To.Notes, Note))
      To.Notes.push_back(std::move(Note));
  return To;
}

static std::unique_ptr<CompilerInstance>
createCompiler(ArrayRef<std::string> Command, const Job &Task,
               CompilerErrors &Errors) {
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
      llvm::vfs::createPhysicalFileSystem();
  // Without the directory, only a relative -include is not found.
  std::ignore = Files->setCurrentWorkingDirectory(Task.Directory);

  DiagnosticOptions DriverOptions;
  CreateInvocationOptions Driver;
  Driver.VFS = Files;
  Driver.Diags =
      CompilerInstance::createDiagnostics(*Files, DriverOptions, &Errors,
                                          /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      llvm::map_to_vector(Command,
                          [](const std::string &Word) { return Word.c_str(); }),
      Driver);
  if (!Invocation)
    return nullptr;
  Invocation->getFrontendOpts().SkipFunctionBodies = true;
  Invocation->getLangOpts().IsHeaderFile = isHeader(Task.File);
  // This also turns off Clang's own "2 errors generated".
  Invocation->getDiagnosticOpts().ShowCarets = false;

  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  Compiler->setVirtualFileSystem(Files);
  Compiler->createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  return Compiler;
}

ParseResult parseAndCheck(ArrayRef<std::string> Command, const Job &Task,
                          const tidy::ClangTidyOptions &Options,
                          ArrayRef<Blank> Blanks) {
  tidy::ClangTidyContext Tidy(std::make_unique<tidy::DefaultOptionsProvider>(
      tidy::ClangTidyGlobalOptions(), Options));
  tidy::ClangTidyDiagnosticConsumer Collected(Tidy);
  auto TidyOptions = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine TidyEngine(DiagnosticIDs::create(), *TidyOptions,
                               &Collected,
                               /*ShouldOwnClient=*/false);
  Tidy.setDiagnosticsEngine(std::move(TidyOptions), &TidyEngine);

  ParseResult Result;
  CompilerErrors Errors;
  CheckAction Action(Tidy, Blanks, Result.Facts);
  if (const auto Compiler = createCompiler(Command, Task, Errors))
    Compiler->ExecuteAction(Action);

  for (const tidy::ClangTidyError &Found : Collected.take())
    Result.Findings.push_back(convert(Found, Task.Directory, Result.Facts));
  Result.Errors = Errors.unexplained(
      Result.Findings, {Action.LostUserCode, Result.Facts.UsesLambdaTraits});
  if (!Action.Started && Result.Errors.empty())
    Result.Errors.push_back(
        {0,
         {CompilerErrorCheck.str(), {"Clang did not accept the command", ""}},
         false,
         true});
  Result.Blanks = Errors.blanks();
  return Result;
}

} // namespace clang::cutidy
