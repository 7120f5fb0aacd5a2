#include "fixits/AnnotateFix.h"
#include "fixits/ast/Names.h"
#include "fixits/ast/Spaces.h"
#include "fixits/ast/Syntax.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/StmtCXX.h"

namespace clang::cutidy {

bool isDefined(StringRef Macro, const ASTContext &Context) {
  return Context.Idents.get(Macro).hasMacroDefinition();
}

bool isHostGlobal(const ValueDecl &Named) {
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  return Variable && Variable->hasGlobalStorage() &&
         memorySpace(*Variable) == MemorySpace::None &&
         !Variable->getType().getNonReferenceType().isConstant(
             Named.getASTContext()) &&
         !Variable->getType()->isDependentType() &&
         !(Variable->isStaticLocal() &&
           isCompiledForDevice(
               *cast<FunctionDecl>(Variable->getParentFunctionOrMethod())));
}

/// nvcc gives std::sqrt and its kin to the device, under their global names.
static bool isLibraryCallAllowed(const FunctionDecl &Callee) {
  const ASTContext &Context = Callee.getASTContext();
  if (isCompiledForDevice(Callee) ||
      (Callee.isConstexpr() &&
       isDefined("__CUDACC_RELAXED_CONSTEXPR__", Context)))
    return true;
  return !isa<CXXMethodDecl>(Callee) &&
         !llvm::is_contained({"min", "max"}, nameOf(Callee)) &&
         llvm::any_of(
             Context.getTranslationUnitDecl()->lookup(Callee.getDeclName()),
             [](const NamedDecl *Each) {
               return isa<FunctionDecl>(Each) && Each->getIdentifier() &&
                      !isUserCode(*Each) &&
                      isCompiledForDevice(*cast<FunctionDecl>(Each));
             });
}

static void annotateLambda(const LambdaExpr &Lambda, const References &Code,
                           Fix &Result) {
  const FunctionDecl *Outer = Code.functionOf(Lambda);
  if (!isDefined("__CUDACC_EXTENDED_LAMBDA__", Code.context()))
    Result.refuse("a device lambda needs nvcc's --extended-lambda");
  if (!Outer || isa<CXXConstructorDecl, CXXDestructorDecl>(Outer) ||
      Outer->getAccess() == AS_private || Outer->getAccess() == AS_protected ||
      Outer->getDeclaredReturnType()->getContainedAutoType() ||
      Outer->getParentFunctionOrMethod())
    Result.refuse("nvcc allows no device lambda in this function");
  if (Lambda.isGenericLambda() ||
      llvm::any_of(Lambda.captures(), [&](const LambdaCapture &Each) {
        return Each.getCaptureKind() != LCK_ByCopy ||
               Lambda.isInitCapture(&Each);
      }))
    Result.refuse("a __host__ __device__ lambda cannot be generic, and "
                  "captures only variables, by value");
  Result.insertAfter(Lambda.getIntroducerRange().getEnd(),
                     " __host__ __device__ ");
}

static void annotate(const FunctionDecl &Function, const References &Code,
                     Fix &Result) {
  if (isLambdaCallOperator(&Function)) {
    if (const LambdaExpr *Lambda =
            Code.lambdaOf(*cast<CXXMethodDecl>(Function).getParent()))
      annotateLambda(*Lambda, Code, Result);
    else
      Result.refuse("the lambda is not made in a function");
    return;
  }
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  for (const FunctionDecl *Each : (Pattern ? Pattern : &Function)->redecls()) {
    const Word &First = Code.wordAt(Each->getInnerLocStart());
    if (Each->getLocation().isMacroID())
      Result.refuse("it would have to edit a macro");
    if (First.is("__host__") || First.previous().is("__host__"))
      Result.insertAfter(
          (First.is("__host__") ? First : First.previous()).Location,
          " __device__");
    else
      Result.insertBefore(First.Location, "__host__ __device__ ");
    // A file that the host compiler builds does not know these words.
    Result.changesInterfaceOf(*Each);
    if (!Code.context().getSourceManager().isWrittenInMainFile(
            First.Location) &&
        !Code.context()
             .getSourceManager()
             .getFilename(First.Location)
             .ends_with(".cuh"))
      Result.choose(
          "a header that plain C++ may include gets __host__ __device__");
  }
}

void annotateForDevice(const FunctionDecl &Function, const References &Code,
                       Fix &Result) {
  llvm::SetVector<const FunctionDecl *> Chain;
  Chain.insert(&Function);
  const auto Reach = [&](const FunctionDecl *Callee) {
    if (!Callee)
      Result.refuse("it makes a call that we cannot follow");
    else if (isCompiledForDevice(*Callee) || Callee->isTrivial() ||
             (Callee->isDefaulted() && isUserCode(*Callee)))
      return;
    else if (!isUserCode(*Callee) && !isLibraryCallAllowed(*Callee))
      Result.refuse("it calls '" + publicName(*Callee) +
                    "', which only the host has");
    else if (isUserCode(*Callee))
      Chain.insert(Callee);
  };
  for (size_t I = 0; I < Chain.size() && !Result.isRefused(); ++I) {
    const FunctionDecl *Definition = definitionOf(Chain[I]);
    const auto *Method = dyn_cast<CXXMethodDecl>(Chain[I]);
    if (!Definition || (Method && Method->isVirtual()) ||
        (I > 0 && isLambdaCallOperator(Chain[I]))) {
      Result.refuse("'" + publicName(*Chain[I]) +
                    "' is virtual, is a lambda, or has no body in sight");
      return;
    }
    forEachEvaluated(*Definition, [&](const Stmt &Node) {
      const auto *Reference = dyn_cast<DeclRefExpr>(&Node);
      const auto *Variable =
          Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
      if (isa<CXXThrowExpr, CXXTryStmt, CXXNewExpr, CXXBindTemporaryExpr,
              AsmStmt>(Node) ||
          (Variable && Variable->hasGlobalStorage() &&
           !Reference->isNonOdrUse()))
        Result.refuse(
            "it throws, allocates or uses a global, which only the host can");
      if (const auto *Call = dyn_cast<CallExpr>(&Node))
        Reach(Call->getDirectCallee());
      else if (const auto *Built = dyn_cast<CXXConstructExpr>(&Node))
        Reach(Built->getConstructor());
    });
    annotate(*Chain[I], Code, Result);
  }
}

} // namespace clang::cutidy
