#include "tool/engine/Parse.h"
#include "checks/FixNotes.h"
#include "checks/model/Instantiation.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "fixits/ast/UserCode.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Regex.h"

namespace clang::cutidy {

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
  Preparation(const Repairs &Applied, bool &LostUserCode)
      : Applied(Applied), LostUserCode(LostUserCode) {}

  void InitializeSema(Sema &Current) override { Analysis = &Current; }
  bool shouldSkipFunctionBody(Decl *Function) override {
    return canSkipBody(*Function);
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
    if (!Applied.ImplicitDefaultConstructors || !Class || Class->isEmpty())
      return;
    for (CXXConstructorDecl *Constructor : Class->ctors())
      if (Constructor->isExplicit() && Constructor->isDefaultConstructor())
        Constructor->setExplicitSpecifier(ExplicitSpecifier());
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
  const Repairs &Applied;
  bool &LostUserCode;
  Sema *Analysis = nullptr;
};

class CheckAction : public ASTFrontendAction {
public:
  CheckAction(tidy::ClangTidyContext &Tidy, const Repairs &Applied,
              SourceFacts &Facts)
      : Checks(Tidy), Applied(Applied), Facts(Facts) {}

  bool LostUserCode = false;
  bool Started = false;

private:
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<SourceWatcher>(
        Compiler.getSourceManager(), Applied.Blanks, Facts));
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Started = true;
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Preparation>(Applied, LostUserCode));
    Consumers.push_back(Checks.createASTConsumer(Compiler, File));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  tidy::ClangTidyASTConsumerFactory Checks;
  const Repairs &Applied;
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

static void takeFix(const tidy::ClangTidyError &From, StringRef Directory,
                    Finding &To) {
  const auto *Fix = tidy::getFixIt(From, /*GetFixFromNotes=*/true);
  if (!Fix)
    return;
  for (const auto &[File, Replacements] : *Fix)
    for (const tooling::Replacement &Each : Replacements)
      To.Edits.push_back({realPath(absolutePath(File, Directory)),
                          Each.getOffset(), Each.getLength(),
                          Each.getReplacementText().str()});
  llvm::sort(To.Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.File, A.Offset, A.Length) <
           std::tie(B.File, B.Offset, B.Length);
  });
  for (const tooling::DiagnosticMessage &Note : From.Notes)
    if (Note.Message == SharedHeaderNote)
      To.SharedDeclarations.push_back(convert(Note, Directory));
    else
      To.FixIsChoice |= !Note.Fix.empty();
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
  takeFix(From, Directory, To);
  return To;
}

static std::unique_ptr<CompilerInstance>
createCompiler(ArrayRef<std::string> Command, const Job &Task,
               const Request &How, CompilerErrors &Errors) {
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

  for (const auto &[File, Text] : How.Unsaved)
    Invocation->getPreprocessorOpts().addRemappedFile(
        File, llvm::MemoryBuffer::getMemBufferCopy(Text, File).release());

  // This also turns off Clang's own "2 errors generated".
  Invocation->getDiagnosticOpts().ShowCarets = false;

  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  Compiler->setVirtualFileSystem(Files);
  Compiler->createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  return Compiler;
}

ParseResult parseAndCheck(ArrayRef<std::string> Command, const Job &Task,
                          const Request &How, const Configuration &Options,
                          const Repairs &Applied) {
  tidy::ClangTidyContext Tidy(
      std::make_unique<tidy::DefaultOptionsProvider>(Options.Global, Options));
  // Each fix brings all that it needs, and the fix loop settles their clashes.
  Tidy.setSelfContainedDiags(true);
  tidy::ClangTidyDiagnosticConsumer Collected(
      Tidy, nullptr, /*RemoveIncompatibleErrors=*/false);
  auto TidyOptions = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine TidyEngine(DiagnosticIDs::create(), *TidyOptions,
                               &Collected,
                               /*ShouldOwnClient=*/false);
  Tidy.setDiagnosticsEngine(std::move(TidyOptions), &TidyEngine);

  ParseResult Result;
  CompilerErrors Errors;
  CheckAction Action(Tidy, Applied, Result.Facts);
  if (const auto Compiler = createCompiler(Command, Task, How, Errors)) {
    // Stock checks look into the libraries' bodies.
    Compiler->getFrontendOpts().SkipFunctionBodies =
        !How.IsThorough && !Options.hasStockChecks();
    Compiler->ExecuteAction(Action);
  }

  const llvm::Regex StockHeaders(Options.StockHeaderFilter);
  for (const tidy::ClangTidyError &Error : Collected.take()) {
    Finding Found = convert(Error, Task.Directory, Result.Facts);
    // Its fix would make a kernel's parameter a reference to host memory.
    if (Found.Check == "performance-unnecessary-value-param" &&
        !Task.IsHostCode)
      Found.Edits.clear();
    if (StringRef(Found.Check).starts_with("cutidy-") ||
        Found.Main.File == Task.File || StockHeaders.match(Found.Main.File))
      Result.Findings.push_back(std::move(Found));
  }
  Result.Errors = Errors.unexplained(
      Result.Findings, {Action.LostUserCode, Result.Facts.UsesLambdaTraits});
  if (!Action.Started && Result.Errors.empty())
    Result.Errors.push_back(
        {0,
         {CompilerErrorCheck.str(), {"Clang did not accept the command", ""}},
         false,
         true});
  if (How.IsThorough)
    Result.AllErrors =
        Errors.all(Result.Findings, Result.Facts.UsesLambdaTraits);
  Result.Wanted = Errors.wantedRepairs();
  return Result;
}

} // namespace clang::cutidy
