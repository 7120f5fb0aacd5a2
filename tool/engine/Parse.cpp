#include "tool/engine/Parse.h"
#include "analysis/ast/UserCode.h"
#include "analysis/device/Instantiation.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/cache/EarlyUses.h"
#include "tool/engine/Findings.h"
#include "tool/engine/HostSide.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Serialization/ASTDeserializationListener.h"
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
class Preparation : public SemaConsumer, public ASTDeserializationListener {
public:
  Preparation(const Repairs &Applied, const Precompiled *Header,
              ParseResult &Result, bool &LostUserCode)
      : Applied(Applied), Header(Header), Result(Result),
        LostUserCode(LostUserCode) {}

  void InitializeSema(Sema &Current) override {
    Analysis = &Current;
    // Set so late, it changes neither macros nor keywords.
    if (Applied.IsLenient)
      const_cast<LangOptions &>(Current.getLangOpts()).CPlusPlus23 = true;
  }
  bool shouldSkipFunctionBody(Decl *Function) override {
    return canSkipBody(*Function);
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
    if (Class && Class->getTemplateInstantiationPattern())
      restoreDefaultArguments(*Class);
    if (Class && Applied.ImplicitDefaultConstructors)
      llvm::for_each(Class->ctors(), makeImplicit);
  }

  ASTDeserializationListener *GetASTDeserializationListener() override {
    return Applied.ImplicitDefaultConstructors ? this : nullptr;
  }
  void DeclRead(GlobalDeclID, const Decl *Read) override {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Read))
      makeImplicit(const_cast<CXXConstructorDecl *>(Constructor));
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    const std::vector<Decl *> Own = userDeclarations(Context);
    if (Context.getDiagnostics().hasErrorOccurred())
      LostUserCode = !llvm::all_of(
          Own, [](Decl *D) { return HoleFinder().TraverseDecl(D); });
    instantiateFunctors(*Analysis);
    if (LostUserCode && Result.Facts.TestsCudaArch)
      Result.Facts.UnusedTemplates = unusedTemplates(Context);
    if (Header)
      Result.SafeIncludes =
          includesThatMayComeFirst(*Header, Result.Includes, Context);
    Context.setTraversalScope(Own);
  }

private:
  static void makeImplicit(CXXConstructorDecl *Constructor) {
    const CXXRecordDecl &Class = *Constructor->getParent();
    if (Constructor->isExplicit() && Constructor->isDefaultConstructor() &&
        Class.hasDefinition() && !Class.isEmpty())
      Constructor->setExplicitSpecifier(ExplicitSpecifier());
  }

  const Repairs &Applied;
  const Precompiled *Header;
  ParseResult &Result;
  bool &LostUserCode;
  Sema *Analysis = nullptr;
};

class CheckAction : public ASTFrontendAction {
public:
  CheckAction(tidy::ClangTidyContext &Tidy, const Descriptions &Libraries,
              const Repairs &Applied, const Precompiled *Header,
              StringRef DialectDir, ParseResult &Result)
      : Checks(Tidy), Libraries(Libraries), Applied(Applied), Header(Header),
        DialectDir(DialectDir), Result(Result) {}

  bool LostUserCode = false;
  bool Started = false;
  FactsByPlace Reported;

private:
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<SourceWatcher>(
        Compiler.getSourceManager(), Applied, Result.Facts));
    recordIncludes(Compiler.getPreprocessor(), DialectDir,
                   Header ? Header->Includes.size() : 0, Result.Includes);
    return true;
  }

  void EndSourceFileAction() override {
    if (Started)
      Reported.collect(getCompilerInstance().getASTContext());
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Started = true;
    addDescriptions(Compiler.getASTContext(), Libraries);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(
        std::make_unique<Preparation>(Applied, Header, Result, LostUserCode));
    Consumers.push_back(Checks.createASTConsumer(Compiler, File));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  tidy::ClangTidyASTConsumerFactory Checks;
  const Descriptions &Libraries;
  const Repairs &Applied;
  const Precompiled *Header;
  StringRef DialectDir;
  ParseResult &Result;
};

} // namespace

/// Takes the repairs' insertions out of every offset.
static void useSavedOffsets(const Repairs &Applied, ParseResult &Result) {
  const auto MoveSpans = [&](StringRef File, std::vector<Span> &Parts) {
    for (Span &Part : Parts)
      Part = {Applied.savedOffset(File, Part.Begin),
              Applied.savedOffset(File, Part.End)};
  };
  const auto MoveMessage = [&](Message &Where) {
    Where.Offset = Applied.savedOffset(Where.File, Where.Offset);
    MoveSpans(Where.File, Where.Highlights);
  };
  const auto MoveEdit = [&](Edit &Change) {
    const unsigned End =
        Applied.savedOffset(Change.File, Change.Offset + Change.Length);
    Change.Offset = Applied.savedOffset(Change.File, Change.Offset);
    Change.Length = End - Change.Offset;
  };
  const auto MoveFinding = [&](Finding &Found) {
    MoveMessage(Found.Main);
    llvm::for_each(Found.Notes, MoveMessage);
    llvm::for_each(Found.SharedDeclarations, MoveMessage);
    llvm::for_each(Found.OtherPlaces, MoveMessage);
    llvm::for_each(Found.Edits, MoveEdit);
  };
  llvm::for_each(Result.Findings, MoveFinding);
  for (CompilerError &Error : Result.Errors)
    MoveFinding(Error.Report);
  llvm::for_each(Result.Wanted.Edits, MoveEdit);
  for (Spans *All : {&Result.Facts.Skipped, &Result.Facts.UnusedTemplates})
    for (auto &[File, Parts] : *All)
      MoveSpans(File, Parts);
}

/// One name that is gone can cause any number of errors. The other checks then
/// saw a part of the code, so their fixes wait until it is replaced.
static void excuseUnmigratedCode(ParseResult &Result) {
  if (llvm::none_of(Result.Findings, std::mem_fn(&Finding::ExplainsErrors)))
    return;
  const bool HadErrors =
      std::erase_if(Result.Errors,
                    std::not_fn(std::mem_fn(&CompilerError::IsFatal))) > 0;
  for (Finding &Each : Result.Findings) {
    Each.ExplainsErrors &= HadErrors;
    if (HadErrors && Each.Check != "cutidy-removed-api")
      Each.Edits.clear();
  }
}

ParseResult parseAndCheck(const ClangSetup &Setup, const Precompiled *Header,
                          const Job &Task, const Request &How,
                          const Configuration &Options,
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
  CheckAction Action(Tidy, Options.Libraries.All, Applied, Header,
                     Setup.DialectDir, Result);
  if (const auto Compiler = createCompiler(Setup, Errors)) {
    if (Header)
      Header->loadInto(*Compiler, Setup.DialectDir);
    // Stock checks look into the libraries' bodies.
    Compiler->getFrontendOpts().SkipFunctionBodies =
        !How.IsThorough && !Options.hasStockChecks();
    Compiler->ExecuteAction(Action);
  }

  const llvm::Regex StockHeaders(Options.StockHeaderFilter);
  for (const tidy::ClangTidyError &Error : Collected.take()) {
    Finding Found =
        Action.Reported.findingOf(Error, Task.Directory, Result.Facts);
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
  Result.Remarks = std::move(Action.Reported.Remarks);
  Result.Details = std::move(Action.Reported.Details);
  excuseUnmigratedCode(Result);
  if (!Action.Started && Result.Errors.empty())
    Result.Errors.push_back(
        {0,
         {CompilerErrorCheck.str(), {"Clang did not accept the command", ""}},
         false,
         true});
  if (How.IsThorough)
    Result.AllErrors =
        Errors.all(Result.Findings, Result.Facts.UsesLambdaTraits);
  if (Header && Errors.redefineLibrary())
    Result.SafeIncludes = 0;
  Result.Wanted = Errors.wantedRepairs();
  useSavedOffsets(Applied, Result);
  return Result;
}

} // namespace clang::cutidy
