// The list of cutidy's checks.
#ifndef CUTIDY_CHECKS_CHECKS_H
#define CUTIDY_CHECKS_CHECKS_H

#include "clang-tidy/ClangTidyModule.h"

namespace clang::cutidy {

// Each is defined in its check's file.
void addAlgorithmContractCheck(tidy::ClangTidyCheckFactories &Factories);
void addCallInAssertCheck(tidy::ClangTidyCheckFactories &Factories);
void addDanglingViewCheck(tidy::ClangTidyCheckFactories &Factories);
void addDeviceVlaCheck(tidy::ClangTidyCheckFactories &Factories);
void addDivergentBarrierCheck(tidy::ClangTidyCheckFactories &Factories);
void addDroppedStreamCheck(tidy::ClangTidyCheckFactories &Factories);
void addDynamicInitCheck(tidy::ClangTidyCheckFactories &Factories);
void addExtendedLambdaCheck(tidy::ClangTidyCheckFactories &Factories);
void addHostCaptureCheck(tidy::ClangTidyCheckFactories &Factories);
void addHostContainerCheck(tidy::ClangTidyCheckFactories &Factories);
void addHostOnlyCallCheck(tidy::ClangTidyCheckFactories &Factories);
void addHostPointerCheck(tidy::ClangTidyCheckFactories &Factories);
void addIndexOverflowCheck(tidy::ClangTidyCheckFactories &Factories);
void addLaunchConfigCheck(tidy::ClangTidyCheckFactories &Factories);
void addLostUpdateCheck(tidy::ClangTidyCheckFactories &Factories);
void addMemorySizeCheck(tidy::ClangTidyCheckFactories &Factories);
void addMemorySpaceCheck(tidy::ClangTidyCheckFactories &Factories);
void addMissingBarrierCheck(tidy::ClangTidyCheckFactories &Factories);
void addMutatedStateCheck(tidy::ClangTidyCheckFactories &Factories);
void addOwningFunctorCheck(tidy::ClangTidyCheckFactories &Factories);
void addRemovedApiCheck(tidy::ClangTidyCheckFactories &Factories);
void addRuntimeDispatchCheck(tidy::ClangTidyCheckFactories &Factories);
void addUncheckedErrorCheck(tidy::ClangTidyCheckFactories &Factories);
void addUnguardedIndexCheck(tidy::ClangTidyCheckFactories &Factories);
void addUninitializedSharedCheck(tidy::ClangTidyCheckFactories &Factories);
void addUnsynchronizedAccessCheck(tidy::ClangTidyCheckFactories &Factories);
void addUnusableFunctorCheck(tidy::ClangTidyCheckFactories &Factories);
void addWarpSyncCheck(tidy::ClangTidyCheckFactories &Factories);

/// The names of all of them, sorted.
std::vector<std::string> checkNames();

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_CHECKS_H
