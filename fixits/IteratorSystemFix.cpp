#include "fixits/IteratorSystemFix.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Syntax.h"
#include "analysis/library/Systems.h"

namespace clang::cutidy {

/// Whether \p Type is, or wraps, an \p Api over raw pointers.
static bool isOverRawPointer(QualType Type, const Entry &Api) {
  const CXXRecordDecl *Class = classOf(Type);
  return Class && llvm::any_of(typeArguments(*Class), [&](QualType Each) {
           return (&entryOf(Class) == &Api && Each->isPointerType()) ||
                  isOverRawPointer(Each, Api);
         });
}

void keepAlgorithmsOnDevice(const Entry &Api, const References &Code,
                            Fix &Result) {
  for (const CallSite &Site : Code.code().calls()) {
    const Entry &Known = entryOf(Site.Call->getDirectCallee());
    const auto IsReplaced = [&](const Expr *Each) {
      return isOverRawPointer(Each->getType(), Api);
    };
    const FunctionDecl *Callee = Site.Call->getDirectCallee();
    if (llvm::any_of(Site.Call->arguments(), IsReplaced) && Callee &&
        !isUserCode(*Callee) && !Known.Algorithm &&
        !Callee->isOverloadedOperator())
      Result.refuse("'" + nameOf(*Callee) +
                    "' would take it for a host iterator; give the "
                    "iterator a thrust::device_ptr");
    if (llvm::none_of(Site.Call->arguments(), IsReplaced) || !Known.Algorithm ||
        Known.Algorithm->Where != AlgorithmForm::Runs::ByPolicy ||
        systemOfPolicy(Site.Call->getArg(0)->getType()))
      continue;
    if (Site.Caller->isTemplateInstantiation() ||
        llvm::any_of(Site.Call->arguments(), [&](const Expr *Each) {
          return !IsReplaced(Each) &&
                 systemOfIterator(Each->getType()) == System::Serial;
        }))
      Result.refuse(
          "an algorithm with no policy would move to the host; give it one");
    Result.insertBefore(Site.Call->getArg(0)->getBeginLoc(),
                        Known.Library->DevicePolicy + ", ");
    Result.include(Known.Library->DevicePolicyHeader, Site.Call->getBeginLoc());
  }
  for (const FunctionDecl *Function : Code.code().functions())
    forEachEvaluated(*Function, [&](const Stmt &Node) {
      const auto *Built = dyn_cast<CXXConstructExpr>(&Node);
      if (Built && Built->getNumArgs() > 0 &&
          entryOf(Built->getType()).Kind == ClassKind::Container &&
          isOverRawPointer(Built->getArg(0)->getType(), Api))
        Result.refuse("a vector would be filled from it on the host; give the "
                      "iterator a thrust::device_ptr");
    });
}

} // namespace clang::cutidy
