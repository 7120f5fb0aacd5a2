#include "checks/Checks.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cutidy {

namespace {
class CutidyModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    addAlgorithmContractCheck(Factories);
    addCallInAssertCheck(Factories);
    addDanglingViewCheck(Factories);
    addDeviceVlaCheck(Factories);
    addDivergentBarrierCheck(Factories);
    addDroppedStreamCheck(Factories);
    addDynamicInitCheck(Factories);
    addExtendedLambdaCheck(Factories);
    addHostCaptureCheck(Factories);
    addHostContainerCheck(Factories);
    addHostOnlyCallCheck(Factories);
    addHostPointerCheck(Factories);
    addIndexOverflowCheck(Factories);
    addLaunchConfigCheck(Factories);
    addLostUpdateCheck(Factories);
    addMemorySizeCheck(Factories);
    addMemorySpaceCheck(Factories);
    addMissingBarrierCheck(Factories);
    addMutatedStateCheck(Factories);
    addOwningFunctorCheck(Factories);
    addRemovedApiCheck(Factories);
    addRuntimeDispatchCheck(Factories);
    addUncheckedErrorCheck(Factories);
    addUnguardedIndexCheck(Factories);
    addUninitializedSharedCheck(Factories);
    addUnsynchronizedAccessCheck(Factories);
    addUnusableFunctorCheck(Factories);
    addWarpSyncCheck(Factories);
  }
};
} // namespace

static const tidy::ClangTidyModuleRegistry::Add<CutidyModule>
    Registration("cutidy-module", "Finds mistakes in CUDA functor code.");

std::vector<std::string> checkNames() {
  tidy::ClangTidyCheckFactories Factories;
  CutidyModule().addCheckFactories(Factories);
  std::vector<std::string> Names;
  for (const auto &Factory : Factories)
    Names.emplace_back(Factory.getKey());
  llvm::sort(Names);
  return Names;
}

} // namespace clang::cutidy
